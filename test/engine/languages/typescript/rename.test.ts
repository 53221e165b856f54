import { expect, test } from "vitest";
import { renameIn } from "../../../support/renaming.ts";

// In a fixture, `«name»` is renamed to `next`, `«name|text»` becomes `text`, and all else stays.
test.each(
  Object.entries({
    "imports, exports and aliases": `
      //- a.ts
      export function «f»(): void;
      export function «f»(x?) {}
      export { «f» as g };
      export default «f»;
      //- index.ts
      export { «f» } from "./a";
      export * from "./a";
      //- b.ts
      import { «f», «f» as h } from "./index";
      import * as all from "./a";
      «f»(); h(); all.«f»(); all["«f»"](); type T = typeof «f»;
      function other(f) { f("f"); }
      //- c.ts
      import f from "./a";`,
    "a shorthand keeps its key": `
      //- a.ts
      const «f» = function «f»() {};
      const o = { «f|f: next» };
      o.f();`,
    "a member keeps its variable": `
      //- a.ts
      interface I { «f»: 1 }
      const f = 1, o: I = { «f|next: f» };
      function g({ «f|next: f» }: I): I["«f»"] { return f; }`,
    "overriding and overridden members": `
      //- a.ts
      class A implements I { «f»() {} }
      interface I { «f»(): void }
      class B extends A { «f»() { super.«f»(); } }
      class C { f() {} }
      const o: I = { «f»() {} };`,
    "a private name": `
      //- a.ts
      class A { «#f|#next» = 1; g(o) { return «#f|#next» in o && this.«#f|#next»; } }`,
    "merged declarations and augmentations": `
      //- a.ts
      export class «f» {}
      export namespace «f» { export type T = «f»; }
      let x: «f».T;
      //- b.ts
      declare module "./a" { interface «f» {} }`,
    "a global": `
      //- a.d.ts
      declare function «f»(): void;
      //- b.ts
      export const x = «f»();`,
    "JSX props and tags": `
      //- a.tsx
      interface P { «f»: 1 }
      function V(p: P) { return <V «f»={1}></V>; }`,
    "a closing tag": `
      //- a.tsx
      const ui = { «f»() { return <ui.«f»></ui.«f»>; } };`,
    "CommonJS and JSDoc": `
      //- a.js
      exports.«f» = class {};
      //- b.js
      const { «f|next: f» } = require("./a");
      /** @type {import("./a").«f»} */
      const x = new (require("./a").«f»)();`,
  }),
)("%s", async (_, fixture) => {
  const { files, wanted, refusal } = await renameIn(fixture);
  expect(refusal).toBeUndefined();
  expect(files).toEqual(wanted);
});

test("uses through an unknown receiver or a guessed module are listed and left", async () => {
  const { files, wanted, possible } = await renameIn(`
    //- src/a.ts
    export function «f»() {}
    //- src/b.ts
    import * as all from "@/a";
    all.f();
    export const g = (x) => x.f();
    ({ f: 1 }).f;`);
  expect(files).toEqual(wanted);
  expect(possible.map(({ line }) => line)).toEqual([2, 3]);
});

test.each([
  ["f", "function «f»() {}", /already called/],
  ["1x", "function «f»() {}", /not a valid identifier/],
  ["class", "function «f»() {}", /reserved/],
  ["string", "type «f» = 1;", /reserved/],
  ["prototype", "class A { «f»() {} }", /reserved/],
  ["g", "class A { «#f»() {} }", /private name/],
  ["g", "class A { «constructor»() {} }", /not a name that can be changed/],
  ["g", "class A extends Array<1> { «pop»() {} }", /outside the project/],
  ["g", "function «f»() {}\nconst = ;", /a.ts:2 has a syntax error/],
  ["g", "function «f»() {}\nfunction g() {}", /collide with or shadow the "g" at a.ts:2/],
  ["g", "function «f»() {}\n(g) => f();", /shadowed, or mean something else, at a.ts:2/],
  ["g", "class A { «f»() {} }\nclass B extends A { g() {} }", /collide/],
  [
    "g",
    'export function «f»() {}\n//- b.ts\nexport const g = 1;\n//- c.ts\nexport * from "./a";\nexport * from "./b";',
    /c.ts already exports/,
  ],
])("the name %s is refused for %j", async (name, code, why) => {
  expect((await renameIn(`//- a.ts\n${code}`, name)).refusal).toMatch(why);
});
