import fc from "fast-check";
import { expect, test } from "vitest";
import { language as java } from "../../../src/engine/languages/java/index.ts";
import { Packer, TableReader } from "../../../src/engine/resolve/packed.ts";
import { linkFixture, testCalls } from "../../support/fixture.ts";

const ITEM = `
    //- Item.kt
    class Item {
      fun work() {}
    }
    class Decoy {
      fun work() {}
    }`;
const times = (count, text) => Array.from({ length: count }, (_, index) => text(index));

testCalls({
  "a type parameter is settled by a callback's result and inside a collection": `${ITEM}
    //- Main.kt
    fun <T> compute(block: () -> T): T = block()
    fun <T> head(all: List<T>): T = TODO()
    fun main(item: Item, items: List<Item>, other: () -> Decoy) {
      compute { item }.work() // -> compute Item.work
      head(items).work() // -> head Item.work
      compute(other).work() // -> compute Item.work? Decoy.work?
    }`,
  "a variable of function type gives its lambda a type, and no receiver": `${ITEM}
    //- Main.kt
    fun each(block: (Item) -> Unit) {}
    fun main(visit: ((Item) -> Unit) -> Unit) {
      visit { it.work() } // -> Item.work
      each { work() } // -> each
    }`,
  "an interface with two methods types no lambda": `
    //- Main.java
    interface Two { void a(Main value); void b(Main value); }
    class Main { void f(Two two) { f(one -> one.f(null)); } } // -> Main.f`,
  "an item of a tuple may be any of its parts, and a part of a foreign value is foreign": `
    //- main.py
    class A:
        def work(self): ...
    class B:
        def work(self): ...
    def main(pair: tuple[A, A], other: A):
        for item in pair:
            item.work() # -> A.work
        first, second = "ab"
        first.work()
        third, fourth = other
        third.work() # -> A.work? B.work?`,
  "modules that import all of each other end the search": `
    //- a.py
    from b import *
    def one(): ...
    //- b.py
    from a import *
    one() # -> one
    missing()`,
  "a chain longer than inference goes leaves its call possible": `${ITEM}
    //- Main.kt
    fun main() = a0.work() // -> Item.work? Decoy.work?
    ${times(200, (index) => `val a${index} = a${index + 1}`).join("; ")}
    val a200: Item = TODO()`,
  "an extension is only possible on an unknown receiver": `${ITEM}
    //- Main.kt
    fun String.work() {}
    fun main() = make().work() // -> Main.kt#work? Item.work? Decoy.work?`,
  "a base that is not known may have any method": `${ITEM}
    //- Odd.java
    class Odd<T> extends T { void run(Odd odd) { odd.work(); } } // -> Item.work? Decoy.work?`,
  "a class without a constructor does not take that of its base": `
    //- Main.java
    class Base { Base(int a) {} } class Middle extends Base {} class Child extends Middle {}
    class Own extends Base { Own(long a) {} }
    class Main { void run() {
      new Own(1); // -> Own Own.Own
      new Child(1); // -> Child
    } }`,
  "alternatives of one type count once, however many there are": `${ITEM}
    //- Main.kt
    fun pick(a: Int, ${times(9, (index) => `i${index}: Item, l${index}: List<Item>`)}) {
      val item = when (a) { ${times(9, (index) => `${index} -> i${index}`).join("; ")} }
      item.work() // -> Item.work
      val list = when (a) { ${times(9, (index) => `${index} -> l${index}`).join("; ")} }
      list.first().work() // -> Item.work
    }`,
  "alternatives of many types leave every namesake possible": `
    //- Main.kt
    ${times(9, (index) => `class C${index} {\n fun work() {}\n}`).join("\n")}
    fun pick(a: Int, ${times(9, (index) => `c${index}: C${index}`)}) {
      val one = when (a) { ${times(9, (index) => `${index} -> c${index}`).join("; ")} }
      one.work() // -> ${times(9, (index) => `C${index}.work?`).join(" ")}
    }`,
});

test("what one file learnt of another is asked again by the next that uses it", async () => {
  const store = (body, base = "") =>
    `class A:\n    def work(self): ...\nclass B${base}: ...\ndef make():\n    local = ${body}\n`;
  const user = (line) => `from store import *\n${line}\n`;
  const { relinkedBy } = await linkFixture({
    "store.py": store("A()\n    return local"),
    "calls.py": user("make()"),
    "first.py": user("make().work()"),
    "inherits.py": user("B().work()"),
    "second.py": user("make().work()"),
  });
  const after = (text) => relinkedBy({ "store.py": text });
  expect(await after(store("B()\n    return local"))).toEqual(["first.py", "second.py"]);
  expect(await after(store("A()\n    return B()"))).toEqual(["first.py", "second.py"]);
  expect(await after(store("A()\n    return local", "(A)"))).toEqual(["inherits.py"]);
  expect(await after(`\n\n${store("A()\n    print(1)\n    return local")}`)).toEqual([]);
});

test("more namesakes than are weighed all stay possible", async () => {
  const files = Object.fromEntries(times(40, (index) => [`lib${index}.c`, "int work(void) { return 0; }\n"]));
  const { of } = await linkFixture({ ...files, "main.c": "int main(void) { return work(); }\n" });
  expect(of("calls")).toHaveLength(40);
});

test("a constructor overrides nothing, and a distant namesake does not stretch a symbol", async () => {
  const { of, symbols } = await linkFixture(`
    //- main.py
    class Base:
        def __init__(self): ...
    class Child(Base):
        def __init__(self): ...
    size = 1
    def between(): ...
    size = 2
    limit = 1
    limit = 2`);
  expect(of("overrides")).toEqual([]);
  const variables = symbols.filter(({ kind }) => kind === "variable");
  expect(variables.map(({ name, endLine }) => `${name} ${endLine}`)).toEqual(["size 5", "limit 9"]);
});

test("a local does not hide a member of a receiver that a block opens", async () => {
  const { of } = await linkFixture(`
    //- Main.kt
    class Box(val size: Int)
    fun main(box: Box, size: Int) = with(box) { size }`);
  expect(of("references")).toContain("Main.kt#main -> Main.kt#Box.size");
});

test("deep nesting is a gap, and a missing token a syntax error", async () => {
  const extract = await java.loadExtractor();
  const deep = extract("A.java", `class A { int a = ${"(".repeat(700)}1${")".repeat(700)}; }`);
  expect(deep).toMatchObject({ syntaxErrors: [], gaps: [{ line: 1, message: "Nested more than 600 levels deep" }] });
  expect(extract("A.java", "class A { int a }").syntaxErrors).toEqual([{ line: 1, message: "Missing ;" }]);
});

test("packed records come back whole, in any order", () => {
  const whole = fc.integer({ min: -(2 ** 31) + 1 });
  const { record } = fc.letrec((tie) => ({
    record: fc.oneof(
      { maxDepth: 3 },
      fc.oneof(whole, fc.string({ unit: "binary" }), fc.boolean()),
      fc.array(tie("record")),
      fc.dictionary(fc.constantFrom("kind", "name", "a b"), tie("record"), { noNullPrototype: true }),
    ),
  }));
  const property = fc.property(fc.array(record), (records) => {
    const packer = new Packer();
    const reader = new TableReader(packer.pack(records), packer.strings);
    for (const index of [...records.keys()].reverse()) expect(reader.at(index)).toEqual(records[index]);
    expect([reader.all(), reader.length, reader.at(records.length)]).toEqual([records, records.length, undefined]);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
