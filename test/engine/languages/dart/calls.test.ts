import { expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

const TOOLS = `
    //- tools.dart
    class Pump { void go() {} Pump get next => this; }
    class Fan { void go() {} }
    //- use.dart
    import 'tools.dart';`;
const FRUIT = `
    //- pubspec.yaml
    name: orchard
    //- lib/apples.dart
    int weigh() => 1; int peel() => 1;
    //- lib/pears.dart
    int weigh() => 2; int peel() => 2;`;

testCalls({
  "imports: by package, relative, prefixed, shown and hidden": `${FRUIT}
    //- bin/a.dart
    import 'package:other/apples.dart';
    import 'package:orchard/pears.dart' hide peel;
    import '../lib/apples.dart' as apples;
    a() => weigh(); // -> pears.dart#weigh
    b() => peel();
    c() => apples.peel(); // -> apples.dart#peel
    //- bin/b.dart
    import '../lib/apples.dart' show peel;
    import '../lib/pears.dart' if (dart.library.io) '../lib/apples.dart';
    a() => weigh(); // -> pears.dart#weigh apples.dart#weigh?`,
  "exports pass names on, even in a circle, and imports do not": `${FRUIT}
    //- lib/all.dart
    import 'pears.dart';
    export 'apples.dart' show weigh;
    export 'ring.dart' hide other;
    //- lib/ring.dart
    export 'all.dart' hide other;
    //- bin/a.dart
    import 'package:orchard/all.dart';
    a() => weigh(); // -> apples.dart#weigh
    b() => peel();`,
  "parts share their library's names and imports": `${FRUIT}
    //- lib/shop.dart
    library shop.main;
    import 'apples.dart';
    part 'till.dart';
    part 'door.dart';
    _open() => sell(); // -> sell
    //- lib/till.dart
    part of 'shop.dart';
    sell() => weigh() + _open(); // -> apples.dart#weigh _open
    //- lib/door.dart
    part of shop.main;
    greet() => sell(); // -> sell
    //- bin/a.dart
    import 'package:orchard/shop.dart';
    a() => greet(); // -> greet`,
  "constructors: unnamed, named, factory, redirecting and super": `
    //- a.dart
    class Base { Base(); Base.named(); void go() {} }
    class Kid extends Base {
      Kid() : super.named(); // -> Base.named
      Kid.plain() : super(); // -> Base.Base
      Kid.other() : this(); // -> Kid.Kid
      factory Kid.made() = Kid.plain; // -> Kid.plain
      void go() { super.go(); } // -> Base.go
    }
    a() => Kid().go(); // -> Kid Kid.Kid Kid.go
    b() => Kid.made().go(); // -> Kid.made Kid.go
    c() => new Kid.plain().go(); // -> Kid.plain Kid.go
    @Base() d() => 1; // -> Base Base.Base`,
  "a method needs no return type": `
    //- a.dart
    class A { check() {} run() { check(); } } // -> A.check`,
  "the last mixin wins": `
    //- a.dart
    class Base { void go() {} void stop() {} } mixin A { void go() {} } mixin B on Base { void go() { stop(); } } // -> Base.stop
    class C extends Base with A, B { void run() { go(); } } // -> B.go
    class D = Base with A;
    f(D d) => d.go(); // -> A.go`,
  "fields, getters, top-level variables and enums": `${TOOLS}
    final top = Fan(); // -> Fan
    late Pump later;
    enum E { one; void go() {} }
    class Use { final Pump pump; Fan a, b;
      Use(this.pump) : a = pump.go(); // -> Pump.go
      set fan(Fan value) {}
      Fan get fan => a;
      Pump operator [](int at) => pump;
      void run() {
        pump.next?.next!.go(); // -> Pump.go
        this.b.go(); // -> Fan.go
        fan.go(); // -> Fan.go
        this[0].go(); // -> Pump.go Use.[]?
        top.go(); // -> Fan.go
        later.go(); // -> Pump.go
        E.one.go(); // -> E.go
      } }`,
  "locals and expressions": `${TOOLS}
    run(Pump pump, Future<Fan> soon, dynamic any, {Fan? named}) async {
      var a = pump, b = named; b.go(); // -> Fan.go
      pump..next..go(); // -> Pump.go
      (await soon).go(); // -> Fan.go
      (any as Fan).go(); // -> Fan.go
      (null ?? pump).go(); // -> Pump.go
      (any ? pump : null).go(); // -> Pump.go
      <Fan>[][0].go(); // -> Fan.go
      [pump].first.go(); // -> Pump.go
      '\${pump.go()}'; // -> Pump.go
      try {} on Fan catch (e) { e.go(); } // -> Fan.go
      switch (any) { case Fan f: f.go(); } // -> Fan.go
      void local() {} local(); // -> run.local
      var (pump, c) = any; pump.go(); // -> Pump.go? Fan.go?
    }`,
  "a library's class makes none of the project's": `${TOOLS}
    a() => Buffer().go();
    b() => new Buffer().go();`,
  "what the grammar lacks": `
    //- a.dart
    library;
    extension type Id(int value) { void go() {} }
    abstract class A {
      abstract Id id;
      void run() {
        outer:
        while (true) { id.go(); } // -> Id.go
      } }`,
  "type tests promote": `${TOOLS}
    run(a, b) {
      if (a is Pump && b) a.go(); // -> Pump.go
      a.go(); // -> Pump.go? Fan.go?
      (a is Pump) ? a.go() : 0; // -> Pump.go
      a is! Pump || a.go(); // -> Pump.go
      a is Fan && a.go(); // -> Fan.go
      if (b is! Fan) return;
      b.go(); // -> Fan.go
    }`,
  "generics, collections and callbacks": `${TOOLS}
    typedef Visit = void Function(Fan fan);
    typedef void Old(Pump pump);
    class Box<T> { T take() => throw 1; void call() {} }
    each(Visit visit, Old old, void inline(Fan fan)) {}
    run<U extends Fan>(Box<Pump> box, U fan, List<Pump> all, Map<String, Fan> fans) {
      box.take().go(); // -> Box.take Pump.go
      box(); // -> Box.call
      fan.go(); // -> Fan.go
      for (final one in all) one.go(); // -> Pump.go
      all.where((it) => true).toList().forEach((it) => it.go()); // -> Pump.go
      fans['a'].go(); // -> Fan.go
      each((it) => it.go(), // -> each Fan.go
        (it) => it.go(), // -> Pump.go
        (it) { it.go(); }); // -> Fan.go
    }`,
  "extensions apply to their type, where they are imported": `${TOOLS}
    extension Cooling on Pump { Fan cool() { go(); } void twice() { cool(); } } // -> Pump.go Cooling.cool
    extension on Fan { void cool() {} }
    a(Fan fan) => fan.cool(); // -> use.dart#cool
    //- far.dart
    import 'tools.dart';
    import 'use.dart' show Cooling;
    b(Pump pump) => pump.cool().go(); // -> Cooling.cool Fan.go`,
});

test("symbols, inheritance and broken imports", async () => {
  const { of, symbols, brokenImports } = await linkFixture(`
    //- a.dart
    import 'dart:io';
    import 'gone.dart';
    part 'a.g.dart';
    abstract class I { void go(); }
    class A implements I { int _size; int get size => 1; set size(int it) {} void go() {} }`);
  expect(symbols.map(({ name, kind, exported }) => `${exported ? "+" : "-"}${kind} ${name}`)).toEqual([
    "+class I",
    "+method go",
    "+class A",
    "-field _size",
    "+field size",
    "+method go",
  ]);
  expect(of("inherits")).toEqual(["a.dart#A -> a.dart#I"]);
  expect(of("overrides")).toEqual(["a.dart#A.go -> a.dart#I.go"]);
  expect(brokenImports).toEqual(["a.dart:2: Cannot find gone.dart"]);
});

test("initialisers, field parameters and shown names are references", async () => {
  const { of } = await linkFixture(`
    //- a.dart
    const k = 1;
    class A { int a, b; A(this.a) : b = k; }
    //- b.dart
    import 'a.dart' show k;`);
  expect(of("references").map((row) => row.replace(/\S+#/g, ""))).toEqual([
    "A.A -> A.a",
    "A.A -> A.b",
    "A.A -> k",
    "b.dart -> k",
  ]);
});

testCalls({
  "loops, patterns, defaults, cascades and types that say little": `${TOOLS}
    int size() => 1;
    run(Pump pump, Fan fan, Object any, [int count = size()]) { // -> size
      for (var at = 0; at < size(); at++) {} // -> size
      for (var (pump, _) in any) pump.go(); // -> Pump.go? Fan.go?
      var (Fan typed, _) = any; typed.go(); // -> Fan.go
      (pump..next = size()).go(); // -> size Pump.go
      any.go(); // -> Pump.go? Fan.go?
      if (fan == pump) fan.go(); // -> Fan.go
      'text'.go();
    }`,
});

test("a local is no symbol, and an initialiser names the field and not the parameter", async () => {
  const { symbols, of } = await linkFixture(`
    //- a.dart
    class A { int a; A(int a) : a = 1 { var b = 1; } }`);
  expect(symbols.map(({ name }) => name)).toEqual(["A", "a", "A"]);
  expect(of("references")).toEqual(["a.dart#A.A -> a.dart#A.a"]);
});

testCalls({
  "an inherited body comes before an interface that declares the method again": `
    //- a.dart
    abstract class Base { void go() {} void stop(); }
    abstract class Face implements Base { void go(); void stop(); }
    abstract class Both extends Base implements Face {
      run() { go(); } // -> Base.go
    }
    run(Both both, Face face) {
      both.go(); // -> Base.go
      both.stop(); // -> Face.stop
      face.go(); // -> Face.go
    }`,
});
