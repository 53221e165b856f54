import { describe, expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

const ITEM = `
    //- Item.kt
    class Item {
      fun self() = this
      fun work() {}
    }
    class Decoy {
      fun work() {}
    }`;

/** A function body in which `work()` must be bound to `Item.work`, beside a namesake. */
const body = (parameters, statements) => `${ITEM}
    //- Main.kt
    fun main(${parameters}) {
      ${statements}
    }`;

describe("names", () =>
  testCalls({
    "imports, aliases and private functions": `
    //- a/One.kt
    package a.b
    fun one() {}
    fun two() {}
    private fun hidden() {}
    //- c/Two.kt
    package c
    fun two() {}
    //- Main.kt
    import a.b.*
    import c.two as other
    fun main() {
      one() // -> one
      two() // -> One.kt#two
      other() // -> Two.kt#two
      c.two() // -> Two.kt#two
      hidden()
    }`,
    "constructors, bases and companions": `
    //- Main.kt
    open class Base(a: Int, b: Int = size()) { // -> size
      constructor() : this(1)
      constructor(a: Int, b: Int, c: Int) : this() // -> Base.constructor
      open fun f(a: Int = 1) {}
      companion object {
        fun make() = Base() // -> Base Base.constructor
      }
      fun g() = make() // -> Base.Companion.make
    }
    fun size() = 1
    class Child : Base(1) { // -> Base
      override fun f(a: Int) {
        super.f() // -> Base.f
        super<Base>.f() // -> Base.f
        f() // -> Child.f
        Base.make().g() // -> Base.Companion.make Base.g
      }
      inner class Inner {
        fun f() = this@Child.f() // -> Child.f
      }
    }
    class Other : Base {
      constructor() : super() // -> Base.constructor
    }`,
    "objects, enums, delegates and aliases": `
    //- Main.kt
    interface Job {
      fun help() {}
    }
    fun job(): Job = Single
    object Single : Job
    class Wrapper : Job by job() // -> job
    typealias Task = Job
    enum class Mode(val job: Job) {
      FAST(job()) { // -> job
        fun go() = stop() // -> Mode.stop
      };
      fun stop() {}
    }
    fun main(task: Task) {
      task.help() // -> Job.help
      Single.help() // -> Job.help
      Mode.FAST.job.help() // -> Job.help
      val made = object : Job {
        fun own() = help() // -> Job.help
      }
    }`,
    "extensions go by their receiver, after members": `${ITEM}
    //- Main.kt
    fun Item.extra() = work() // -> Item.work
    fun Decoy.extra() = this.work() // -> Decoy.work
    fun Item.self() {}
    fun <T> T.same(): T = this
    val Decoy.item: Item get() = Item() // -> Item
    infix fun Item.with(other: Int) {}
    fun main(item: Item, decoy: Decoy) {
      item.extra() // -> extra
      decoy.extra() // -> extra~2
      item.self() // -> Item.self
      item.same().work() // -> same Item.work
      decoy.item.work() // -> Item.work
      item with 1 // -> with
    }`,
    "only a variable that holds a function hides one": `
    //- Main.kt
    fun size(vararg all: Int) {}
    fun size(text: String, a: Int, b: Int, c: Int = 0, d: Int) {}
    fun plain(size: Int) = size(1, 2) // -> size
    fun hiding(size: (() -> Unit)?) = size()
    fun local() {
      val size = { }
      size()
    }
    fun named() = listOf(::plain) // -> plain`,
    "operators call invoke and get": `${ITEM}
    //- Main.kt
    class Maker {
      operator fun invoke(): Item = TODO()
      operator fun get(index: Int): Item = TODO()
    }
    fun main(makers: List<Maker>, maker: Maker) {
      makers.first()().work() // -> Item.work
      maker[0].work() // -> Item.work Maker.get?
    }`,
    "properties are typed by getters, initialisers and lazy": `${ITEM}
    //- Main.kt
    class Holder(val given: Item, vararg val rest: Item, plain: Item) {
      val copy = plain
      val late by lazy { given }
      val computed get() = given
      var watched: Item = given
        set(value) { given.work() } // -> Item.work
      init { copy.work() } // -> Item.work
      fun run() {
        late.work() // -> Item.work
        computed.work() // -> Item.work
        rest[0].work() // -> Item.work
      }
    }`,
    "a trailing lambda goes to the last parameter, past defaults and type arguments": `${ITEM}
    //- Main.kt
    fun <T> visit(count: Int = 0, block: (Item) -> Unit): T = TODO()
    fun <T> make(size: Int): T = TODO()
    fun main(size: Int) {
      visit { it.work() } // -> visit Item.work
      val a = visit(1) { it.work() } // -> visit Item.work
      val b = visit<Item> { it.work() } // -> visit Item.work
      val c = size + make<Int>(size) // -> make
      val e = null ?: make<Item>(size)  // -> make
      e.work() // -> Item.work
      val d = size < make<Int>(1) // -> make
    }`,
    "an extension property is not called, and only a companion lends its members": `${ITEM}
    //- Main.kt
    val Item.size: Int get() = 1
    fun Item.size(a: Int) = size(1) // -> size~2
    fun help() {}
    class Outer {
      object Helper {
        fun help() {}
      }
      fun run() = help() // -> help
    }`,
    "a lambda takes its types from the callee": `${ITEM}
    //- Main.kt
    fun build(block: Item.() -> Unit) {}
    fun visit(count: Int, block: (index: Int, item: Item) -> Unit) {}
    fun <T> make(size: Int): T = TODO()
    fun <T : Item> bounded(a: T) = a.work() // -> Item.work
    fun main() {
      build { work() } // -> build Item.work
      visit(1) { _, item -> item.work() } // -> visit Item.work
      make<Item>(1).work() // -> make Item.work
      val made = make<Item>(size = 1) // -> make
      made.work() // -> Item.work
    }`,
  }));

testCalls({
  "syntax that the grammar needs rewritten": `
    //- Main.kt
    fun step(a: Int) = a
    fun empty() = 0
    class Walk
      @Inject
      constructor(val a: Int) {
        fun go() = step(if (a > 0) a else return empty()) // -> step empty
      }
    fun <T> main(c: Char, t: T & Any): Int {
      var open: Int
      for (i in 0..<2) open = step(i) // -> step
      synchronized(c) {
        if (true) {
        }
        open = step(1) // -> step
      }
      return when (c) {
        in '0'..'9' -> step(1) // -> step
        in 'a'..'f' -> step(2) // -> step
        'x', -> step(3) // -> step
        else -> 0
      }
    }`,
});

describe("receivers", () =>
  testCalls({
    nullable: body("a: Item?", "a?.self()!!.work() // -> Item.self Item.work"),
    elvis: body("a: Item?", "(a ?: return).work() // -> Item.work"),
    cast: body("a: Any", "(a as Item).work() // -> Item.work"),
    "smart cast": body("a: Any", "if (a is Item) a.work() // -> Item.work"),
    when: body("a: Any", "when (a) { is Item -> a.work() } // -> Item.work"),
    "when with a variable": body("a: Item", "when (val b = a) { else -> b.work() } // -> Item.work"),
    "when without a subject": body("a: Any", "when { a is Item -> a.work() } // -> Item.work"),
    "if as a value": body("a: Item", "val b = if (true) a else null\nb.work() // -> Item.work"),
    "try as a value": body("a: Item", "val b = try { a } finally { 1 }\nb.work() // -> Item.work"),
    catch: body("", "try { } catch (a: Item) { a.work() } // -> Item.work"),
    for: body("a: List<Item>", "for (b in a) b.work() // -> Item.work"),
    "for with an index": body("a: List<Item>", "for ((i, b) in a.withIndex()) b.work() // -> Item.work"),
    destructuring: body("a: Pair<Decoy, Item>", "val (b, c) = a\nc.work() // -> Item.work"),
    "anonymous function": body("", "val a = fun(b: Item) = b.work() // -> Item.work"),
    reference: body("", "val a = Item::work // -> Item.work\nval b = Item::class"),
    template: body("a: Item", `"\${a.work()}".work() // -> Item.work`),
    let: body("a: Decoy, b: Item", "a.let { it.work(); b }.work() // -> Decoy.work Item.work"),
    use: body("a: Item", "a.use { it.work() } // -> Item.work"),
    also: body("a: Item", "a.also { b -> b.self() }.work() // -> Item.self Item.work"),
    run: body("a: Item", "a.run { work() } // -> Item.work"),
    apply: body("a: Item", "a.apply { self() }.work() // -> Item.self Item.work"),
    with: body("a: Item", "with(a) { work() } // -> Item.work"),
    "a sum may be of any type": body("a: Item", "(a + a).work() // -> Item.work? Decoy.work?"),
    "a foreign receiver calls nothing": body("a: String", "a.work()\n1.work()\nval b = !true\nb.work()"),
  }));

const eachOf = (names, statement) =>
  body(
    "a: List<Item>",
    names
      .split(/\s+/)
      .map((name) => `${statement(name)} // -> Item.work`)
      .join("\n"),
  );

describe("the standard library", () =>
  testCalls({
    "gives an item": eachOf(
      `get getValue getOrNull getOrPut getOrElse first firstOrNull last lastOrNull single singleOrNull find next removeAt
      removeFirst removeLast poll peek minBy maxBy minByOrNull maxByOrNull await`,
      (name) => `a.${name}().work()`,
    ),
    "keeps the items": eachOf(
      `filter filterNot filterNotNull sorted sortedBy sortedWith distinct take drop reversed takeIf takeUnless toList
      toMutableList toSet asSequence iterator`,
      (name) => `a.${name}().first().work()`,
    ),
    "visits the items": eachOf(
      `forEach onEach map mapNotNull flatMap filter filterNot any all none count find first firstOrNull last lastOrNull
      sortedBy groupBy associateBy sumOf joinToString removeAll`,
      (name) => `a.${name} { it.work() }`,
    ),
    "maps the items": eachOf("map mapNotNull", (name) => `a.${name} { it }.first().work()`),
  }));

test("declarations have kinds, and a class may close on the line of its last member", async () => {
  const { symbols, of, syntaxErrors } = await linkFixture(`
    //- Main.kt
    annotation class Mark
    interface Shape { fun area(): Int }
    enum class Mode { ON }
    typealias Form = Shape
    private val limit = 1
    @Mark class Square(private val side: Int, plain: Int) : Shape { override fun area() = side }`);
  expect(syntaxErrors).toEqual([]);
  expect(symbols.map(({ name, kind, exported }) => `${kind} ${name}${exported ? "" : " (private)"}`)).toEqual([
    ...["class Mark", "interface Shape", "method area", "enum Mode", "field ON", "type Form"],
    ...["variable limit (private)", "class Square", "field side (private)", "method area"],
  ]);
  expect(of("inherits")).toEqual(["Main.kt#Square -> Main.kt#Shape"]);
  expect(of("overrides")).toEqual(["Main.kt#Square.area -> Main.kt#Shape.area"]);
  expect(of("references")).toContain("Main.kt#Square -> Main.kt#Mark");
});
