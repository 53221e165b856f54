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
