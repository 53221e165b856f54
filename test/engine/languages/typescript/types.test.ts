// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { describe } from "vitest";
import { testReceivers } from "./receivers.ts";

describe("expressions", () => {
  testReceivers({
    "a declared type, a constructor and an unknown": "a.run(/*A*/); new B().run(/*B*/); any.run(/*open*/);",
    "a union is one of its parts":
      "ab.run(/*A? B?*/); declare const x: A | null | undefined; x?.run(/*A*/); x!.run(/*A*/);",
    "casts decide, satisfies and const do not":
      "(any as A).run(/*A*/); (<B>any).run(/*B*/); (a satisfies B).run(/*A*/); ([a] as const)[0].run(/*A*/);",
    "a cast callee, and a sequence": "(any as () => B)().run(/*B*/); (b, a).run(/*A*/);",
    "conditions and logic":
      "(any ? a : b).run(/*A? B?*/); (a && b).run(/*B*/); (a ?? b).run(/*A? B?*/); (any ? a : null).run(/*A*/); (any ? a : void 0).run(/*A*/); (any ? a : undefined).run(/*A*/);",
    "primitives have none of our members":
      '"x".run(/*none*/); `x${a}`.run(/*none*/); (a + b).run(/*none*/); (-a).run(/*none*/); /x/.run(/*none*/); import.meta.run(/*none*/);',
    "a string key": 'const o = { k: a }; o["k"].run(/*A*/); declare const key: "k"; o[key].run(/*A*/);',
    "an unknown key of a table":
      "const o = { k: a, j: b }; o[any].run(/*A? B?*/); const open = { k: a, ...any }; open[any].run(/*open*/);",
    "a symbol as key":
      "const K = Symbol(); const o = { [K]: a, j: b }; o[K].run(/*A*/); function f(K) { o[K].run(/*A? B?*/); }",
    "tuples and arrays":
      "[a, b][1].run(/*B*/); [a, b][any].run(/*A? B?*/); [a, a, a, a, a, a, a, a, a][0].run(/*A*/); [...[b]][3].run(/*B*/); [a, b].pop().run(/*A? B?*/);",
    "the last spread wins, and an own member over it":
      "({ ...{ k: a }, ...{ k: b } }).k.run(/*B*/); ({ ...{ k: b }, k: a }).k.run(/*A*/); ({ a }).a.run(/*A*/);",
    await:
      "async function f() { return a; } (await f()).run(/*A*/); (await b).run(/*B*/); f().run(/*none*/); declare const p: Promise<Promise<B>>; (await p).run(/*B*/);",
    "an assignment is its value": "let x: B; (any.k = a).run(/*A*/); x = any; x.run(/*B*/);",
    "an untyped variable is what is assigned to it":
      "let x; x = a; x.run(/*A*/); let y = null; y = b; y.run(/*B*/); let z; ({ k: z } = { k: a }); z.run(/*A*/); let w; for (w of [b]) w.run(/*B*/);",
    destructuring:
      "const { k, j: [first, ...others], ...rest } = { k: a, j: [b, b], i: a }; k.run(/*A*/); first.run(/*B*/); others[0].run(/*B*/); rest.i.run(/*A*/);",
    "a default types only what has no type":
      "function f(x = a, y: any = a, { z = b } = any) { x.run(/*A*/); y.run(/*open*/); z.run(/*B*/); }",
    loops:
      "for (const x of [a]) x.run(/*A*/); for (const k in [a]) k.run(/*none*/); declare const ps: Promise<B>[]; for await (const x of ps) x.run(/*B*/); for (const c of 'ab') c.run(/*none*/);",
    "a caught error": "try {} catch (a) { a.run(/*open*/); } try {} catch (e: B) { e.run(/*B*/); }",
    "a tagged template passes its values": "declare function tag<T>(s: any, x: T): T; tag`${a}`.run(/*A*/);",
    "an instantiation": "declare function f<T>(): A; const g = f<B>; g().run(/*A*/);",
    "a cycle is unknown": "const x = y, y = x; x.run(/*open*/); function f() { return f(); } f().run(/*open*/);",
    "a long chain is followed to its end": `const v0 = a; ${Array.from(
      { length: 600 },
      (_, n) => `const v${n + 1} = v${n} ?? null;`,
    )
      .reverse()
      .join(" ")} v600.run(/*A*/);`,
  });
});

describe("functions and classes", () => {
  testReceivers({
    "declared and inferred results":
      "function f(): A { return any; } function g() { if (any) return b; return null; } f().run(/*A*/); g().run(/*B*/); (() => a)().run(/*A*/);",
    "a generator's result is not what it returns":
      "function* g() { return a; } g().run(/*open*/); function* h(): Generator<B> {} for (const x of h()) x.run(/*B*/);",
    "this and super":
      "class C extends A { run() { super.run(/*A*/); this.run(/*C*/); () => this.run(/*C*/); (function () { this.run(/*open*/); }); } }",
    "a this parameter":
      "function f(this: B, x: A): A { this.run(/*B*/); } declare function g<T>(this: B, x: T): T; g(a).run(/*A*/);",
    "this in an object":
      "const o = { k: a, f() { this.k.run(/*A*/); } }; const p: { k: B; f(): void } = { k: any, f() { this.k.run(/*B*/); } };",
    "this from a callback's type":
      "declare function on(f: (this: B) => void): void; on(function () { this.run(/*B*/); });",
    "a result of this is the receiver":
      "class P { me(): this { return this; } } class Q extends P { run() {} } new Q().me().run(/*Q*/);",
    "fields and accessors":
      "class C { x = a; y: B; z; constructor(private p: A) { this.z = b; } get g() { return a; } set s(v: B) {} } declare const c: C; c.x.run(/*A*/); c.y.run(/*B*/); c.z.run(/*B*/); c.p.run(/*A*/); c.g.run(/*A*/); c.s.run(/*B*/);",
    "statics are apart, and inherited":
      "class C { static x = a; x = b; static { this.x.run(/*A*/); } } class D extends C {} D.x.run(/*A*/); D.prototype.x.run(/*B*/);",
    "a base's type arguments":
      "class Box<T> { v: T } class C extends Box<B> {} interface I extends Box<A> {} new C().v.run(/*B*/); (any as I).v.run(/*A*/);",
    "a base that is a value":
      "declare const Base: new <T>() => T; class C extends Base<A> {} new C().run(/*A*/); class D extends any {} new D().run(/*open*/);",
    "a class expression": "const C = class extends B {}; new C().run(/*B*/);",
    "merged declarations":
      "interface C { k: A } class C {} namespace C { export const n = b; } new C().k.run(/*A*/); C.n.run(/*B*/); class D extends C {} new D().k.run(/*A*/);",
    "members added to a function": "function f() {} f.k = a; f.k.run(/*A*/);",
    "call and construct signatures":
      "interface F { (): A; new (): B } interface G extends F {} declare const g: G; g().run(/*A*/); new g().run(/*B*/); declare const h: F | undefined | F; h().run(/*A*/);",
    "bind, call and apply":
      "const f = () => a; f.call(b).run(/*A*/); f.bind(b)().run(/*A*/); declare const g: { (): B }; g.apply().run(/*B*/);",
    "a member that the type lacks is open": "({}).run(/*open*/);",
  });
});

describe("written types", () => {
  testReceivers({
    "aliases, defaults and constraints":
      "type T<X = B, Y = X> = Y; (any as T).run(/*B*/); (any as T<A>).run(/*A*/); function f<X extends A, Y>(x: X, y: Y) { x.run(/*A*/); y.run(/*open*/); }",
    "a type and a value of one name":
      "type a = B; (any as a).run(/*B*/); (any as typeof a).run(/*A*/); function f<A>(x: A) { x.run(/*open*/); new A().run(/*A*/); }",
    "typeof a parameter": "declare function f(x: B): typeof x; f(any).run(/*B*/);",
    "an intersection":
      "(any as { z: 1 } & B).run(/*B*/); (any as A & B).run(/*A B*/); (any as { k: {} } & { k: A }).k.run(/*A*/);",
    "tuples, named, optional and open":
      "(any as [x: A, y?: B])[1].run(/*B*/); (any as [B?])[0].run(/*B*/); (any as [A, ...B[]])[0].run(/*A? B?*/); (any as readonly A[])[0].run(/*A*/);",
    "index signatures": "(any as { [k: string]: A }).x.run(/*A*/); class C { [k: string]: B } new C()[any].run(/*B*/);",
    "indexed access":
      'type O = { k: A; j: B }; (any as O["j"]).run(/*B*/); (any as O[keyof O]).run(/*A? B?*/); (any as A[][number]).run(/*A*/); (any as keyof O).run(/*none*/);',
    "a mapped type":
      'type M<T> = { [K in keyof T]: T[K][] }; (any as M<{ k: A }>).k[0].run(/*A*/); (any as Record<"k", B>).k.run(/*B*/); (any as Record<"k", B>).j.run(/*open*/); (any as Record<string, A>).j.run(/*A*/);',
    "mapped members are declared in their source":
      'declare const o: Omit<A, "a">; o.run(/*A*/); (any as Pick<B, "run">).run(/*B*/); (any as Omit<A, "run">).run(/*open*/); (any as { [K in keyof A as `x${K}`]: A[K] }).run(/*open*/);',
    "a conditional type":
      "type C<T> = T extends string ? A : B; (any as C<'x'>).run(/*A*/); (any as C<1>).run(/*B*/); (any as C<any>).run(/*A? B?*/);",
    "a conditional type distributes": "(any as Exclude<A | B, A>).run(/*B*/); (any as Extract<A | B, A>).run(/*A*/);",
    infer:
      "type Item<T> = T extends { k: infer U } ? U : never; (any as Item<{ k: B }>).run(/*B*/); (any as ReturnType<() => A>).run(/*A*/); (any as Parameters<(x: A, y: B) => void>)[1].run(/*B*/); (any as InstanceType<typeof B>).run(/*B*/);",
    "a qualified name":
      "namespace N.M { export type T = B; } (any as N.M.T).run(/*B*/); import U = N.M; (any as U.T).run(/*B*/);",
    "an enum": "enum E { X } (any as E).run(/*none*/); E.X.run(/*none*/);",
    "a type that grows without end":
      "type T<X> = T<X[]>; (any as T<A>).run(/*open*/); interface I extends I {} (any as I).run(/*open*/);",
  });
});

describe("other packages", () => {
  testReceivers({
    "their values have none of our members":
      'import lib, { type T, K } from "lib"; lib.x(1).run(/*none*/); (any as T).run(/*none*/); window.run(/*none*/); (any as Date).run(/*none*/); new K(a).run(/*none*/); class C extends K {} new C().run(/*none*/);',
    "what they make of our values is unknown":
      'import lib, { type T } from "lib"; lib(a).run(/*open*/); lib(() => a).run(/*open*/); (any as T<A>).v.run(/*open*/); (await (any as T<A>)).run(/*open*/); lib((x) => x.run(/*open*/));',
    "a place for a later value is unknown": 'import { useRef } from "lib"; useRef(null).current.run(/*open*/);',
    "Angular's injector":
      'import { inject, Injector, InjectionToken } from "@angular/core"; import { TestBed } from "@angular/core/testing"; inject(A).run(/*A*/); inject(new InjectionToken<B>("b")).run(/*B*/); inject(Injector).get(B).run(/*B*/); TestBed.inject(A).run(/*A*/); TestBed.createComponent(B).componentInstance.run(/*B*/);',
    "NestJS's injector":
      'import { ModuleRef, NestFactory } from "@nestjs/core"; import { Test } from "@nestjs/testing"; class C { constructor(@Inject("k") private k: B, ref: ModuleRef) { this.k.run(/*B*/); ref.get(A).run(/*A*/); } } (await NestFactory.create(C)).get(B).run(/*B*/); (await Test.createTestingModule({}).compile()).get(A).run(/*A*/);',
    "a missing module is unknown": 'import lib from "./gone"; lib.run(/*open*/);',
  });
});

describe("overloads", () => {
  const pick = (first, yes, no) =>
    `declare function f(x: ${first}): A; declare function f(x: any): B; f(${yes}).run(/*A*/); f(${no}).run(/*B*/);`;
  testReceivers({
    "by count":
      "function f(): A; function f(x, y?): B; function f(...x): any {} f().run(/*A*/); f(1).run(/*B*/); f(1, 2).run(/*B*/); f(1, 2, 3).run(/*B*/);",
    "a spread needs a rest": "declare function f(x): A; declare function f(...x): B; f(...any).run(/*B*/);",
    "of methods and constructors":
      "class C { f(x: 1): A; f(x: 2): B; f(x): any {} } new C().f(2).run(/*B*/); new C().f(1, 1).run(/*B*/); declare const K: { new (): A; new (x): B }; new K(1).run(/*B*/);",
    "by primitive": pick("string", "'x'", "1"),
    "by literal": pick("'x'", "any as string", "'y'"),
    "a primitive is no object": pick("string", "window", "a"),
    "by enum": `enum E { X } ${pick("number", "E.X", "true")}`,
    "by class": pick("A", "new (class extends A {})()", "b"),
    "by implemented interface": `interface I { z: 1 } class C implements I {} ${pick("I", "new C()", "b")}`,
    "by members": pick("{ k: string; j?: 1 }", "{ k: 'x' }", "{ j: 1 }"),
    "by the type of a member": pick("{ k: string }", "{ k: any }", "{ k: 1 }"),
    "by inherited members": `interface P { p: 1 } interface Q extends P {} ${pick("Q", "{ p: 1 }", "{}")}`,
    "by being callable": pick("() => void", "(x) => x", "a"),
    "by being constructible": pick("new () => any", "A", "() => a"),
    "options are no function": pick("{ k?: 1 }", "{}", "() => a"),
    "options are no string": pick("{ k?: 1 }", "a", "'x'"),
    "by array": pick("A[]", "[a]", "a"),
    "by tuple": pick("[A]", "any as A[]", "a"),
    "by iterable": pick("Iterable<A>", "{ *[Symbol.iterator]() {} }", "a"),
    "by union": pick("string | A", "a", "b"),
    "by intersection": pick("{ a: 1 } & { z: 1 }", "{ a: 1, z: 1 }", "{ a: 1 }"),
    "by key": pick("keyof A", "'a'", "'b'"),
    "by mapped type": pick("Record<string, 1>", "a", "1"),
    "nothing fits never": pick("undefined", "undefined", "a"),
    "by constraint":
      "declare function f<T extends string>(x: T): A; declare function f(x): B; f(1).run(/*B*/); f('').run(/*A*/);",
  });
});

describe("type arguments", () => {
  const from = (parameter, argument) => `declare function f<T>(x: ${parameter}): T; f(${argument}).run(/*A*/);`;
  testReceivers({
    "given, default and constraint":
      "declare function f<T = B>(x?: T): T; f<A>(b).run(/*A*/); f().run(/*B*/); declare function g<T extends A>(): T; g().run(/*A*/);",
    "the first argument that says something":
      "declare function f<T>(x: T, y: T): T; f(any, a).run(/*A*/); f(null, b).run(/*B*/);",
    "from an array": from("T[]", "[a]"),
    "from a tuple": from("[B, T]", "[b, a]"),
    "from a member": from("{ k: T }", "{ j: b, k: a }"),
    "from a base": `class Box<T> {} class C extends Box<A> {} ${from("Box<T>", "new C()")}`,
    "from an interface by its members": `interface Box<T> { v: T } ${from("Box<T>", "{ v: a }")}`,
    "from an alias by name": `type Tag<T> = string; ${from("Tag<T>", "any as Tag<A>")}`,
    "from an alias by its body": `type List<T> = T[]; ${from("List<T>", "[a]")}`,
    "from an intersection": from("B & { k: T }", "{ k: a }"),
    "from a union": `${from("T | Promise<T> | string", "any as Promise<A>")} f(any as B | string).run(/*B*/);`,
    "from a result": from("() => T", "() => a"),
    "from a parameter": from("(x: T) => void", "(x: A) => {}"),
    "from a class": from("new () => T", "A"),
    "from a guard": from("(x: any) => x is T", "(x): x is A => true"),
    "from a record": from("Record<string, T>", "{ k: a }"),
    "from a mapped type": from("{ [K in keyof T]: T[K] }", "a"),
    "from the rest": "declare function f<T extends any[]>(n: 1, ...x: T): T; f(1, a, b)[1].run(/*B*/);",
    "from the receiver": "interface P { me<T>(this: T): T } (any as P & A).me().run(/*A*/);",
    "of a class, also through an inherited constructor":
      "class Box<T> { constructor(public v: T) {} } class Sub<U> extends Box<U> {} new Box(a).v.run(/*A*/); new Sub(b).v.run(/*B*/);",
    "from what is expected of the result":
      "declare function op<T>(f: (x: T) => void): (x: T) => void; declare function pipe(f: (x: B) => void): void; pipe(op((x) => x.run(/*B*/)));",
    "from earlier callbacks":
      "declare function pipe<T, U>(x: T, f: (x: T) => U, g: (x: U) => void): U; pipe(a, (x) => b, (y) => y.run(/*B*/));",
  });
});

describe("callbacks", () => {
  testReceivers({
    "from a variable's type":
      "type F = (x: A, ...more: B[]) => void; const f: F = (x, y) => { x.run(/*A*/); y.run(/*B*/); };",
    "a rest tuple": "const f: (...x: [A, B]) => void = (x, y) => y.run(/*B*/);",
    "in an object or an array":
      "declare function on(o: { f(x: A): void; g?: ((x: B) => void)[] }): void; on({ f(x) { x.run(/*A*/); }, g: [(x) => x.run(/*B*/)] });",
    "returned, also from an async function":
      "type F = (x: A) => void; function f(): F { return (x) => x.run(/*A*/); } const g: () => F = () => (x) => x.run(/*A*/); async function h(): Promise<F> { return (x) => x.run(/*A*/); }",
    assigned: "let f: (x: B) => void; f = (x) => x.run(/*B*/); class C { g: typeof f = (x) => x.run(/*B*/); }",
    "passed to super":
      "class P { constructor(f: (x: A) => void) {} } class Q extends P { constructor() { super((x) => x.run(/*A*/)); } }",
  });
  testReceivers(
    {
      "props and children":
        "declare function V(p: { on(x: A): void; children(x: B): void }): any; <V on={(x) => x.run(/*A*/)}>{(x) => x.run(/*B*/)}</V>;",
      "an element's events are external": "<p onClick={(e) => e.run(/*none*/)} {...a.run(/*A*/)} />;",
    },
    "tsx",
  );
});

describe("narrowing", () => {
  const TAGGED = 'declare const t: (A & { k: "a" }) | (B & { k: "b" });';
  const GUARD = "declare function isA(x: any): x is A;";
  testReceivers({
    instanceof: "if (ab instanceof A) { ab.run(/*A*/); } else { ab.run(/*B*/); } if (any instanceof B) any.run(/*B*/);",
    "a negation and an early exit":
      "function f() { if (!(ab instanceof A)) { return; } ab.run(/*A*/); } function g() { if (ab instanceof A) g(); ab.run(/*A? B?*/); }",
    "operators and loops":
      "ab instanceof A && ab.run(/*A*/); ab instanceof A || ab.run(/*B*/); ab instanceof A ? ab.run(/*A*/) : ab.run(/*B*/); while (ab instanceof B) ab.run(/*B*/);",
    "both or either":
      "if (any && ab instanceof A) ab.run(/*A*/); if (any instanceof A || any instanceof B) any.run(/*A? B?*/); if (ab instanceof A || b) ab.run(/*A? B?*/);",
    "a guard": `${GUARD} if (isA(ab)) { ab.run(/*A*/); } else { ab.run(/*B*/); } declare function plain(x): boolean; if (plain(ab)) ab.run(/*A? B?*/);`,
    "a guard on another parameter": "declare function isA(x: any, y: any): y is A; if (isA(ab, 1)) ab.run(/*A? B?*/);",
    "a guard on this": "declare const x: { is(): this is B; k: A }; if (x.is()) { x.run(/*B*/); x.k.run(/*A*/); }",
    "a chain of members, and this":
      "const o = { k: ab }; if (o.k instanceof A) o.k.run(/*A*/); class C { f() { if (this instanceof B) this.run(/*B*/); } }",
    "a discriminant": `${TAGGED} if (t.k === "a") t.run(/*A*/); if (t.k !== "a") t.run(/*B*/); if (t.k < "a") t.run(/*A? B?*/); if (t.k === any) t.run(/*A? B?*/);`,
    "an enum as discriminant":
      "enum E { X, Y } declare const t: (A & { k: typeof E.X }) | (B & { k: typeof E.Y }); if (t.k === E.Y) t.run(/*B*/);",
    "a switch": `${TAGGED} switch (t.k) { case "a": t.run(/*A*/); break; case "b": t.run(/*B*/); } switch (t.k) { case "a": any(); case "b": t.run(/*A? B?*/); }`,
    "an assignment ends it": "let x: A | B; if (x instanceof A) { x = b; x.run(/*A? B?*/); }",
    "a hoisted function is outside it": "if (ab instanceof A) { function f() { ab.run(/*A? B?*/); } }",
  });
});

describe("the standard library", () => {
  const GIVEN = "declare const list: A[], map: Map<B, A>, set: Set<A>, promise: Promise<A>;";
  const each = (text) => text.trim().split(/\s*;\s*/);
  const values = each(`list.at(0); list.pop(); list.shift(); list.slice()[0]; list.splice()[0]; list.toSpliced()[0];
    list.concat()[0]; list.reverse()[0]; list.toReversed()[0]; list.with()[0]; [b].fill(a)[0]; [list].flat()[0];
    list.sort()[0]; list.toSorted()[0]; list.find(any); list.findLast(any); list.filter(any)[0]; [b].map(() => a)[0];
    [b].flatMap(() => list)[0]; list.reduce(any); [b].reduce(any, a); list.reduceRight(any); [b].reduceRight(any, a);
    list.values().next().value; list.entries().toArray()[0][1]; new Array<A>()[0]; Array.of(a)[0]; Array.from(set)[0];
    Array.from([b], () => a)[0]; map.get(b); map.set(b, a).get(b); [...map][0][1]; [...map.values()][0];
    [...map.entries()][0][1]; [...new Map([[a, b]]).keys()][0]; Map.groupBy(list, any).get(1)[0];
    new WeakMap<B, A>().get(b); [...set.add(a)][0]; [...set.keys()][0]; [...new Set(list).values()][0];
    new WeakRef(a).deref(); await promise.catch(any); await promise.finally(); await promise.then(() => promise);
    await new Promise<A>(any); await Promise.resolve(a); await Promise.race([promise]); (await Promise.all([b, promise]))[1];
    (await Promise.all([b, b, promise]))[2]; (await Promise.all(any as Promise<A>[]))[0]; Object.values({ a })[0];
    Object.entries({ a })[0][1]; Object.create(a); Object.freeze(a); Object.seal(a); Object.defineProperty(a);
    Object.assign({}, a); Object.assign({}, {}, a); new Proxy(a, {}); structuredClone(a); any as Awaited<Promise<A>>;
    any as Partial<Required<Readonly<NonNullable<NoInfer<A>>>>>; (any as ReadonlyArray<A>)[0]; (any as ArrayLike<A>)[0];
    (any as ReadonlyMap<B, A>).get(b); (any as WeakMap<B, A>).get(b); [...(any as ReadonlySet<A>)][0];
    [...(any as IterableIterator<A>)][0]; [...(any as AsyncIterable<A>)][0];
    (await (any as AsyncIterableIterator<A>).next()).value`);
  const visitors =
    each(`list.sort; list.toSorted; list.find; list.findLast; list.filter; list.findIndex; list.findLastIndex;
    list.some; list.every; list.forEach; list.map; list.flatMap; map.forEach; set.forEach; promise.then`);
  testReceivers({
    "values pass through it": GIVEN + values.map((value) => `(${value}).run(/*A*/);`).join(""),
    "callbacks receive them": GIVEN + visitors.map((visitor) => `${visitor}((x) => x.run(/*A*/));`).join(""),
    "some of it is unknown": "JSON.parse('').run(/*open*/); globalThis.run(/*open*/); arguments[0].run(/*open*/);",
    "the rest of it is external":
      "Object.keys(a)[0].run(/*none*/); JSON.stringify(a).run(/*none*/); [a].join().run(/*none*/); [a].run(/*none*/);",
    "Array.isArray narrows": "declare const x: A[] | B; if (!Array.isArray(x)) x.run(/*B*/);",
  });
});

describe("rarer forms", () => {
  const pick = (first, yes, no) =>
    `declare function f(x: ${first}): A; declare function f(x: any): B; f(${yes}).run(/*A*/); f(${no}).run(/*B*/);`;
  testReceivers({
    "keywords are primitives":
      "(any as boolean).run(/*none*/); (any as bigint).run(/*none*/); (any as symbol).run(/*none*/); (any as A | never).run(/*A*/); (any.n++).run(/*none*/);",
    "typeof this": "class C { k = a; j: typeof this.k; f() { this.j.run(/*A*/); } }",
    "a qualified base":
      "namespace N { export interface P { k: A } } interface Q extends N.P {} (any as Q).k.run(/*A*/);",
    "a rest in an assignment": "let x; ({ ...x } = { k: a }); x.k.run(/*A*/);",
    "a class expression sees its own name": "[class C { k = a; f() { new C().k.run(/*A*/); } }];",
    "defaults and rests hide outer names": "function f(a = b, ...ab: B[]) {} a.run(/*A*/); ab.run(/*A? B?*/);",
    "a for loop declares, and for-in is read": "for (let x = a; ; ) x.run(/*A*/); for (const k in b.run(/*B*/));",
    "a getter in an object": "({ get k() { return a; } }).k.run(/*A*/);",
    "a typed pattern": "const { k }: { k: B } = any; k.run(/*B*/);",
    "?? narrows nothing": "if ((ab instanceof A) ?? (ab instanceof A)) ab.run(/*A? B?*/);",
    "narrowing sees through ! and ?.":
      "const o = { k: ab }; if (o?.k instanceof A) o.k.run(/*A*/); if (ab! instanceof B) ab.run(/*B*/); if ((ab instanceof A)!) ab.run(/*A*/);",
    "a guard behind ?.": "declare const is: { a(x): x is A }; if (is?.a(ab)) ab.run(/*A*/);",
    "cases that fall together":
      "declare const t: (A & { k: 1 }) | (A & { k: 2 }) | (B & { k: 3 }); switch (t.k) { case 1: case 2: t.run(/*A*/); }",
    "a regular expression is external": pick("string", "/x/", "1"),
    "an optional parameter": pick("1, y?: 1", "1", "2"),
    "a default before a required parameter": "function f(x = 1, y): A; function f(x): B; f(1).run(/*B*/);",
    "a constrained union": `${pick("string", "''", "1")} function g<T extends 1 | 2>(x: T) { f(x).run(/*B*/); }`,
    "a key against a string": pick("keyof A", "any as string", "'b'"),
    "a call with a callback as an argument": `declare function g(f: (x) => void): B; ${pick("A", "g((x) => x)", "b")}`,
    "an unknown callee": "any(1).run(/*open*/);",
    "the keys of another type": "(any as { k: A; j: B }[keyof { j: 1 }]).run(/*B*/);",
    "inference through a member's type":
      "declare function f<T>(x: { k: T[] }): T; f({ k: [a] }).run(/*A*/); declare function g<T>(x: T & {}): T; g(b).run(/*B*/);",
    "an unknown argument hides a default": "declare function f<T = A>(x: T[]): T; f(any).run(/*open*/);",
    "a chain too long for the stack": `const v0 = a; ${Array.from({ length: 3000 }, (_, n) => `const v${n + 1} = v${n};`).join(" ")} v3000.run(/*A*/);`,
    "a huge union is unknown": `(any as ${Array.from({ length: 120 }, () => "{ k: A }").join(" | ")}).k.run(/*open*/);`,
  });
});

describe("JSDoc", () => {
  testReceivers(
    {
      "@type":
        "/** @type {A} */ let x = any; x.run(/*A*/); (/** @type {B} */ (any)).run(/*B*/); /** @type {{k: A}} */ const { k } = any; k.run(/*A*/);",
      "@type on members":
        "class C { /** @type {A} */ x; /** @type {B} */ get g() { return any; } constructor() { /** @type {B} */ this.y = any; } } const c = new C(); c.x.run(/*A*/); c.y.run(/*B*/); c.g.run(/*B*/); ({ /** @type {A} */ k: any }).k.run(/*A*/);",
      "@type on a function":
        "/** @type {(x: A) => void} */ function f(x) { x.run(/*A*/); } function g(/** @type {B} */ x) { x.run(/*B*/); }",
      "@param and @returns":
        "/**\n * @param {A} x\n * @arg {B} [y]\n * @return {B}\n */\n// more\nfunction f(y, x) { x.run(/*A*/); y.run(/*B*/); } f().run(/*B*/);",
      "on a variable that holds a function": "/** @param {A} x */ const f = (x) => x.run(/*A*/);",
      "a pattern, with members": "/** @param {object} o\n @param {B} o.k */ function f({ k }) { k.run(/*B*/); }",
      "a rest":
        "/** @param {...A} x */ function f(...x) { x[0].run(/*A*/); } /** @param {B[]} x */ function g(...x) { x[0].run(/*B*/); }",
      "Closure's notation":
        "/** @param {?A} x\n @param {Array.<!B>=} y\n @param {Object<String, A>} z\n @param {*} w */ function f(x, y, z, w) { x.run(/*A*/); y[0].run(/*B*/); z.k.run(/*A*/); w.run(/*open*/); }",
      "@template":
        "/** @template T, U\n @param {U} x\n @returns {U} */ function f(x) {} f(a).run(/*A*/); /** @template {B} T\n @param {T} x */ function g(x) { x.run(/*B*/); }",
      "@extends":
        "/** @template T */ class Box { /** @type {T} */ v; } /** @augments {Box<B>} */ class C extends Box {} new C().v.run(/*B*/);",
      "@this": "/** @this {B} */ function f() { this.run(/*B*/); }",
      "@typedef":
        "/** @typedef {object} O\n @prop {Later} k\n @typedef {B} Later */\n/** @type {O} */ let o; o.k.run(/*B*/);",
      "@callback":
        "/** @callback F\n @param {A} x\n @returns {B} */\n/** @type {F} */ const f = (x) => x.run(/*A*/); f().run(/*B*/);",
      "a guard": "/** @returns {x is A} */ function isA(x) {} function f(y) { if (isA(y)) y.run(/*A*/); }",
      "a name that leads nowhere gives way":
        "/** @type {Nowhere} */ const x = a; x.run(/*A*/); /** @param {Nowhere} y */ function f(y) { y.run(/*open*/); }",
      "a plain comment says nothing": "/* @param {A} x */ function f(x) { x.run(/*open*/); }",
      "a member known only from a comment is open":
        "/** @param {{ run(): void }} x */ function f(x) { x.run(/*open*/); }",
    },
    "js",
  );
});

describe("JavaScript's classes", () => {
  testReceivers(
    {
      "fields by assignment":
        "class C { constructor() { this.x = a; this.y = null; } f() { this.y = b; this.x.run(/*A*/); this.y.run(/*B*/); } }",
      "a constructor function":
        "function C() { this.k = a; } C.prototype.run = function () { this.k.run(/*A*/); }; new C().run(/*C*/); /** @type {C} */ let c; c.run(/*C*/); C.prototype.run(/*C*/);",
      "one in a variable": "var C = function () { this.k = b; }; new C().k.run(/*B*/);",
      "a prototype as a whole":
        "function C() { this.k = a; } C.prototype = { f() { return this.k; } }; new C().f().run(/*A*/); function D() {} D.prototype = Object.create(B.prototype); new D().run(/*B*/);",
      "util.inherits": "function C() {} util.inherits(C, A); new C().run(/*A*/);",
      "members added to an object": "const o = {}; o.k = a; o.k.run(/*A*/); o.run = function () {}; o.run(/*o*/);",
    },
    "js",
  );
});
