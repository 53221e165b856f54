import { expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

const TOOLS = `
    //- Tools.swift
    class Pump { func go() {} }
    class Fan { func go() {} }
    //- Use.swift`;

testCalls({
  "labels choose among overloads, in any file and superclass": `
    //- A.swift
    class Base { func move(by a: Int) {} }
    class A: Base {
      func move(to a: Int, fast: Bool = true) {}
      func move(_ all: Int...) {}
      func move(from a: Int = 1, then: () -> Void) {}
    }
    //- B.swift
    extension A { func move(into a: Int) {} }
    func run(a: A) {
      a.move(to: 1) // -> A.move
      a.move(to: 1, fast: false) // -> A.move
      a.move(1, 2) // -> A.move~2
      a.move(from: 1) { } // -> A.move~3
      a.move(by: 1) // -> Base.move
      a.move(into: 1) // -> B.swift#A.move
      a.move(away: 1)
    }`,
  initialisers: `
    //- A.swift
    class Base<T> { init(a: Int) {} }
    class A: Base<Int> {
      init(b: Int) { super.init(a: b) } // -> Base.init
      convenience init() { self.init(b: 1) } // -> A.init
      static func make() -> Self { Self(b: 1) } // -> A.init
      func go() {}
    }
    A(b: 1).go() // -> A A.init A.go
    let b = Base<Int>(a: 1) // -> Base.init
    let c: A = .init() // -> A.init~2
    func d() -> A { return .make() } // -> A.make`,
  "a protocol's requirement, and its default for a type that conforms": `
    //- A.swift
    protocol Brewing { func boil() }
    extension Brewing {
      func boil() {}
      func pour() { boil() } // -> Brewing.boil
    }
    struct Pot {}
    extension Pot: Brewing {}
    func run<T>(pot: Pot, any: any Brewing, one: T) where T: Brewing {
      pot.pour() // -> Brewing.pour
      any.boil() // -> Brewing.boil
      one.pour() // -> Brewing.pour
    }`,
  "what the grammar lacks": `
    //- A.swift
    func count() -> Int { 1 }
    let a = any as? Int ?? count() // -> count
    let b = [~count()] // -> count`,
  "private stays in its file": `
    //- A.swift
    private func a() {}
    struct S {}
    fileprivate extension S { func b() {} }
    //- B.swift
    func run(s: S) { a(); s.b() }`,
  "a target's own names come first, then those it imports": `
    //- Sources/One/A.swift
    struct Clock { static func tick() {} }
    //- Sources/Two/A.swift
    struct Clock { static func tick() {} }
    //- Sources/Two/B.swift
    import One
    Clock.tick() // -> Two/A.swift#Clock.tick
    //- Tests/OneTests/T.swift
    @testable import One
    Clock.tick() // -> One/A.swift#Clock.tick`,
  "properties, subscripts, aliases and nested types": `${TOOLS}
    typealias Tool = Fan
    struct Use {
      struct Inner { static let shared = Pump() } // -> Pump
      var a: Pump?, b: Tool
      var c: Fan { b }
      var d: Pump { didSet { oldValue.go() } } // -> Pump.go
      subscript(at: Int) -> Fan { b }
      func callAsFunction() {}
      func run(other: Use) {
        a?.go() // -> Pump.go
        self.b.go() // -> Fan.go
        c.go() // -> Fan.go
        other[0].go() // -> Fan.go
        Use.Inner.shared.go() // -> Pump.go
        other() // -> Use.callAsFunction
      }
    }`,
  "bindings and patterns": `${TOOLS}
    func run(pump: Pump?, any: Any, all: [Pump], fans: [String: Fan], pair: (Pump, Fan)) {
      guard let a = pump, let pump else { return }
      a.go() // -> Pump.go
      if let b = any as? Fan { b.go() } // -> Fan.go
      if let c: Fan = any { c.go() } // -> Fan.go
      for one in all { one.go() } // -> Pump.go
      for (_, fan) in fans { fan.go() } // -> Fan.go
      let (_, d) = pair
      d.go() // -> Fan.go
      pair.0.go() // -> Pump.go
      switch any {
        case let e as Fan: e.go() // -> Fan.go
        case .some(let pump): pump.go() // -> Pump.go? Fan.go?
      }
      do {} catch let f as Pump { f.go() } // -> Pump.go
    }`,
  "operators do not swallow their operands": `${TOOLS}
    func count() -> Int { 1 }
    func run(pump: Pump, fan: Fan?) async {
      let a = 1 + pump.go() // -> Pump.go
      let b = !pump.go() // -> Pump.go
      let c = 1 + count() // -> count
      try await fan!.go() // -> Fan.go
      let d = fan ?? nil
      d.go() // -> Fan.go
      print("\\(pump.go())") // -> Pump.go
    }`,
  "closures take their types from the callee": `${TOOLS}
    func every(size: Int = 1, _ visit: (Fan) -> Void) {}
    func run(all: [Pump], fan: Fan) {
      every { $0.go() } // -> every Fan.go
      every(size: 2) { it in it.go() } // -> every Fan.go
      all.filter { _ in true }.forEach { $0.go() } // -> Pump.go
      all.first?.go() // -> Pump.go
      other { (it: Pump) in it.go() } // -> Pump.go
      other { [kept = fan] in kept.go() } // -> Fan.go
    }`,
  "an argument's type is its parameter's, and a library's type makes none of the project's": `${TOOLS}
    struct Speed { static func go() -> Speed {} }
    func set(to speed: Speed) {}
    set(to: .go()) // -> set Speed.go
    other(to: .go())
    Decoder().go()
    [Fan]()[0].go() // -> Fan.go
    Array(any).first.go() // -> Pump.go? Fan.go? Speed.go?`,
  "an extension of a library's type": `
    //- A.swift
    extension String { func shout() {} }
    protocol Loud {}
    extension Loud { func yell() {} }
    extension Int: Loud {}
    func run(text: String, count: Int) {
      text.shout() // -> String.shout
      "a".shout() // -> String.shout
      count.shout()
      count.yell() // -> Loud.yell
    }`,
});

test("symbols and inheritance", async () => {
  const { of, symbols } = await linkFixture(`
    //- A.swift
    protocol P { func go(to a: Int) }
    class A: P {
      func go(to a: Int) {}
      private func go(by a: Int) {}
      static func == (a: A, b: A) -> Bool { true }
    }
    enum E { case one, two }
    //- B.swift
    extension P { func go(to a: Int) {} }
    class B: A { override func go(to a: Int) {} }`);
  expect(symbols.slice(0, 9).map(({ name, kind, exported }) => `${exported ? "+" : "-"}${kind} ${name}`)).toEqual([
    "+interface P",
    "+method go",
    "+class A",
    "+method go",
    "-method go",
    "+method ==",
    "+enum E",
    "+field one",
    "+field two",
  ]);
  expect(of("inherits")).toEqual(["A.swift#A -> A.swift#P", "B.swift#B -> A.swift#A"]);
  expect(of("overrides").map((row) => row.replaceAll(".swift", ""))).toEqual([
    "A#A.go -> A#P.go",
    "B#B.go -> A#A.go",
    "B#B.go -> A#P.go",
    "B#P.go -> A#P.go",
  ]);
});

test("patterns, key paths and enum payloads are references", async () => {
  const { of } = await linkFixture(`
    //- A.swift
    struct Load {}
    let limit = 1
    enum E { case one(Load), two }
    func run(e: E) { switch e { case .one: break; case E.two: break; case limit: break } }
    let path = \\Load.self`);
  expect(of("references").map((row) => row.replace(/\S+#/g, ""))).toEqual([
    "E.one -> Load",
    "path -> Load",
    "run -> E",
    "run -> E.one",
    "run -> E.two",
    "run -> limit",
  ]);
});

testCalls({
  "tuples, conditions and types that say little": `${TOOLS}
    protocol P { func run() }
    protocol Q {}
    func count() -> Int { 1 }
    func use(pump: Pump, any: Any, both: P & Q, error: Fan) {
      let a = -count() // -> count
      (pump).go() // -> Pump.go
      pump.self.go() // -> Pump.go
      (true ? pump : pump).go() // -> Pump.go
      any.go() // -> Pump.go? Fan.go?
      both.run() // -> P.run
      if case .some(let pump) = any { pump.go() } // -> Pump.go? Fan.go?
      if count() > 1 { pump.go() } // -> count Pump.go
      if true { let error = pump } else { error.go() } // -> Fan.go
      do {} catch { error.go() } // -> Pump.go? Fan.go?
    }`,
  "overloads with the same labels are each possible, wherever they stand": `
    //- near/A.swift
    func go(a: Int) {}
    //- far/B.swift
    func go(a: String) {}
    //- near/C.swift
    go(a: any) // -> A.swift#go? B.swift#go?`,
});

testCalls({
  "calls that differ only in their labels, within one type": `
    //- A.swift
    struct A {
      func drop(at a: Int) {}
      func drop(all a: Int) {}
      func run() {
        drop(at: 1) // -> A.drop
        drop(all: 1) // -> A.drop~2
      }
    }`,
  "an extension of a library's protocol or class reaches what conforms or inherits": `
    //- A.swift
    extension Sequence { func tally() {} }
    extension Collection { func tally() {} }
    extension StringProtocol { func shout() {} }
    extension Dictionary { func flip() {} }
    extension View { func fade() {} }
    struct Row: Sequence {}
    class Panel: View {
      func run() { fade() } // -> View.fade
    }
    func run(text: String, all: [Int], map: [Int: Int], row: Row, button: Button) {
      text.shout() // -> StringProtocol.shout
      all.tally() // -> Collection.tally
      row.tally() // -> Sequence.tally
      map.flip() // -> Dictionary.flip
      button.fade() // -> View.fade?
      button.flip()
      text.lowercased().shout() // -> StringProtocol.shout?
    }`,
  "metatypes, and what an extension's where clause says": `${TOOLS}
    protocol Maker { static func make() -> Pump }
    protocol Plain {}
    struct Box<Value> { let value: Value }
    extension Array where Element == Fan {
      func run() { for fan in self { fan.go() } } // -> Fan.go
    }
    extension Box where Value: Maker {
      func run() { Value.make() } // -> Maker.make
    }
    extension Plain where Self: Pump {
      func run() { go() } // -> Pump.go
    }
    func use(kind: Maker.Type, one: Maker) {
      kind.make().go() // -> Maker.make Pump.go
      type(of: one).make() // -> Maker.make
    }`,
  "the expected type passes into closures, arrays, branches and chains": `
    //- A.swift
    struct Speed { static func low() -> Speed {}; func half() -> Speed {} }
    struct Sound { static func low() -> Sound {} }
    func set(all: [Speed]) {}
    func later(_ make: () -> Speed) {}
    func run(old: Speed?) {
      set(all: [.low()]) // -> set Speed.low
      later { .low() } // -> later Speed.low
      later { return .low() } // -> later Speed.low
      let a: Speed = .low().half() // -> Speed.low Speed.half
      let b = old ?? .low() // -> Speed.low
    }`,
  "an argument's type rules out overloads, and a literal's does not": `${TOOLS}
    class Jet: Pump {}
    func fix(_ a: Pump) {}
    func fix(_ a: Fan) {}
    func fix(_ a: String) {}
    struct Shelf: Sequence { func first(matching a: Fan) {} }
    func run(jet: Jet, fan: Fan?, text: String, shelf: Shelf) {
      fix(jet) // -> fix
      fix(fan!) // -> fix~2
      fix(text) // -> fix~3
      fix("a") // -> fix? fix~2? fix~3?
      shelf.first { _ in true }
    }`,
  "a slice may be taken for what it came from, and so rules nothing out": `${TOOLS}
    func read(_ a: String) {}
    func read(_ a: Substring) {}
    func fix(_ a: Fan) {}
    func fix(_ a: ArraySlice<Fan>) {}
    func run(text: String, all: [Fan], some: Range<Int>) {
      read(text.dropFirst()) // -> read? read~2?
      fix(all[some]) // -> fix? fix~2?
    }`,
});
