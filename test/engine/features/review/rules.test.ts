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
    class Task extends Thread { «@Override public void run¦public void work»() {} }  <- member?
    class Mid extends Kit { «@Override void stop() { halt(); }¦» }  <- member?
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
  "Go refuses imports and variables that nothing uses": `
    ${GO}
    //- a.go
    package m
    import (
      "fmt"  <- syntax: imports \`fmt\` and does not use it
      "strings"
      _ "embed"
      "example.test/go-yaml"
      «¦"example.test/go-toml"»
      "«old¦new».test/toml/v2"
      «ini ¦»"example.test/ini.v1"
      «¦"os"»  <- syntax
      «¦"math/rand/v2"»
      «¦js "encoding/json"»  <- syntax
    )
    «func say() { fmt.Println(strings.ToUpper("fmt.")) }¦»
    func keep(visit func()) (left int, done func()) {
      ini.Load()
      «¦toml.Parse(rand.Int())»
      size, spare := yaml.Parse(strings.ToLower("a"))  <- syntax: declares \`spare\`
      «print(spare)¦»
      «¦left, _, more := 1, 2, 3; print(more)»
      print(size)
      return
    }`,
  "two structs no longer convert": `
    ${GO}
    //- a.go
    package m
    type Row struct { Name string; Size int«¦; Age int» }
    type View struct { Name string; Size int }
    type Lone struct { Kind string«¦; Age int» }
    type Same Lone
    //- b.go
    package m
    func show(row Row) View { return View(row) }  <- member?: no longer has the fields of View
    func same(one Same) Lone { _ = View{}; return Lone(one) }`,
  "a field that a constructor leaves unset": `
    //- Desk.java
    class Desk {
      private final int width;
      «¦private final int depth;»  <- member: needs a value
      «¦private final int legs = 4, feet = 4;»
      «¦private final int top; { top = 1; }»
      «¦static final int MOST; static { MOST = 9; }»
      «¦private int drawers;»
      private final int height;  <- member
      Desk(int width) { this.width = width; height = 1; }
      Desk() { this(1); }
      «¦Desk(long never) { throw new Error(); }»
      Desk(String name) { width = 2; «height = 1;¦» }
      record Size(int width«¦, int depth») {}
    }
    //- Lamp.java
    class Lamp {
      private final String bulb;  <- member
      «Lamp(String bulb) { this.bulb = bulb; }¦»
      String bulb() { return this.bulb; }
    }
    //- Made.java
    @lombok.RequiredArgsConstructor class Made { «¦private final int depth;» }
    //- Shelf.kt
    abstract class Shelf(val width: Int«¦, val top: Int») {
      «¦val depth: Int»  <- member
      «¦val legs: Int»
      «¦init { legs = 4 }»
      «¦abstract val name: String»
      «¦lateinit var label: String»
      «¦val area: Int get() { return 1 }»
      «¦val late: Int by lazy { 1 }»
      «¦val size: Int»
        «¦get() = 1»
      «¦var tag: String»
        «¦@Inject get() = "a"»
        «¦set(value) {}»
    }
    //- bin.dart
    class Bin {
      final int width;
      «¦final int depth;»  <- member
      «¦final int top;»
      «¦late final int later;»
      Bin(this.width)«¦ : top = 1»;
      Bin.small() : this(1);
      factory Bin.large() => Bin(9);
    }
    //- box.ts
    export class Box {
      width: number;
      «¦depth: number;»  <- member?
      «¦label?: string;»
      constructor(«¦private top: number = 1») { this.width = 1; }
    }
    export class Loose { width: number; «¦depth: number;» }`,
  "two parameters of one name": `
    //- A.java
    class A { void f(int size«¦, int size») {} }  <- syntax: two parameters named \`size\`
    //- a.rs
    fn f(_: u8«¦, _: u8») {}
    fn g(#[cfg(unix)] a: u8«¦, #[cfg(windows)] a: u16») {}
    //- «¦testdata/bad.go»
    package bad
    import "os"`,
  "an override needs more than its base is given": `
    //- a.ts
    export abstract class Store {
      constructor() {}
      abstract find(id: string): void;
      abstract drop(id: string«, force: boolean¦»): void;
      abstract list(page: number): void;
      abstract log(...parts: string[]): void;
    }
    //- b.ts
    import { Store } from "./a";
    export class Disk extends Store {
      constructor(«¦root: string») { super(); }
      find(id: string«¦, deep: boolean») {}  <- member: fewer arguments
      drop(id: string, force: boolean) {}  <- member
      list(page: number«¦, size = 1») {}
      log(a: string«¦, b: string») {}
    }
    //- a.php
    <?php
    class Base { function __construct() {} function find($id) {} private function hide() {} }
    trait Logs { function log() {} }
    class Own extends Base {
      use Logs;
      function log(«¦$line») {}
      function hide(«¦$how») {}
      function __construct(«¦$root») {}
      function find($id«¦, $deep») {}  <- member
    }`,
  "an overload is gone, and another takes as many arguments": `
    //- Pen.java
    class Pen {
      void find(String name) {}
      void «find¦seek»(String name, boolean all) {}
      «void find(Integer id) { System.exit(id); }¦»
      @Override public String «toString¦describe»() { return new Object().toString(); }  <- member?
    }
    //- Use.java
    class Use { void f(Pen pen, Integer id) {
      pen.find(id);  <- signature?: left to an overload
      pen.find("a");
      pen.find("a", true);  <- signature
    } }`,
  "an interface may have repeated a member of a library's": `
    //- Pets.java
    interface Pets extends org.data.Repository { void «findById¦byId»(int id); }
    //- Use.java
    class Use { void f(Pets pets) { pets.findById(1); } }  <- renamed?`,
  "a private type is used without its name": `
    ${RUST}
    //- src/lib.rs
    «pub ¦»struct Pen;
    impl Pen { pub fn write(&self) {} }
    pub fn pen() -> Pen { Pen }
    //- src/main.rs
    fn main() { kiln::pen().write(); }  <- hidden?: its members`,
  "a module loses its last export": `
    //- a.ts
    «export ¦»class Role {}
    //- b.js
    «export const size = 1;¦Object.assign(exports, sizes);»
    //- c.ts
    import { Role } from "./a";  <- hidden
    import { size } from "./b";`,
  "settings that a library's generic function builds and reads": `
    //- types.ts
    export type Mail = { host: string; port: number; «user¦login»?: string; «¦secure: boolean» };
    export type Disk = { root?: string };
    export type All = { mail: Mail; «disk: Disk¦» };
    //- mail.ts
    import { register } from "settings";
    import type { Mail } from "./types";
    register<Mail>(() => { return { host: "a", port: 1 }; });  <- member?: all the other fields
    export const cast = { host: "a", port: 1 } as Mail;  <- member?
    register(({ host, port }) => [{ host }, { host, port, ...more }, { host, port, secure: true }]);
    //- read.ts
    settings.get("mail.user");  <- string?: still lead to it
    settings.get("disk.root");  <- string?
    settings.get("mail.host", "other.user");`,
  "a literal that stands for an instance of a class": `
    //- page.ts
    export class Page<T> { data: T[]; «¦more: boolean;» }
    export class Query { text: string; «¦size?: number; static most = 1;» }
    //- use.ts
    import { Page, Query } from "./page";
    export const first = <T>(data: T[]): Page<T> => { return { data }; };  <- member
    export const query: Query = { text: "a" };
    type Deep<T> = { [Key in keyof T]?: Deep<T[Key]> };
    type Loose<T> = T extends object ? Partial<T> : T;
    export const parts: [Deep<Page<1>>, Loose<Page<1>>, Omit<Page<1>, "more">] = [{ data: [] }, { data: [] }, { data: [] }];
    export const deep: Deep<Page<1>> = { data: [] };
    export const loose: Loose<Page<1>> = { data: [] };
    export const picked: Pick<Page<1>, "data"> = { data: [] };`,
  "an override of a library's member is gone": `
    ${RUST}
    //- Pets.java
    class Pets implements org.text.Formatter {  <- member?: may require it
      «@Override public String print(Object pet) { return ""; }¦»
    }
    class Cats extends org.app.Screen {
      «@Override void open() { super.open(); }¦»
      «@Override public String toString() { return "cats"; }¦»
    }
    class Dogs« implements Runnable¦» { «@Override public void run() { int legs; }¦» }
    //- src/lib.rs
    pub struct Pen;  <- member?
    impl std::io::Write for Pen { «fn flush(&mut self) {}¦» }
    pub struct Ink;
    «impl Drop for Ink { fn drop(&mut self) { loop {} } }¦»`,
  "Rust's literals of Self, and a re-export of what is private now": `
    ${RUST}
    //- src/lib.rs
    mod job;
    pub use self::job::batch;  <- hidden
    pub struct Pen { ink: u8, «¦nib: u8» }
    pub struct Cap { «size: u8¦» }
    impl Pen {
      fn new() -> Self { Self { ink: 1 } }  <- signature: needs \`nib\`
      fn copy(self) -> Self { Self { ink: 2, ..self } }
    }
    impl Cap { fn size() -> Self { Self { size: 1 } } }  <- signature: takes no \`size\`
    //- src/job.rs
    «pub ¦»fn batch() {}`,
  "a call into a library loses its arguments": `
    //- a.ts
    import { runner, names } from "library";
    runner.query("a"); runner.query("b");
    runner.query(«"c"¦»);  <- signature?: without the arguments
    names.sort(«byLength¦»);`,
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
