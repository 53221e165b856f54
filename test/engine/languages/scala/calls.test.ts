import { describe, expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

const ITEM = `
    //- Item.scala
    class Item { def self: Item = this; def work(): Unit = () }
    class Decoy { def work(): Unit = () }`;

/** A function body in which `work()` must be bound to `Item.work`, beside a namesake. */
const body = (parameters, statements) => `${ITEM}
    //- Main.scala
    def main(${parameters}): Unit = {
      ${statements}
    }`;

describe("names", () =>
  testCalls({
    "packages, package objects and imports": `
    //- a/Tools.scala
    package a
    package b
    object Tools { def one(): Int = 1; def two(): Int = 2; def three(): Int = 3 }
    //- a/package.scala
    package object a { def shared(): Int = 1; def three(): Int = 3 }
    //- a/Inner.scala
    package a { package c { def inner(): Int = shared() } } // -> shared
    //- a/Main.scala
    package a
    import b.Tools.{one, two => other}, _root_.a.c.inner
    def main(): Unit = {
      one() // -> Tools.one
      other() // -> Tools.two
      inner() // -> inner
      three() // -> package.scala#three
      import b.Tools._
      three() // -> Tools.three
    }`,
    "apply, companions and constructors": `
    //- Main.scala
    case class Point(x: Int) {
      def this() = this(1)
      def this(x: Int, y: Int) = this() // -> Point.this
      def move(): Unit = ()
    }
    object Point
    object Maker { def apply(): Point = new Point() } // -> Point Point.this
    def main(): Unit = {
      Point(1).move() // -> Point Point.move
      Maker().move() // -> Maker.apply Point.move
    }`,
    "a later trait wins, and a self type lends its members": `
    //- Main.scala
    trait A { def f(a: Int = 1): Unit = () }
    trait B extends A { override def f(a: Int): Unit = super.f() } // -> A.f
    trait C { def g(): Unit = () }
    trait D { me: C =>
      def h(): Unit = me.g() // -> C.g
    }
    class Both extends A with B {
      def run(): Unit = f() // -> B.f
      class Inner { def run(): Unit = Both.this.run() } // -> Both.run
      val made = new C { def own(): Unit = g() } // -> C C.g
    }`,
    "a pattern compares with constants, and a singleton type is that of its value": `${ITEM}
    //- Main.scala
    object Kept { val Best: Item = ???; def spare: Item = ??? }
    val Best: Item = ???
    def main(decoy: Decoy, same: Best.type): Unit = {
      decoy match { case Best => Best.work() } // -> Item.work
      decoy match { case Kept.spare => () } // -> Kept.spare
      same.work() // -> Item.work
    }`,
    "calling a class makes an instance, even if its instances have an apply": `
    //- Main.scala
    class Table(size: Int) { def apply(row: Int): Int = row }
    def main(): Unit = Table(1) // -> Table`,
    "operators are methods, of the right side if they end in a colon": `
    //- Main.scala
    class Row { def +(a: Int): Row = this; def +(a: Int, b: Int): Row = this; def +:(a: Int): Row = this }
    def main(row: Row): Unit = {
      row + 1 // -> Row.+
      row + (1, 2) // -> Row.+~2
      1 +: row // -> Row.+:
    }`,
    "extensions, implicit classes and givens": `${ITEM}
    //- Main.scala
    extension (item: Item) def extra(): Unit = item.work() // -> Item.work
    extension (decoy: Decoy) def extra(): Unit = ()
    implicit class Rich(item: Item):
      def more(): Unit = ()
    given spare: Item = ???
    given Decoy with
      def own(): Unit = work() // -> Decoy.work
    def main(item: Item)(using decoy: Decoy): Unit =
      item.extra() // -> extra
      decoy.extra() // -> extra~2
      item.more() // -> Rich.more
      spare.work() // -> Item.work`,
    "enums, aliases, fields and type parameters": `${ITEM}
    //- Main.scala
    enum Mode:
      case On
      case Level(item: Item)
      def stop(): Unit = ()
    type Thing = Item
    class Holder(val item: Item, rest: Item*) { def first = rest(0).work() } // -> Item.work
    def make[T](): T = ???
    def visit(block: Item => Unit): Unit = ()
    def main[B <: Item](b: B, thing: Thing, holder: Holder, level: Mode.Level): Unit = {
      Mode.On.stop() // -> Mode.stop
      level.stop() // -> Mode.stop
      level.item.work() // -> Item.work
      b.work() // -> Item.work
      thing.work() // -> Item.work
      holder.item.work() // -> Item.work
      make[Item]().work() // -> make Item.work
      visit(block = _.work()) // -> visit Item.work
    }`,
  }));

describe("receivers", () =>
  testCalls({
    "a call without parentheses": body("a: Item", "val b = a.self; b.work() // -> Item.self Item.work"),
    "by name": body("a: => Item", "a.work() // -> Item.work"),
    cast: body("a: Any", "a.asInstanceOf[Item].work() // -> Item.work"),
    ascription: body("", "val a = (null: Item); a.work() // -> Item.work"),
    "typed pattern": body("a: Any", "a match { case b: Item => b.work() } // -> Item.work"),
    capture: body("a: Item", "a match { case b @ _ => b.work() } // -> Item.work"),
    Some: body("a: Option[Item]", "a match { case Some(b) => b.work() } // -> Item.work"),
    tuple: body("a: (Decoy, Item)", "val (b, c) = a; c.work() // -> Item.work"),
    "partial function": body("a: List[Item]", "a.foreach { case b => b.work() } // -> Item.work"),
    "lambda in braces": body("a: List[Item]", "a.foreach { b => b.work() } // -> Item.work"),
    "typed lambda": body("", "val a = (b: Item) => b.work() // -> Item.work"),
    catch: body("", "try { } catch { case a: Item => a.work() } // -> Item.work"),
    for: body("a: List[Item]", "for (b <- a; c = b) c.work() // -> Item.work"),
    if: body("a: Item", "val b = if (true) a else throw null; b.work() // -> Item.work"),
    compound: body("a: Item with Serializable", "a.self // -> Item.self"),
    interpolation: body("a: Item", `s"\${a.work()}".work() // -> Item.work`),
    "a foreign receiver calls nothing": body("a: String", 'a.work(); "a".work()'),
  }));

const eachOf = (names, statement) =>
  body(
    "a: List[Item]",
    names
      .split(/\s+/)
      .map((name) => `${statement(name)} // -> Item.work`)
      .join("\n"),
  );

describe("the standard library", () =>
  testCalls({
    "gives an item": eachOf("head last get getOrElse next minBy maxBy orNull", (name) => `a.${name}.work()`),
    "keeps the items": eachOf(
      `filter filterNot withFilter sorted sortBy distinct take drop tail init reverse orElse toList toSeq toVector toSet
      toArray iterator values headOption lastOption find`,
      (name) => `a.${name}.head.work()`,
    ),
    "visits the items": eachOf(
      "foreach map flatMap filter filterNot withFilter exists forall find count collect sortBy groupBy partition",
      (name) => `a.${name}(_.work())`,
    ),
    "maps the items": eachOf("map", (name) => `a.${name}(b => b).head.work()`),
  }));

test("declarations have kinds and end with their last line", async () => {
  const { symbols, of } = await linkFixture(`
    //- Main.scala
    trait Shape:
      def area: Int

    class Square(private val side: Int, plain: Int) extends Shape:
      def area: Int = { val local = side; local }

    val limit = 1`);
  expect(symbols.map(({ name, kind, exported, endLine }) => `${kind} ${name} ${exported} ${endLine}`)).toEqual([
    ...["interface Shape true 2", "method area true 2", "class Square true 5", "field side false 4"],
    ...["method area true 5", "variable limit true 7"],
  ]);
  expect(of("overrides")).toEqual(["Main.scala#Square.area -> Main.scala#Shape.area"]);
});
