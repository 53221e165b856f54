import { describe, expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

/** Overloads of `f` with these parameters, in order, and a method that calls them. */
const overloads = (signatures, parameters, calls) => `
    //- Types.java
    interface Named {} class Pet implements Named {} class Dog extends Pet {} class Pack extends ArrayList<Dog> {}
    //- Main.java
    class Main { ${signatures.map((signature) => `void f(${signature}) {}`).join(" ")}
      void run(${parameters}) {
        ${calls}
    } }`;

describe("overloads with one count", () =>
  testCalls({
    literals: overloads(
      ["int a", "long a", "char a", "float a", "double a", "boolean a", "String a"],
      "",
      `f(0x1); // -> Main.f
      f(1L); // -> Main.f~2
      f('a'); // -> Main.f~3
      f(1f); // -> Main.f~4
      f(1.0); // -> Main.f~5
      f(true); // -> Main.f~6
      f(null); // -> Main.f~7`,
    ),
    "operators and the library's results": overloads(
      ["int a", "long a", "boolean a", "String a"],
      "char c, long l, String s, int[] all",
      `f(c + c); f(-1); f(s.length()); f(all.length); // -> Main.f
      f(l++ * 2); // -> Main.f~2
      f(c > 1); f(s.isEmpty()); f(s instanceof Object); // -> Main.f~3
      f(1 + s); f(s.trim()); // -> Main.f~4`,
    ),
    "widening comes before boxing, and boxing before spreading": overloads(
      ["long a", "Integer a", "Object a", "boolean... a"],
      "Integer boxed, boolean[] flags",
      `f(1); // -> Main.f
      f(boxed); // -> Main.f~2
      f(true); // -> Main.f~3
      f(flags); // -> Main.f~4`,
    ),
    "the narrowest type wins": overloads(
      ["Object a", "Named a", "Pet a", "CharSequence a", "List<Dog> a"],
      "Dog dog, Named named, Object any, Main main",
      `f(any); f(main); // -> Main.f
      f(named); // -> Main.f~2
      f(dog); f(true ? dog : new Pet()); // -> Main.f~3 Pet
      f("a"); // -> Main.f~4`,
    ),
    "arrays and lambdas": overloads(
      ["char[] a", "Pet[] a", "Pet a", "Runnable a"],
      "char letters[], Dog[] dogs",
      `f(letters); // -> Main.f
      f(dogs); // -> Main.f~2
      f(() -> {}); // -> Main.f~4`,
    ),
    "what cannot be told stays possible": overloads(
      ["List<Dog> a", "Set<Dog> a", "int a"],
      "Pack pack",
      "f(pack); // -> Main.f? Main.f~2?",
    ),
    "a type that is not known rules nothing out": overloads(
      ["int a", "String a"],
      "int i",
      `f(Lib.LIMIT); // -> Main.f? Main.f~2?
      f(i + Lib.LIMIT); // -> Main.f? Main.f~2?`,
    ),
    "a base that is not known may be any type": `
    //- Main.java
    class Odd<T> extends T {} class Pet {}
    class Main { void f(Pet a) {} void f(Main a) {} void run(Odd odd) { f(odd); } } // -> Main.f? Main.f~2?
    //- Loose.scala
    object Loose { def f(a: Pet with Main): Unit = (); def f(a: Int): Unit = f("a") } // -> Loose.f`,
    "arrays of two types are two overloads": `
    //- Base.java
    class Base { void f(int[] a) {} void f(String a) {} }
    class Child extends Base { void f(char[] a) {} void run(int[] a) { f(a); } } // -> Base.f
    //- Main.kt
    fun main(base: Base, a: IntArray) = base.f(a) // -> Base.f`,
    "Kotlin's and Scala's literals": `
    //- Pen.java
    class Pen { static void f(char a) {} static void f(long a) {} static void f(boolean a) {} static void f(String a) {} }
    //- Main.kt
    fun main(a: Int) {
      Pen.f('a') // -> Pen.f
      Pen.f(1L) // -> Pen.f~2
      Pen.f(a > 1) // -> Pen.f~3
      val range = 1..2
      range.f()
    }
    //- Main.scala
    def run(): Unit = {
      Pen.f('a') // -> Pen.f
      Pen.f(true) // -> Pen.f~3
      Pen.f(null) // -> Pen.f~4
    }`,
    "an inherited overload is weighed with a class's own": `
    //- Main.java
    class Base<T> { void f(int a) {} void f(Object a) {} void g(T a) {} private void h(int a) {} }
    class Child extends Base<String> { void f(String a) { super.f(a); } void g(String a) {} void h(long a) {} } // -> Base.f~2
    class Names extends ArrayList<String> { void add(int count) {} }
    class Main { void run(Child child, Names names) {
      child.f(1); // -> Base.f
      child.f("a"); // -> Child.f
      child.g("a"); // -> Child.g
      child.h(1); // -> Child.h
      names.add("a");
      child.f(Lib.make(child)); // -> Child.f? Base.f? Base.f~2?
    } }`,
    constructors: `
    //- Main.java
    class Pen { Pen(int a) {} Pen(String a) { this(1); } } // -> Pen.Pen
    class Quill extends Pen { Quill() { super("a"); } } // -> Pen.Pen~2
    enum Ink { RED("a"); Ink(int a) {} Ink(String a) {} } // -> Ink.Ink~2
    class Main { void run() {
      new Pen("a"); // -> Pen Pen.Pen~2
      Supplier<Quill> make = Quill::new; // -> Quill Quill.Quill
    } }`,
    "in Kotlin and Scala": `
    //- Pen.kt
    class Pen(a: Int) {
      constructor(a: String) : this(1)
    }
    fun write(a: Int, b: String) {}
    fun write(a: String, b: Int) {}
    fun main() {
      write(1, "a") // -> write
      write(b = 1, a = "a") // -> write? write~2?
      Pen(1) // -> Pen
    }
    //- Ink.scala
    object Ink { def mix(a: Int): Unit = (); def mix(a: String): Unit = mix(1) } // -> Ink.mix`,
  }));

test("a method overrides only the namesake with its parameters", async () => {
  const { of } = await linkFixture(`
    //- Base.java
    class Base<T> { void f(int a) {} void f(T a) {} void g(int a) {} private void h() {} }
    //- Child.kt
    class Child : Base<String>() {
      override fun f(a: String) {}
      fun g(a: String) {}
      override fun g(a: Int) {}
      fun h() {}
    }`);
  expect(of("overrides")).toEqual(["Child.kt#Child.f -> Base.java#Base.f~2", "Child.kt#Child.g~2 -> Base.java#Base.g"]);
});

const ENGINE = `
    //- Engine.java
    class Engine { void idle() {} } class Worker { void idle() {} }`;

describe("across languages", () =>
  testCalls({
    "Kotlin and Scala call Java, and Kotlin reads getters as properties": `${ENGINE}
    //- Van.java
    class Van { Van(int a) {} Engine getEngine() {} boolean isFull() {} }
    //- Driver.kt
    fun park(van: Van) {
      van.engine.idle() // -> Van.getEngine Engine.idle
      Van(1).isFull // -> Van Van.Van Van.isFull
      van.engine()
    }
    //- Tour.scala
    def tour(van: Van): Unit = van.getEngine.idle() // -> Van.getEngine Engine.idle`,
    "Java calls Kotlin's properties, objects and top-level functions, and Scala's objects": `${ENGINE}
    //- van.kt
    class Van(var engine: Engine) {
      companion object {
        fun make() {}
      }
    }
    object Depot {
      fun open() {}
    }
    fun Van.wash() {}
    //- Named.kt
    @file:JvmName("Tools")
    fun repair() {}
    //- Road.scala
    object Road { def pave(): Unit = () }
    //- Driver.java
    class Driver { void park(Van van) {
      van.getEngine().idle(); // -> Van.engine Engine.idle
      Van.Companion.make(); // -> Van.Companion.make
      Depot.INSTANCE.open(); // -> Depot.open
      VanKt.wash(van); // -> wash
      Tools.repair(); // -> repair
      Road.pave(); // -> Road.pave
      van.getEngine.idle();
    } }`,
  }));

describe("calls that no one writes out", () =>
  testCalls({
    "Lombok's methods go to their fields": `${ENGINE}
    //- Van.java
    import lombok.*;
    @Data @Builder class Van { Engine engine; boolean isFull; @With Engine spare; Engine getSpare() {} }
    class Cart { @Getter Engine engine; Engine other; }
    //- Driver.java
    class Driver { void park(Van van, Cart cart) {
      van.getEngine().idle(); // -> Van.engine Engine.idle
      van.isFull(); // -> Van.isFull
      van.setFull(true); // -> Van.isFull
      van.withSpare(null).getSpare(); // -> Van.spare Van.getSpare
      Van.builder().engine(null).build().getSpare(); // -> Van.engine Van.getSpare
      cart.getEngine(); // -> Cart.engine
      cart.getOther();
    } }`,
    "an injected place possibly calls each bean of its type": `
    //- Printer.java
    interface Printer {}
    @Service class Laser implements Printer {}
    class Plain implements Printer {}
    class Setup { @Bean Printer inkjet() {} }
    //- Office.java
    class Office {
      @Autowired List<Printer> all; // -> Laser? Setup.inkjet?
      Printer unmarked;
      @Inject void use(Laser laser) {} // -> Laser?
    }
    @Controller class Desk {
      Desk(Laser laser) {} // -> Laser?
    }
    //- Shop.kt
    @Component class Shop(val laser: Laser) // -> Laser?
    class Stall {
      @Autowired lateinit var laser: Laser // -> Laser?
      @Inject fun take(other: Laser) {} // -> Laser?
    }`,
    "Kotlin calls invoke on variables, objects and companions": `
    //- Main.kt
    class Load {
      operator fun invoke() {}
      companion object {
        operator fun invoke(a: Int, b: Int) {}
      }
    }
    fun interface Job {
      fun go()
      companion object {
        operator fun invoke(block: () -> Unit) = Job { block() } // -> Job
      }
    }
    data object Single {
      operator fun invoke() {}
    }
    class Table(val load: Load) {
      fun seat(other: Table, job: Job) {
        load() // -> Load.invoke
        other.load() // -> Load.invoke
        Single() // -> Single.invoke
        Load(1, 2) // -> Load.Companion.invoke
        Load() // -> Load
        job.go() // -> Job.go
      }
    }`,
    "Scala's export forwards members": `
    //- Main.scala
    class Stove { def heat(): Int = 1 }
    object Boiler { def ignite(): Int = 1 }
    object Panel:
      val stove: Stove = ???
      export Boiler.ignite
      export stove.*
    def morning(): Int = Panel.ignite() + Panel.heat() // -> Boiler.ignite Stove.heat`,
  }));

const SIGNALS = `
    //- east/src/Signal.java
    class Signal { static void clear() {} }
    //- lines/far-west/src/Signal.java
    class Signal { static void clear() {} }`;
const train = (targets) => `
    //- train/src/Train.java
    class Train { void leave() { Signal.clear(); } } // -> ${targets}`;
const WEST = "far-west/src/Signal.java#Signal.clear";
const gradle = (dependency) => `${SIGNALS}
    //- east/build.gradle
    //- lines/far-west/build.gradle
    //- train/build.gradle.kts
    // implementation(project(":east"))
    dependencies { ${dependency} }`;
const pom = (folder, id, dependency = "junit") => `
    //- ${folder}/pom.xml
    <project><parent><artifactId>all</artifactId></parent><artifactId>${id}</artifactId>
    <dependencies><dependency><groupId>g</groupId><artifactId>${dependency}</artifactId></dependency></dependencies></project>`;

describe("a build's dependencies choose among namesakes", () =>
  testCalls({
    Gradle: gradle('implementation(project(":lines:far-west"))') + train(WEST),
    "Gradle's accessors": gradle("implementation(projects.lines.farWest)") + train(WEST),
    "Maven, through another module":
      SIGNALS +
      pom("east", "e") +
      pom("lines/far-west", "w") +
      pom("hub", "h", "w") +
      pom("train", "t", "h") +
      train(WEST),
    "without one, even the nearest is only possible": `${gradle("")}
    //- lines/tram/build.gradle
    //- lines/tram/Tram.java
    class Tram { void leave() { Signal.clear(); } } // -> east/src/Signal.java#Signal.clear? ${WEST}?`,
  }));

test("a new declaration, member or body relinks only the files that looked for it", async () => {
  const cart = (members = "", body = "", others = "") =>
    `package shop;\npublic class Cart { ${members} public void add(int a) { ${body} } }\n${others}`;
  const { relinkedBy } = await linkFixture({
    "shop/Cart.java": cart(),
    "app/Adds.java": "package app; import shop.Cart; class Adds { void run(Cart cart) { cart.add(1); } }",
    "app/Clears.java": "package app; import shop.Cart; class Clears { void run(Cart cart) { cart.clear(); } }",
  });
  const after = (text) => relinkedBy({ "shop/Cart.java": text });
  expect(await after(`// moved\n${cart("<T> void other() {}", "int b = a;", "class Other {}")}`)).toEqual([]);
  expect(await relinkedBy({ "shop/Bag.java": "package shop; class Bag {}" })).toEqual([]);
  expect(await after(cart("void clear() {}"))).toEqual(["app/Clears.java"]);
  expect(await after(cart("void add(String a) {}"))).toEqual(["app/Adds.java"]);
});
