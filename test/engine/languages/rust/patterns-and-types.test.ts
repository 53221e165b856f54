import { expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

const TOOLS = `
    //- src/lib.rs
    struct Pump; impl Pump { fn go(&self) {} }
    struct Fan; impl Fan { fn go(&self) {} }`;

testCalls({
  "arrays, and types with a path": `${TOOLS}
    mod inner { pub struct Tap; impl Tap { pub fn go(&self) {} } }
    fn run(all: [Fan; 2], tap: inner::Tap) {
        all[0].go(); // -> Fan.go
        tap.go(); // -> inner.Tap.go
    }`,
  "strings and booleans are none of the project's types": `${TOOLS}
    fn run(text: String) {
        true.go();
        text.to_string().go();
        text.as_str().go();
    }`,
  "a struct pattern types its short fields": `${TOOLS}
    struct Well { pump: Pump }
    fn run(well: Well) {
        let Well { pump } = well;
        pump.go(); // -> Pump.go
    }`,
});

test("a constant, a variant and a generic function are named by patterns and values", async () => {
  const { of } = await linkFixture(`
    //- src/lib.rs
    const MAX: u8 = 1;
    enum State { On }
    fn pick<T>() {}
    fn run(a: u8) { match a { MAX => {} _ => {} } }
    fn state(a: u8) { match a { State::On => {} } }
    fn keep() { let f = pick::<u8>; }`);
  expect(of("references").map((row) => row.replace(/\S+#/g, ""))).toEqual(
    expect.arrayContaining(["run -> MAX", "state -> State", "keep -> pick"]),
  );
});

testCalls({
  "an error is no value of a result": `${TOOLS}
    fn run(pump: Pump, fan: Fan, ok: bool) {
        let made = if ok { Ok(pump) } else { Err(fan) };
        made.unwrap().go(); // -> Pump.go
    }`,
  "a result that is called leaves the call that gave it": `${TOOLS}
    fn make() -> fn() {}
    fn run() { make()(); } // -> make`,
  "a generic function keeps its result as a value": `${TOOLS}
    fn pick<T>() -> Pump {}
    fn run() {
        let f = pick::<u8>;
        f() // -> pick
            .go(); // -> Pump.go
    }`,
  "arithmetic on numbers is built in, and a comparison gives a boolean": `${TOOLS}
    impl Add<Pump> for u8 { fn add(self, other: Pump) {} }
    fn run(n: u8, pump: Pump) {
        n + n;
        (pump == pump).go();
    }`,
  "collect fills the type that it is given, or else a list": `${TOOLS}
    fn run(all: Vec<Pump>) {
        all.iter().collect::<Fan>().go(); // -> Fan.go
        for one in all.iter().collect() { one.go(); } // -> Pump.go
    }`,
  "to_string gives a String, and as_str a str": `
    //- src/lib.rs
    trait Loud { fn shout(&self); }
    impl Loud for String { fn shout(&self) {} }
    impl Loud for str { fn shout(&self) {} }
    fn run(n: u8, text: String) {
        n.to_string().shout(); // -> String.shout
        text.as_str().shout(); // -> str.shout
    }`,
  "a wildcard in braces, and a type qualified by its trait": `${TOOLS}
    mod inner { pub fn help() {} }
    use inner::{*};
    trait Stop { fn stop(); }
    impl Stop for Pump { fn stop() {} }
    impl Stop for Fan { fn stop() {} }
    fn run() {
        help(); // -> inner.help
        <Fan as Stop>::stop(); // -> Fan.stop
    }`,
  "a path that begins with two colons names a crate": `
    //- Cargo.toml
    [package]
    name = "pumps"
    //- src/lib.rs
    pub fn help() {}
    //- src/main.rs
    fn main() { ::pumps::help(); } // -> help`,
  "the type in a pattern is no variable, however it is spelled": `${TOOLS}
    struct wrap(Pump);
    fn run(held: wrap) {
        let wrap(pump) = held;
        wrap(pump).0.go(); // -> Pump.go
    }`,
  "self may be given a type": `${TOOLS}
    impl Fan { fn spin(self: Pin<&mut Self>) { self.go(); } } // -> Fan.go`,
  "of two blanket traits, the one in scope has the method": `${TOOLS}
    mod near { pub trait Near { fn ping(&self) {} } impl<T> Near for T {} }
    mod far { pub trait Far { fn ping(&self) {} } impl<T> Far for T {} }
    use near::Near;
    fn run(pump: Pump) { pump.ping(); } // -> near.Near.ping`,
  "a choice between a function and a method is open": `${TOOLS}
    fn idle(pump: &Pump) {}
    fn run(pump: Pump, on: bool) { let step = if on { idle } else { Pump::go }; step(&pump); } // -> idle? Pump.go?`,
});

test("a pattern uses the fields and the paths that it names", async () => {
  const { of } = await linkFixture(`
    //- src/lib.rs
    mod limits { pub const MAX: u8 = 1; }
    struct Well { depth: u8 }
    fn top(a: u8) { match a { limits::MAX => {} } }
    fn deep(a: Well) { let Well { depth } = a; }`);
  expect(of("references").map((row) => row.replace(/\S+#/g, ""))).toEqual(
    expect.arrayContaining(["top -> limits.MAX", "deep -> Well.depth"]),
  );
});

test("a method of a trait begins at its attributes", async () => {
  const { symbols } = await linkFixture({ "a.rs": "trait Go {\n    #[inline]\n    fn go() {}\n}\n" });
  expect(symbols[1]).toMatchObject({ name: "go", startLine: 2, line: 3 });
});

test("a variant with named fields is used where it is built and matched, and its fields are no methods", async () => {
  const { of } = await linkFixture(`
    //- src/lib.rs
    enum State { On { level: u8 } }
    impl State { fn level(&self) {} fn own() { Self::On { level: 1 }; } }
    fn build() { State::On { level: 1 }; }
    fn read(a: State) { let State::On { level } = a; }`);
  const rows = of("references").map((row) => row.replace(/\S+#/g, ""));
  expect(rows.filter((row) => !row.endsWith("State"))).toEqual([
    "State.own -> State.On",
    "build -> State.On",
    "read -> State.On",
  ]);
});
