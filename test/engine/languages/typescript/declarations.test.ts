import { describe, expect, test } from "vitest";
import { isMinified } from "../../../../src/engine/languages/typescript/file-kinds.ts";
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
