import { describe, expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

const ITEM = `
    //- Item.java
    class Item { Item self() { return this; } void use() {} }
    class Decoy { void self() {} void use() {} }`;

/** A method body in which `use()` must be bound to `Item.use`, beside a namesake. */
const body = (parameters, statements) => `${ITEM}
    //- Main.java
    class Main { void run(${parameters}) {
      ${statements}
    } }`;

describe("names", () =>
  testCalls({
    "an import wins over the package, and the package over a wildcard": `
    //- a/One.java
    package a; public class One { public static void f() {} }
    //- a/Two.java
    package a; public class Two { public static void f() {} }
    //- a/Three.java
    package a; public class Three { public static void f() {} }
    //- b/c/One.java
    package b.c; class One { static void f() {} } class Two { static void f() {} }
    //- b/c/Main.java
    package b.c;
    import a.One;
    import a.*;
    class Main { void run() {
      One.f(); // -> a/One.java#One.f
      Two.f(); // -> b/c/One.java#Two.f
      Three.f(); // -> Three.f
      a.Two.f(); // -> a/Two.java#Two.f
    } }`,
    "static imports bring in methods": `
    //- a/Tools.java
    package a; public class Tools { public static void one() {} public static class Inner { public static void two() {} } }
    //- Main.java
    import static a.Tools.one;
    import static a.Tools.Inner.*;
    import static org.junit.Assert.three;
    class Main { void run() {
      one(); // -> Tools.one
      two(); // -> Tools.Inner.two
      three();
    } }`,
    "a field and a method may share a name": `${ITEM}
    //- Main.java
    class Main { Item item, items[]; void item() {} void run() {
      item.use(); // -> Item.use
      this.item.use(); // -> Item.use
      items[0].use(); // -> Item.use
      item(); // -> Main.item~2
      { Decoy item = null; item.use(); } // -> Decoy.use
      item.use(); // -> Item.use
      Decoy item = null;
    } }`,
    "this, super and the outer instance": `
    //- Main.java
    class Base { Base() {} Base(int a) {} void f() {} void inherited() {} }
    class Main extends Base {
      Main() { this(1); } // -> Main.Main~2
      Main(int a) { super(a); } // -> Base.Base~2
      void f() { super.f(); } // -> Base.f
      void outer() { inherited(); } // -> Base.inherited
      class Inner { void f() {
        outer(); // -> Main.outer
        Main.this.f(); // -> Main.f
        new Main(1); // -> Main Main.Main~2
      } }
    }`,
    "a nested type is named through its owner, and made from an instance of it": `${ITEM}
    //- Main.java
    class Outer { class Inner { Item item; } static Outer make() {} }
    class Main { void run(Outer.Inner inner) {
      inner.item.use(); // -> Item.use
      Outer.make().new Inner(); // -> Outer.make
    } }`,
    "an anonymous class and an enum constant inherit": `
    //- Main.java
    interface Job { default void help() {} }
    enum Mode implements Job {
      FAST(Main.make()) { void go() { stop(); } }; // -> Main.make Mode.stop
      void stop() { help(); name(); } // -> Job.help
    }
    class Main { void name() {} static int make() {
      Mode.FAST.stop(); // -> Mode.stop
      new Job() { void own() { help(); } }; // -> Job Job.help
    } }`,
    "a record has accessors unless it declares its own": `${ITEM}
    //- Box.java
    record Box(Item item, Item other) {
      Box { item.use(); } // -> Item.use
      public Item other() { return other; }
      void run(Box box) { box.item().use(); box.other(); } // -> Box.item Item.use Box.other
    }`,
    "overloads are told apart by their count": `
    //- Main.java
    class Base { void f() {} }
    class Main extends Base { void f(int a) {} void f(int a, int b, int... rest) {} void g(int a) {
      f(); // -> Base.f
      f(1); // -> Main.f
      f(1, 2, 3, 4); // -> Main.f~2
      g(); // -> Main.g?
    } }`,
  }));

describe("receivers", () =>
  testCalls({
    var: body("Item a", "var b = a.self(); b.use(); // -> Item.self Item.use"),
    cast: body("Object a", "((Item) a).use(); // -> Item.use"),
    instanceof: body("Object a", "if (a instanceof Item b) b.use(); // -> Item.use"),
    "switch pattern": body("Object a", "switch (a) { case Item b -> b.use(); default -> {} } // -> Item.use"),
    "record pattern": body("Object a", "if (a instanceof Pair(Item b, var c)) b.use(); // -> Item.use"),
    "for each": body("List<? extends Item> a", "for (var b : a) b.use(); // -> Item.use"),
    "typed for each": body("List a", "for (Item b : a) b.use(); // -> Item.use"),
    array: body("Item[] a", "a[0].use(); // -> Item.use"),
    "new array": body("", "var a = new Item[2]; a[0].use(); // -> Item.use"),
    "variable arguments": body("Item... a", "a[0].use(); // -> Item.use"),
    resource: body("", "try (Item a = null) { a.use(); } // -> Item.use"),
    catch: body("", "try {} catch (Item a) { a.use(); } // -> Item.use"),
    conditional: body("Item a", "(true ? a : null).use(); // -> Item.use"),
    assignment: body("Item a, Item b", "(a = b).use(); // -> Item.use"),
    "class literal": body("Object a", "Item.class.cast(a).use(); // -> Item.use"),
    "method reference": body("", "Runnable a = Item::use; // -> Item.use"),
    "typed lambda": body("", "Object a = (Item b) -> b.use(); // -> Item.use"),
    label: body("Item a", "use: for (;;) { a.use(); break use; } // -> Item.use"),
    "a foreign receiver calls nothing": body("String a, int b", 'a.use(); "a".use(); (a + b).use(); a.trim().use();'),
    "an unknown receiver may call any namesake": body("", "make().use(); // -> Item.use? Decoy.use?"),
    "type parameters are settled by bounds, receivers and arguments": `${ITEM}
    //- Main.java
    interface Visitor<T> { void visit(T value); }
    class Box<T> { T get() { return null; } void each(Visitor<T> visitor) {} }
    class Items extends Box<Item> {}
    class Main { <T> T same(T a) { return a; } <T> T make() { return null; } <B extends Item> void run(B a, Items items, Item item) {
      a.use(); // -> Item.use
      items.get().use(); // -> Box.get Item.use
      items.each(one -> one.use()); // -> Box.each Item.use
      same(item).use(); // -> Main.same Item.use
      this.<Item>make().use(); // -> Main.make Item.use
    } }`,
  }));

const eachOf = (names, statement) =>
  body(
    "List<Item> a",
    names
      .split(/\s+/)
      .map((name) => `${statement(name)} // -> Item.use`)
      .join("\n"),
  );

describe("the standard library", () =>
  testCalls({
    "gives an item": eachOf(
      `get getFirst getLast getOrDefault computeIfAbsent remove next peek poll pop take orElse orElseGet orElseThrow join
      cast newInstance`,
      (name) => `a.${name}().use();`,
    ),
    "keeps the items": eachOf(
      "filter sorted distinct limit skip subList reversed stream parallelStream iterator values findFirst findAny toList min max",
      (name) => `a.${name}().get().use();`,
    ),
    "visits the items": eachOf(
      "forEach map flatMap filter anyMatch allMatch noneMatch removeIf ifPresent mapToInt mapToLong",
      (name) => `a.${name}(b -> b.use());`,
    ),
    "maps the items": body("List<String> a, Item b", "a.map(c -> b).get().use(); // -> Item.use"),
    "gives a map's values": body("Map<Decoy, Item> a", "a.get(null).use(); // -> Item.use"),
  }));

test("declarations have kinds, and edges other than calls", async () => {
  const { symbols, of } = await linkFixture(`
    //- a/Shape.java
    package a;
    public interface Shape extends Named { int SIDES = 0; double area(); }
    interface Named {}
    @interface Mark { int level(); }
    class Failure {}
    //- a/Square.java
    package a;
    @Mark(level = Shape.SIDES) class Square implements Shape {
      private int side;
      public double area() throws Failure { int local = side; }
    }`);
  expect(symbols.map(({ name, kind, exported }) => `${kind} ${name}${exported ? "" : " (private)"}`)).toEqual([
    ...["interface Shape", "field SIDES", "method area", "interface Named", "interface Mark", "method level"],
    ...["class Failure", "class Square", "field side (private)", "method area"],
  ]);
  expect(of("inherits")).toEqual([
    "a/Shape.java#Shape -> a/Shape.java#Named",
    "a/Square.java#Square -> a/Shape.java#Shape",
  ]);
  expect(of("overrides")).toEqual(["a/Square.java#Square.area -> a/Shape.java#Shape.area"]);
  expect(of("imports")).toEqual(["a/Square.java -> a/Shape.java"]);
  expect(of("references")).toEqual([
    "a/Square.java#Square -> a/Shape.java#Mark",
    "a/Square.java#Square -> a/Shape.java#Shape.SIDES",
    "a/Square.java#Square.area -> a/Shape.java#Failure",
    "a/Square.java#Square.area -> a/Square.java#Square.side",
  ]);
});

test("a label and the name of an annotation's element are no uses of a field", async () => {
  const { of } = await linkFixture(`
    //- Main.java
    class Main { int level; @Mark(level = 1) void run() { level: for (;;) {} } }`);
  expect(of("references")).toEqual([]);
});

test("each site is the offset of a name", async () => {
  const { edges, files } = await linkFixture(`
    //- a/Pen.java
    package a; public class Pen<T> { public static Pen<String> make() { return Pen.make(); } }
    //- Quill.java
    import a.Pen;
    class Quill extends Pen<String> { Object spare = new a.Pen<String>(); }`);
  const sites = edges.filter(({ file }) => file === "Quill.java");
  expect(sites.map(({ relation, offset }) => `${relation} ${files["Quill.java"].slice(offset, offset + 4)}`)).toEqual([
    "imports Pen;",
    "inherits Pen<",
    "references Pen<",
    "calls Pen<",
  ]);
});
