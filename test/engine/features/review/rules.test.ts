/**
 * One row per rule of the finders, marked as in `changes.ts`. After a colon, a mark has words of the break's message.
 * A row without marks is a change that must raise no alarm.
 */
import { expect, test } from "vitest";
import { changeBetween } from "../../../../src/engine/features/review/change.ts";
import { breaksOf } from "../../../../src/engine/features/review/finders/index.ts";
import { engineIn } from "../../../support/engine.ts";
import { scratch, writeFiles } from "../../../support/project.ts";
import { changeOf } from "./changes.ts";

const GO = "//- go.mod\n    module example.test/m";
const RUST = '//- Cargo.toml\n    [package]\n    name = "kiln"';

const RULES = {
  "messages say what became of a name": `
    //- a.ts
    «export function walk() { return [1]; }¦»
    «export ¦»function hide() {}
    export class Base { rest() {} }
    export class Oven« extends Base¦» {}
    export function shared() {}
    //- b.ts
    «¦export function walk() { return [1]; }»
    //- all.ts
    «export * from "./a";¦export {};»
    //- «gone.ts¦»
    start();
    //- c.ts
    import { walk } from "./a";  <- moved: moved to b.ts#walk
    import { hide, Oven } from "./a";  <- hidden: is no longer exported that way
    import { shared } from "./all";  <- hidden: is no longer exported by all.ts
    import "./gone";  <- removed: is gone and still imported
    new Oven().rest();  <- hidden: is no longer a member of Oven
    //- d.ts
    «import { shared } from "./a";¦export {};»
    shared();  <- hidden: is no longer imported
    //- e.ts
    «¦import { none } from "./a";»  <- import: has no \`none\`
    «¦import "./nowhere";»  <- import: asks for \`./nowhere\``,
  "messages say what a call lacks": `
    //- a.py
    def none(«a¦»): pass
    def one(a«, b¦, *, c=1»): pass
    def named(«a¦b»=1): pass
    def spread(*rest«¦, last»): pass
    //- b.py
    from a import none, one, named, spread
    none(1)  <- signature: takes no arguments, and
    one(1, 2)  <- signature: takes at most 1 argument without a name
    named(a=1)  <- signature: takes no \`a\`
    spread(1)  <- signature: needs \`last\``,
  "new code asks for what the change removed": `
    //- a.py
    class Oven:
        door = 1
        «def cool(self): return 1¦»
    «def warm(): return [2]¦»
    «¦warm()»  <- removed: is removed
    //- b.py
    import a
    «¦a.Oven().cool()»  <- removed: is removed
    «¦a.warm()»  <- removed: is removed
    «¦a.Oven().never()»  <- import`,
  "new code asks for what its package lost": `
    ${GO}
    //- a.go
    package m
    «func Warm() {}¦»
    //- b.go
    package m
    func f() { «¦Warm()» }  <- removed
    //- c/c.go
    package c
    import "example.test/m"
    func f() { «¦m.Warm()» }  <- removed`,
  "a global takes the place of a helper": `
    //- a.ts
    export {};
    «function atob() { return 1; }¦»
    «function confirm() { return [2]; }¦»
    atob(); confirm();
    //- a.py
    «class TimeoutError(Exception): pass¦»
    raise TimeoutError()`,
  "a new wildcard may bring the name": `
    //- a.py
    «def warm(): return 1¦from kit import *»
    warm()  <- removed?
    //- b.py
    from a import warm  <- removed?`,
  "an attribute without a symbol, and a library's name, are gone": `
    //- a.py
    «from kit import fan¦»
    class Oven:
        def f(self): pass
    fan()  <- removed: no longer has \`fan\``,
  "what a test expects to fail is no break": `
    //- a.ts
    «export function warm() {}¦»
    export interface Order { id: number; «¦owner: string» }
    export function place(order: Order) {}
    //- b.ts
    // @ts-expect-error
    import { warm, place } from "./a";

    // @ts-expect-error
    place({ id: 1 });
    //- c.js
    import { place } from "./a";
    place({ id: 1 });`,
  "a file that no longer parses hides what it holds": `
    //- a.ts
    «export function warm() {}¦export function warm(;»  <- syntax: has a syntax error
    export function cool(a«¦, b») {}
    //- b.ts
    import { warm, cool } from "./a";
    warm(); cool(1); «¦cool();»`,
  "a file that no longer parses is told once": `
    //- a.ts
    export interface Order { id: number; «¦owner: string» }
    export function place(order: Order) {}
    //- b.ts
    import { place } from "./a";
    place({ id: 1 });
    «¦place(;»  <- syntax`,
  "an old syntax error, and samples that need not parse": `
    //- a.ts
    const = «1¦2»;
    //- a.go
    package m
    func f() { x := := «1¦2» }
    //- b.go
    package m
    func g() { «¦x := := 1» }  <- syntax?: may be the grammar's fault
    //- c.go
    package m
    func h() { «¦(» }  <- syntax: brackets do not pair
    //- «¦test/fixtures/bad.ts»
    const = 1;  <- syntax?
    //- «¦bad.json»
    { "a": 1,, }  <- syntax?`,
  "an attribute that is assigned, or declared elsewhere now": `
    //- a.py
    class Oven:
        «rack = 1¦»
        «def cool(self): return 1¦»
        door = 1
    class Fan:
        «¦def cool(self, by, how): raise Stuck(by)»
        blade = 1
    //- b.py
    from a import Oven
    oven = Oven()
    oven.rack = 2
    oven.cool()  <- removed?`,
  "a class that answers to any name": `
    //- a.py
    class Oven:
        def __getattr__(self, name): pass
        «def cool(self): return 1¦»
    //- b.py
    from a import Oven
    Oven().cool()  <- removed?
    //- c.rb
    class Ghost
      def method_missing(name); end
    end
    class Kiln < Ghost
      «def fire; [2]; end¦»
    end
    Kiln.new.fire  <- removed?`,
  "a member of unknown type may be another's, or of another sort": `
    //- a.py
    class Oven:
        «def cool(self): return 1¦»
        «def warm(self): return [2]¦»
        «def vent(self): return {}¦»
        door = 1
    class Fan:
        def cool(self): pass
    def f(thing):
        thing.cool()
        thing.warm
        thing.vent()  <- removed?: of unknown type`,
  "a type gains or loses its only constructor": `
    //- a.py
    class Oven:
        door = 1
        «def __init__(self, heat): pass¦»
    //- b.py
    from a import Oven
    Oven(1)  <- signature: takes no arguments`,
  "what has no parameters of its own is not judged": `
    //- a.tsx
    export function Card(«¦props: Props, more: 1») {}
    export class Kiln { get fire() { return make(); } }
    export const made = make();
    export const all = [<Card />, «¦new Kiln().fire(1), made(1)»];`,
  "a callee in JavaScript takes any arguments": `
    //- a.js
    export function fee(km«¦, zone») {}
    export function each(a«¦, b») {}
    //- b.ts
    import { fee, each } from "./a";
    fee(1);  <- signature?
    run(each);`,
  "a call that did not fit before is not blamed": `
    //- a.py
    def fee(km, zone«¦, more=1»): pass
    def toll(km, zone): pass
    //- b.py
    from a import fee, toll
    fee(1)
    toll(«1¦2»)`,
  "constructors that an annotation makes, and inherited defaults": `
    //- Tag.java
    @lombok.AllArgsConstructor class Tag { int size; Tag(«int a¦») {} }
    class Use { Object tag = new Tag(1); }  <- signature?
    //- Lid.kt
    class Lid : Kit() { override fun shut(a: Int«¦, b: Int») {} }  <- member?
    fun use(lid: Lid) { lid.shut(1) }  <- signature?`,
  "a new call may be to a library's overload": `
    //- A.java
    class A extends Kit { void put(int a) {} void f() { «¦put();» } }`,
  "changed types harm only the calls that reach them": `
    //- a.ts
    export function result(): «string¦number» {}
    export function wider(a: «string¦string | null») {}
    export function untyped(a«: string¦») {}
    export function later(a: 1, b?: «string¦number») {}
    export function swapped(«a: 1, b: 1¦b: 1, a: 1») {}
    //- b.ts
    import { result, wider, untyped, later, swapped } from "./a";
    result();  <- signature?: these calls are unchanged
    wider("a"); untyped("a"); later(1);
    swapped(1, 1);  <- signature?
    //- a.py
    def both(a: «Union[int, str]¦int | str»): pass
    def named(*, a: «int¦str»): pass
    both(1)
    named(a=1)  <- signature?`,
  "a function with a declared type is told at its declaration": `
    //- a.ts
    export const fee: Rate = (km«¦, zone») => km;  <- signature?: passed or typed as before`,
  "types that may lack a member": `
    //- a.ts
    import { Kit } from "kit";
    export interface Shape { area(): number; «¦edge(): number; sides: number» }
    export interface Solid extends Shape {}
    export abstract class Half implements Shape { area() { return 1; } }
    export class Mixed extends Kit implements Shape { area() { return 1; } }  <- member?
    export class Held implements Shape { constructor(public sides: number) {} area() { return 1; } edge() { return 1; } }
    //- a.py
    from abc import abstractmethod
    class Plugin:
        name = 1
        «¦@abstractmethod»
        «¦def start(self): ...»
    class Partial(Plugin):
        @abstractmethod
        def stop(self): ...
    //- A.java
    interface Sized { «¦int getSize();» }
    @lombok.Getter class Box implements Sized { int size; }  <- member?`,
  "an interface that nothing implements any more": `
    ${GO}
    //- a.go
    package m
    type Shape interface {
    	Area() int
    	«¦Edge() int»
    }
    type Box struct{}  <- member
    func (b Box) Area() int { return 1 }
    func draw(shape Shape) {}`,
  "overrides that still have something to override": `
    //- A.java
    class Base { void «run¦go»() {} void put(int a) {} «void put() {}¦» }
    class Sub extends Base { @Override void «run¦go»() {} @Override void put(int a) {} }
    class Task extends Thread { «@Override public void run¦public void work»() {} }
    class Mid extends Kit { «@Override void stop() { halt(); }¦» }
    class Low extends Mid { @Override void stop() {} }`,
  "a method of another trait overrides nothing of this one": `
    ${RUST}
    //- src/lib.rs
    pub trait Lid { «fn shut(&self) {}¦» }
    pub struct Jar;
    impl Lid for Jar {}
    impl kit::Door for Jar { fn shut(&self) {} }`,
  "a modifier that hides nothing from a user": `
    //- a.ts
    export class Kiln { «¦private »vent() {} «¦async »cool() {} f() { this.vent(); } }
    //- b.ts
    import { Kiln } from "./a";
    new Kiln().cool();
    export const f = (thing) => thing.vent();
    //- c.js
    import { Kiln } from "./a";
    new Kiln().vent();`,
  "a program is another crate than its library": `
    ${RUST}
    //- src/lib.rs
    «pub ¦»fn fire() {}
    //- src/main.rs
    fn main() { kiln::fire(); }  <- hidden`,
  "a module may get a name from a macro or a wildcard": `
    ${RUST}
    //- src/lib.rs
    mod made; mod open;
    pub struct Tray;
    fn f() { «¦made::soak(); open::soak(); Tray::soak(); soak();» }
    //- src/made.rs
    make!(soak);
    //- src/open.rs
    pub use kit::*;`,
  "an enum of one variant has no complete match": `
    //- a.ts
    export enum Glaze { Matte«¦, Gloss» }
    export const f = () => Glaze.Matte;`,
  "a string that a declaration or a handler held": `
    //- a.js
    «export const JOB = "lock.flush-chamber";¦»
    «bus.subscribe("lock.open-gate", run);¦»
    «export const TYPE = "application/json";¦»
    «export const FILE = "lock-plan.csv";¦»
    «export const MOVED = "lock.shut-gate";¦»
    send("«lock.old-name¦lock.known-name»");
    //- b.js
    send("lock.flush-chamber");  <- string?: no longer has the string
    send("lock.open-gate");  <- string?
    send("application/json", "lock-plan.csv", "lock.shut-gate", "lock.old-name", "lock.known-name");
    //- c.js
    «¦send("lock.shut-gate");»
    //- c.json
    ["lock.flush-chamber"]
    //- lock-plan.csv
    1`,
  "a string that many files hold": `
    //- a.js
    «export const JOB = "lock.flush-chamber";¦»
    ${[..."bcdefghij"].map((name) => `//- ${name}.js\n    send("lock.flush-chamber");`).join("\n    ")}`,
  "a new test may ask for a route that is gone": `
    //- app.py
    from flask import Flask
    app = Flask("a")
    «@app.get("/berths")¦»
    «def berths(): return 1¦»
    @app.get("/")
    def home(): pass
    //- plan.js
    fetch("/berths");  <- contract: that is gone
    //- test_app.py
    def test_gone(client):
        «pass¦client.get("/berths")»`,
  "a missing migration names tables and a few columns": `
    //- a/migrations/1_start/migration.sql
    CREATE TABLE "Lift" (floor int);
    //- a/schema.prisma
    model Lift {
      floor Int
    }
    ${[..."ABCD"].map((name) => `«¦model ${name} {»  <- migration?: \`C\` and 1 more\n    «¦  id Int»\n    «¦}»`).join("\n    ")}
    //- b/migrations/1_start/migration.sql
    CREATE TABLE "Stair" (floor int);
    //- b/schema.prisma
    model Stair {
      floor «Int¦BigInt»
    }`,
  "of two calls that are written alike, one did not fit before": `
    //- a.py
    class Oven:
        def set(self, a«¦, b»): pass
    class Fan:
        def set(self, a, b): pass
    Oven().set(1)  <- signature
    Fan().set(1)`,
  "an old misfit beside a call that is written alike": `
    //- a.py
    class Oven:
        def set(self, a): pass
    class Fan:
        def set(self, a, b«¦, c=1»): pass
    Oven().set(1)
    Fan().set(1)`,
  "more new calls that do not fit than there were old ones": `
    //- a.py
    def toll(km, zone): pass
    toll(1)
    «¦toll(); toll(2)»  <- signature`,
  "nothing else is told of a file that is read in part": `
    //- a.py
    def fee(km«¦, zone»): pass
    //- b.py
    from a import fee
    fee(1)
    «¦def (»  <- syntax
    //- c.py
    «def warm(): pass¦def warm(:»  <- syntax
    //- d.py
    from c import warm
    warm()
    //- A.java
    class A { «¦private »void vent() {} void f() { «¦int = 1;» } }  <- syntax?
    //- B.java
    class B { void g(A a) { a.vent(); } }`,
  "a module that a changed manifest may supply": `
    //- «old.py¦»
    x = 1
    //- a.py
    import old  <- removed?
    //- pyproject.toml
    [project]
    dependencies = [«¦"old"»]`,
  "an overload that overrides something else": `
    //- A.java
    class Base { «void put() {}¦» }
    class Sub extends Base implements Kit { @Override public void put(int a, int b) {} }`,
  "a type that changes among overloads": `
    //- a.ts
    export function fee(a: string): void;
    export function fee(a: number, b?: «number¦string»): void;
    export function fee(a, b?) {}
    //- b.ts
    import { fee } from "./a";
    fee("a");  <- signature?`,
  "arguments that are gathered, or follow a rest": `
    //- a.rb
    def set(«¦options»); end
    def all(*rest«¦, last»); end
    def f(more)
      set(**more)
      all(1)
    end`,
  "a sealed class need not have what its cases have": `
    //- A.kt
    interface Shape { «¦fun edge(): Int» }
    sealed class Round : Shape
    class Disc : Round() { «¦override fun edge() = 1» }`,
  "markers of a conflict in a file that parses all the same": `
    //- a.sh
    «¦<<<<<<< ours»  <- syntax
    echo 1
    «¦=======»
    «¦>>>>>>> theirs»`,
  "a string that a rule knows is left to it, but for an event": `
    //- a.js
    «export const PORT = "HARBOUR_PORT";¦»
    «bus.on("lock.open-gate", run);¦»
    //- b.js
    process.env["HARBOUR_PORT"];
    bus.emit("lock.open-gate");  <- string?`,
  "a string that only a test held": `
    //- a.test.js
    «export const JOB = "lock.flush-chamber";¦»
    //- b.js
    send("lock.flush-chamber");`,
  "what seems gone from a file with a new error may be hidden": `
    //- A.java
    class A { «void vent() {}¦» void f() { «¦int = 1;» } }  <- syntax?
    //- B.java
    class B { void g(A a) { a.vent(); } }`,
};

test.each(Object.entries(RULES))("%s", async (_, fixture) => {
  const { before, after, marked } = changeOf(fixture);
  const bytesOf = (text) => (text === undefined ? undefined : Buffer.from(text));
  const files = Object.keys({ ...before, ...after })
    .filter((path) => before[path] !== after[path])
    .sort()
    .map((path) => ({ path, before: bytesOf(before[path]), after: bytesOf(after[path]) }));
  const base = new Map(files.map((file) => [file.path, file.before]));
  const breaks = await engineIn(writeFiles(scratch(), after)).inspect(async (head) =>
    breaksOf(await changeBetween(files), head, (work) => head.asIf(base, work)),
  );
  const told = breaks.flatMap(({ sites, kind, certain, message }) =>
    sites.map(({ file, line }) => {
      const place = `${file}:${line}`;
      const words = /: (.*)/.exec(marked[place])?.[1];
      const verdict = certain ? kind : `${kind}?`;
      return `${place} ${words ? `${verdict}: ${message.includes(words) ? words : message}` : verdict}`;
    }),
  );
  expect([...new Set(told)].sort()).toEqual(
    Object.entries(marked)
      .map((entry) => entry.join(" "))
      .sort(),
  );
});
