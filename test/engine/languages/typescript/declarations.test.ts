import { describe, expect, test } from "vitest";
import { isMinified } from "../../../../src/engine/languages/typescript/file-kinds.ts";
import { language } from "../../../../src/engine/languages/typescript/index.ts";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

const short = (text) => text.replace(/\w+\.\w+#/g, "");

describe("calls", () => {
  testCalls({
    "scopes hide and hoist": `
      //- a.ts
      function f() {}
      function byParameter({ k: [f] }) { f(); }
      function byVar() { f(); if (f) for (;;) try {} finally { switch (f) { case 1: var f; } } }
      function byBlock() { { let f; f(); } for (let f; ; ) f(); }
      function after() { { let f; } f(); later(); } // -> f later
      function later() { function f() {} f(); } // -> later.f
      const g = function f() { f(); }; // -> g
      [function own() { own(); }]; // -> own
      enum E { f, g = f() } // -> E.f`,
    "var is hoisted out of every loop": `
      //- a.js
      function f() {}
      function a() { f(); for (var f in x); }
      function b() { f(); for (var f of x); }
      function c() { f(); while (x) var f; }
      function d() { f(); do var f; while (x); }
      function e() { f(); x: var f; }
      function g() { f(); with (x) var f; }
      function h() { { var f = () => {}; } f(); } // -> h.f`,
    "imports, enums and defaults are hoisted": `
      //- lib.ts
      export function f() {}
      //- a.ts
      f(); // -> f
      all.f(); // -> f
      early(); // -> early
      E.X(); // -> E.X
      import { f } from "./lib";
      import all = require("./lib");
      enum E { X }
      export default function early(): void;`,
    "wrapped and narrowed callees": `
      //- a.tsx
      function f() {}
      (f satisfies any)(); // -> f
      f!(); // -> f
      <a:b>{...f()}</a:b>; // -> f
      //- b.ts
      function g() {}
      (<any>g)(); // -> g
      export = g(); // -> g`,
    "JSX and module.exports in plain JavaScript": `
      //- a.js
      function V() {}
      exports.f = () => <V />; // -> V
      module.exports.f(); // -> f
      V.prototype[Symbol.iterator] = function () {};
      new V()[Symbol.iterator](); // -> V V.[Symbol.iterator]
      //- b.cjs
      const { V } = x.y.prototype.z = 1;`,
    "every statement is read": `
      //- a.js
      function f() {}
      if (f()); // -> f
      else if (f()); // -> f
      else f(); // -> f
      for (f(); // -> f
        f(); // -> f
        f()) // -> f
        f(); // -> f
      do f(); // -> f
      while (f()); // -> f
      while (f()); // -> f
      with (f()) // -> f
        x: f(); // -> f
      switch (f()) { // -> f
        case f(): // -> f
          throw f(); // -> f
      }
      try { f(); } // -> f
      catch { f(); } // -> f
      finally { f(); } // -> f`,
    "every expression is read": `
      //- a.ts
      function f() {}
      1 + f() + 2; // -> f
      \`\${f()}\`; // -> f
      !f(); // -> f
      f\`\`; // -> f
      f?.(); // -> f
      (f as any)(); // -> f
      (f(), Math.abs)(); // -> f
      import(f()); // -> f
      ({ [f()]: 1 }); // -> f
      [x = f()] = []; // -> f
      const { [f()]: k } = x; // -> f
      function* g() { yield f(); } // -> f
      @f() // -> f
      class C {
        @f() // -> f
        m(@f() x) {} // -> f
      }`,
    "new reaches the class and the constructor that runs": `
      //- a.ts
      interface P {}
      class P { constructor() {} }
      class Q extends P {}
      class R extends P { constructor() { super(); } } // -> P~2 P~2.constructor
      new Q(); // -> Q P~2.constructor`,
    "JSX tags": `
      //- a.jsx
      function View() {}
      function div() {}
      const ui = { View };
      <View> {/* -> View */}
        <div />
        <><ui.View /></> {/* -> View */}
      </View>;
      class C { Row() { <this.Row />; } } // -> C.Row`,
    "a private name is open only in its file": `
      //- a.ts
      export class A { #go() {} f(x) { x.#go(); } } // -> A.#go?
      //- b.ts
      export class B { #go() {} }`,
    "an inline Angular template": `
      //- a.ts
      @Component({ template: '<p (click)="save()">' }) // -> View.save?
      class View { save() {} }`,
    "a method under a symbol": `
      //- a.ts
      const list = { [Symbol.iterator]() {} };
      list[Symbol.iterator](); // -> list.[Symbol.iterator]`,
  });
});

test("symbols have kinds, and know whether they are exported", async () => {
  const { symbols } = await linkFixture(`
    //- a.ts
    export function over(): void;
    export function over(x?) { const local = 1, inner = () => {}; }
    export class C { x = 1; f = () => {}; private p() {} #q; get g() {} set g(v) {} }
    export interface I { m(): void; f: () => void; x: { deep: 1 } }
    type T = { m(): void } | { x: 1 };
    export const enum E { X }
    export namespace N { export const v = 1; const hidden = 1; }
    const o = { m() {}, x: 1 }, K = class {}, { part } = o;
    export { K };
    //- b.js
    const { imported } = require("x");
    function listed() {}
    exports.value = 1;
    exports.f = exports.g = void 0;
    module.exports = { listed };`);
  expect(symbols.map(({ id, kind, exported }) => `${exported ? "+" : ""}${short(id)} ${kind}`).join(", ")).toBe(
    [
      "+over function, over.inner function",
      "+C class, +C.x field, +C.f method, C.p method, C.#q field, +C.g method",
      "+I interface, +I.m method, +I.f method, +I.x field, T type, T.m method, T.x field",
      "+E enum, +E.X field, +N module, +N.v variable, N.hidden variable",
      "o variable, o.m method, +K class, part variable, +listed function, +value variable",
    ].join(", "),
  );
  expect(symbols[0]).toMatchObject({ startLine: 1, endLine: 2 });
});

test("inheritance, overrides and references", async () => {
  const { of } = await linkFixture(`
    //- a.ts
    export interface I { m(): void }
    interface J extends I { m(): void }
    class P { constructor() {} n() {} static s() {} }
    class Q extends P implements J { constructor() {} m() {} n() {} static s() {} }
    const o: I = { m() {} };
    function f(x: \`\${P}\`) { const { m } = o; return { Q, f }; }
    //- b.js
    /** @implements {import("./a").I} */
    class D { m() {} }
    function Base() {}
    function Child() {}
    inherits(Child, Base);`);
  expect(of("inherits").map(short)).toEqual(["J -> I", "Q -> J", "Q -> P", "Child -> Base"]);
  expect(of("overrides").map(short)).toEqual([
    "J.m -> I.m",
    "Q.m -> J.m",
    "Q.n -> P.n",
    "Q.s -> P.s",
    "o.m -> I.m",
    "D.m -> I.m",
  ]);
  expect(of("references").map(short).slice(0, 5)).toEqual(["f -> I.m", "f -> P", "f -> Q", "f -> o", "o -> I"]);
});

test("a function is one behind a cast, and a class expression has its own symbol", async () => {
  const { symbols } = await linkFixture(`
    //- a.ts
    const a = (() => {}) as F, b = (() => {}) satisfies F, c = <F>(() => {}), d = (() => {})!;
    [class K {}];
    const o = { k: 1 };
    interface I {
      m(): void;
      m(x): void;
    }
    //- b.js
    function listed() {}
    module.exports = { ...other, listed };`);
  expect(symbols.map(({ kind }) => kind).slice(0, 5)).toEqual([...Array(4).fill("function"), "class"]);
  expect(symbols.slice(5)).toMatchObject([{ signature: "const o =" }, {}, { endLine: 6 }, { exported: true }]);
});

test("a namespace import asks for no name, and require passes every name on", async () => {
  const { brokenImports, of } = await linkFixture(`
    //- a.ts
    export interface I {}
    //- b.js
    module.exports = require("./a");
    //- c.ts
    import * as all from "./a";
    import type { I } from "./b";
    let x: I;`);
  expect([brokenImports, of("references")]).toEqual([[], ["c.ts#x -> a.ts#I"]]);
});

const DEEP = `${"[".repeat(600)}${"]".repeat(600)}`;

test.each([
  ["a.ts", DEEP, /nested more than/],
  ["a.ts", `a${".b".repeat(9000)}`, /nested too deeply/],
  ["a.vue", `<script>${DEEP}</script>`, /nested more than/],
  ["a.astro", `<script>${DEEP}</script>`, /nested more than/],
])("depth in %s is a gap and no syntax error", async (path, text, why) => {
  const { gaps, syntaxErrors } = (await language.loadExtractor())(path, text);
  expect([gaps, syntaxErrors]).toEqual([[{ line: 1, message: expect.stringMatching(why) }], []]);
});

test("a statement that does not parse costs only itself", async () => {
  const { symbols, syntaxErrors } = await linkFixture({ "a.ts": "function a() {}\nconst = ;\nfunction b() {}\n" });
  expect(symbols.map(({ name }) => name)).toEqual(["a", "b"]);
  expect(syntaxErrors).toEqual([expect.stringMatching(/^a\.ts:2: /)]);
});

test("only long lines of JavaScript count as minified", () => {
  const [long, lines] = ["x".repeat(30_000), "x\n".repeat(15_000)].map((text) => Buffer.from(text));
  const answers = [isMinified("a.js", long), isMinified("a.ts", long), isMinified("a.js", lines)];
  expect(answers).toEqual([true, false, false]);
});

test.each(["/a+/g", "1n", "null", "`a`"])("a constant that holds %s is a symbol like any other", async (literal) => {
  const { symbols } = await linkFixture({ "a.ts": `const a = ${literal};\nclass B { c = ${literal}; }\n` });
  expect(symbols.map(({ name }) => name)).toEqual(["a", "B", "c"]);
});
