// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the strings are source code
import { describe, expect, test } from "vitest";
import { linkFixture, testCalls } from "../../../support/fixture.ts";

describe("ES modules", () => {
  testCalls({
    "named, default and namespace imports": `
      //- a.ts
      export function f() {}
      function g() {}
      export { g as h, g as "a b" };
      export default function named() {}
      //- b.ts
      import d, { f as one, h, "a b" as quoted } from "./a";
      import * as all from "./a";
      one(); // -> f
      h(); // -> g
      quoted(); // -> g
      d(); // -> named
      all.f(); // -> f
      (await import("./a")).h(); // -> g
      const { f } = all;
      f(); // -> a.ts#f`,
    "defaults without a name": `
      //- a.ts
      export default () => {};
      //- b.ts
      export default class { run() {} }
      //- c.ts
      function f() {}
      export default f;
      //- d.ts
      export default interface I { go(): void }
      //- use.ts
      import a from "./a";
      import B from "./b";
      import c from "./c";
      import type D from "./d";
      a(); // -> a.ts#default
      new B().run(); // -> b.ts#default default.run
      c(); // -> f
      (c as D).go(); // -> I.go`,
    "export * goes deep, in circles, and is hidden by an own export": `
      //- a.ts
      export function f() {}
      export function g() {}
      export default function d() {}
      export * from "./index";
      //- inner.ts
      export * from "./a";
      export function g() {}
      //- elsewhere.ts
      export function f() {}
      export function only() {}
      //- index.ts
      export * from "./inner";
      export * as space from "./a";
      export { g as renamed } from "./a";
      //- use.ts
      import d, { f, g, only, space, renamed } from "./index";
      f(); // -> a.ts#f
      g(); // -> inner.ts#g
      space.g(); // -> a.ts#g
      renamed(); // -> a.ts#g
      only();
      d();`,
    "import types": `
      //- a.ts
      export class A { run() {} }
      export function f() {}
      //- b.ts
      export declare const a: import("./a").A, all: typeof import("./a");
      a.run(); // -> A.run
      all.f(); // -> f
      //- c.js
      /** @import { A } from "./a" */
      /** @typedef {A} Alias */
      /** @param {A} a */
      export const f = (a) => a.run(); // -> A.run
      //- d.js
      /** @param {import("./c").Alias} a */
      export const f = (a) => a.run(); // -> A.run`,
    "a declaration file adds types to the JavaScript beside it": `
      //- a.js
      export function f() {}
      //- a.d.ts
      export function f(): void;
      export interface I { go(): void }
      //- b.ts
      import { f, type I } from "./a.js";
      (f() as I).go(); // -> a.js#f I.go
      (f as import("./c").I).go(); // -> I.go
      //- c.ts
      export * from "./a.js";`,
    "export = and import =": `
      //- a.ts
      function f() {}
      namespace f { export function g() {} export interface I { go(): void } }
      export = f;
      //- b.ts
      import f = require("./a");
      import d, { g, I } from "./a";
      import * as all from "./a";
      f(); // -> f
      d(); // -> f
      g(); // -> f~2.g
      all.default(); // -> f
      (g as I).go(); // -> f~2.I.go`,
    "a declaration file exports all, unless it lists its exports": `
      //- a.d.ts
      declare function f(): void;
      export declare function g(): void;
      //- b.d.ts
      declare function h(): void;
      export {};
      //- use.ts
      import { f } from "./a";
      import { h } from "./b";
      f(); // -> f
      h();`,
  });
});

describe("CommonJS", () => {
  testCalls({
    "members of exports": `
      //- a.js
      function inner() {}
      exports.f = function () { this.g(); }; // -> g
      module.exports.g = () => exports.f(); // -> f
      exports.copy = inner;
      //- b.js
      const a = require("./a");
      const { g, copy } = require("./a");
      const f = require("./a").f;
      a.f(); // -> a.js#f
      f(); // -> a.js#f
      (0, a.g)(); // -> a.js#g
      copy(); // -> inner
      //- c.mjs
      import all, { f } from "./a.js";
      all.g(); // -> a.js#g
      f(); // -> a.js#f`,
    "an object as exports": `
      //- a.js
      function f() {}
      module.exports = { f, other: f, g() {} };
      //- b.js
      module.exports = { ...require("./a"), h() {} };
      //- c.js
      module.exports = require("./a");
      //- use.js
      import { g } from "./b";
      require("./a").other(); // -> f
      require("./b").f(); // -> f
      require("./c").g(); // -> a.js#g
      g(); // -> a.js#g`,
    "a function or class as exports": `
      //- a.js
      module.exports = function make() { return { go() {} }; };
      module.exports.extra = function () {};
      //- b.js
      module.exports = class B { run() {} };
      //- c.js
      var app = (exports = module.exports = {});
      app.listen = function () {};
      //- use.js
      const make = require("./a"), B = require("./b");
      make().go(); // -> make make.go
      make.extra(); // -> extra
      new B().run(); // -> B B.run
      require("./c").listen(); // -> app.listen`,
    "a local called exports is not the module's": `
      //- a.js
      function f(exports, module) { exports.g = () => {}; module.exports = () => {}; }
      if (f) return;
      //- b.js
      import { g } from "./a";
      g();
      require("./a")();`,
  });
});

testCalls({
  "scripts known by their first line": `
    //- lib.js
    exports.f = () => {};
    //- bin/go
    #!/usr/bin/env node
    require("../lib").f(); // -> f
    //- bin/typed
    #!/usr/bin/env -S deno run
    import { f } from "../lib.js";
    f() as 1; // -> f`,
});

describe("globals and augmentations", () => {
  testCalls({
    "scripts share their names, and a module may see them": `
      //- a.js
      function shared() {}
      function twice() {}
      //- b.js
      function twice() {}
      //- page.js
      shared(); // -> shared
      twice();
      //- module.js
      export function own() {}
      shared(); // -> shared?
      //- other.js
      own();`,
    "declared globals are certain": `
      //- env.d.ts
      declare function ambient(): void;
      //- setup.ts
      declare global { function added(): void; }
      export {};
      //- use.ts
      export {};
      ambient(); // -> ambient
      added(); // -> global.added`,
    "declare module adds to a class": `
      //- a.ts
      export class A {}
      //- b.ts
      export class A {}
      //- more.ts
      export {};
      declare module "./a" {
        interface A { run(): void }
        namespace A { function make(): void }
      }
      //- use.ts
      import { A } from "./a";
      import { A as B } from "./b";
      declare const a: A, b: B;
      a.run(); // -> a".A.run
      A.make(); // -> a".A~2.make
      b.run(); // -> a".A.run?`,
  });
});

/** Where `specifier` leads from the file `from`: a path, with `?` if it is a guess, or `broken`, or `outside`. */
async function resolved(specifier, from, files) {
  const texts = Object.entries(files).map(([path, text]) => [path, text.trim ? text : JSON.stringify(text)]);
  const { of, brokenImports } = await linkFixture({ ...Object.fromEntries(texts), [from]: `import "${specifier}";` });
  const edge = of("imports").find((row) => row.startsWith(`${from} `));
  return edge?.split(" -> ")[1] ?? (brokenImports.some((row) => row.startsWith(from)) ? "broken" : "outside");
}
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, ""]));
const options = (compilerOptions, more) => ({ compilerOptions, ...more });
const PATHS = options({ paths: { "@x/*": ["./gone/*", "./x/*"], "@x/deep/*": ["./y/*"], one: ["./y/a.ts"] } });
const XY = empty("x/a.ts", "x/deep/a.ts", "y/a.ts");
const vite = (alias, before = "") => ({
  "vite.config.ts": `${before}export default { resolve: { alias: ${alias} } };`,
  ...XY,
});
const KIT = { "package.json": { devDependencies: { "@sveltejs/kit": "2" } } };
const ROOT = { "package.json": { workspaces: ["libs/*"] } };
const ink = (manifest, ...paths) => ({
  ...ROOT,
  "libs/ink/package.json": { name: "@pen/ink", ...manifest },
  ...empty(...paths.map((path) => `libs/ink/${path}`)),
});

// biome-ignore format: one row per line
test.each([
  ["TypeScript before JavaScript", "./a", "m.ts", empty("a.js", "a.ts", "a/index.ts"), "a.ts"],
  ["the source of an output", "./a.js", "m.ts", empty("a.js", "a.tsx"), "a.tsx"],
  ["the source of a module", "./a.mjs", "m.ts", empty("a.ts", "a.mts"), "a.mts"],
  ["the source of a .cjs", "./a.cjs", "m.ts", empty("a.d.cts"), "a.d.cts"],
  ["a name with a dot", "./a.service", "m.ts", empty("a.service.ts"), "a.service.ts"],
  ["JSON", "./a.json", "m.ts", { "a.json": {} }, "a.json"],
  ["a folder", "..", "a/b/m.ts", empty("a.ts", "a/index.js"), "a/index.js"],
  ["the root folder", "../", "a/m.ts", empty("index.js"), "index.js"],
  ["a folder's main", "./a", "m.ts", { "a/package.json": { main: "go" }, "a/go.js": "" }, "a/go.js"],
  ["a missing file", "./a", "m.ts", empty("a.test.ts"), "broken"],
  ["above the root", "../a", "m.ts", {}, "outside"],
  ["an asset", "./a.css", "m.ts", {}, "outside"],
  ["a loader's query", "./a?raw", "m.ts", {}, "outside"],
  ["generated types", "./$types", "m.ts", {}, "outside"],
  ["paths, in order", "@x/a", "m.ts", { "tsconfig.json": PATHS, ...XY }, "x/a.ts"],
  ["the longest pattern", "@x/deep/a", "m.ts", { "tsconfig.json": PATHS, ...XY }, "y/a.ts"],
  ["an exact path, in a jsconfig", "one", "m.js", { "jsconfig.json": PATHS, ...XY }, "y/a.ts"],
  ["a claimed name that is missing", "@x/b", "m.ts", { "tsconfig.json": PATHS }, "broken"],
  ["a lone star claims nothing", "react", "m.ts", { "tsconfig.json": options({ paths: { "*": ["./x/*"] } }) }, "outside"],
  ["a path into node_modules", "r", "m.ts", { "tsconfig.json": options({ paths: { r: ["./node_modules/p"] } }) }, "outside"],
  ["baseUrl, with comments", "a", "m.ts", { "tsconfig.json": '{ // why\n"compilerOptions": { "baseUrl": "x", }, }', ...XY }, "x/a.ts"],
  ["paths start at baseUrl", "k", "m.ts", { "tsconfig.json": options({ baseUrl: "x", paths: { k: ["deep/a"] } }), ...XY }, "x/deep/a.ts"],
  ["a base's paths start at the base", "@x/a", "app/m.ts", { "app/tsconfig.json": { extends: ["@tsconfig/node22", "../base"] }, "base.json": PATHS, ...XY }, "x/a.ts"],
  ["the later base wins", "a", "m.ts", { "tsconfig.json": { extends: ["./1.json", "./2.json", "./tsconfig.json"] }, "1.json": options({ baseUrl: "x" }), "2.json": options({ baseUrl: "y" }), ...XY }, "y/a.ts"],
  ["a base in a workspace, with configDir", "a", "m.ts", { ...ink({}), "libs/ink/base.json": options({ baseUrl: `\${configDir}/y` }), "tsconfig.json": { extends: "@pen/ink/base.json" }, ...XY }, "y/a.ts"],
  ["the reference that includes the file", "a", "app/m.ts", { "tsconfig.json": { files: [], references: [{ path: "./tsconfig.x.json" }, { path: "y" }] }, "tsconfig.x.json": options({ baseUrl: "x" }, { exclude: ["app"] }), "y/tsconfig.json": options({ baseUrl: "." }, { include: ["../app/*.ts"] }), ...XY }, "y/a.ts"],
  ["a file that is left out uses the nearest", "a", "x/m.test.ts", { "tsconfig.json": {}, "x/tsconfig.json": options({ baseUrl: "." }, { exclude: ["*.test.ts"] }), ...XY }, "x/a.ts"],
  ["rootDirs", "./deep/a", "y/m.ts", { "tsconfig.json": options({ rootDirs: ["x", "y"] }), ...XY }, "x/deep/a.ts"],
  ["a Vite alias", "@/a", "m.ts", vite('{ "@": fileURLToPath(new URL("./x", import.meta.url)) }'), "x/a.ts"],
  ["a list of aliases", "k/a", "m.ts", vite('[{ find: "k", replacement: "/y" }]'), "y/a.ts"],
  ["an alias made of constants", "k", "m.ts", vite("table", "const root = dirname(fileURLToPath(import.meta.url)), table = { k: `${root}/x` + '/a' };"), "x/a.ts"],
  ["an alias from the working folder", "k/a", "m.ts", vite('{ k: path.resolve(process.cwd(), "y") }'), "y/a.ts"],
  ["an alias by a URL's path", "k/a", "m.ts", vite('{ k: new URL("y", import.meta.url).pathname }'), "y/a.ts"],
  ["Yarn's workspaces", "@pen/ink", "m.ts", { ...ink({}, "index.ts"), "package.json": { workspaces: { packages: ["libs/*"] } } }, "libs/ink/index.ts"],
  ["an alias to nothing", "k/b", "m.ts", vite('{ k: resolve(import.meta.dirname, "y") }'), "broken"],
  ["an alias to a package", "k/a", "m.ts", vite('{ k: "x" }'), "outside"],
  ["an alias that must be run", "k/a", "m.ts", vite('{ k: resolve(find(), "x") }'), "outside"],
  ["an alias of another package", "k/a", "app/m.ts", { ...vite('{ k: "/x" }'), "app/package.json": {} }, "outside"],
  ["webpack, with a helper", "k/a", "m.ts", { "build/webpack.base.conf.js": 'function at(dir) { return path.join(__dirname, "..", dir); }\nmodule.exports = { resolve: { alias: { k$: at("y"), k: at("x") } } };', ...XY }, "x/a.ts"],
  ["SvelteKit's $lib", "$lib/a", "m.ts", { ...KIT, "src/lib/a.ts": "" }, "src/lib/a.ts"],
  ["$lib in another place", "$lib/a", "m.ts", { ...KIT, "svelte.config.js": 'export default { kit: { files: { lib: "y" } } };', ...XY }, "y/a.ts"],
  ["SvelteKit's aliases", "$k/a", "m.ts", { "svelte.config.js": 'export default { kit: { alias: { "$k/*": "x/*" } } };', ...XY }, "x/a.ts"],
  ["SvelteKit's own modules", "$app/state", "m.ts", KIT, "outside"],
  ["@/ is a guess", "@/a", "app/m.ts", { "app/package.json": {}, "app/src/a.ts": "" }, "app/src/a.ts?"],
  ["a workspace's main", "@pen/ink", "m.ts", ink({ main: "go.js" }, "go.js", "index.js"), "libs/ink/go.js"],
  ["its output folder", "@pen/ink", "m.ts", ink({ main: "dist/esm/go.js" }, "src/go.ts"), "libs/ink/src/go.ts"],
  ["its outDir", "@pen/ink", "m.ts", { ...ink({ types: "made/go.d.ts" }, "ts/go.ts"), "libs/ink/tsconfig.json": options({ outDir: "made", rootDir: "ts" }) }, "libs/ink/ts/go.ts"],
  ["its outDir, with no rootDir", "@pen/ink", "m.ts", { ...ink({ main: "made/go.js" }, "ts/go.ts"), "libs/ink/tsconfig.build.json": options({ outDir: "made" }, { include: ["ts/**/*"] }) }, "libs/ink/ts/go.ts"],
  ["its subpath", "@pen/ink/go", "m.ts", ink({}, "src/go.ts"), "libs/ink/src/go.ts"],
  ["its conditions", "@pen/ink", "m.ts", ink({ exports: { types: "./a.ts", import: "./b.ts", "@pen/source": "./c.ts" } }, "a.ts", "b.ts", "c.ts"), "libs/ink/c.ts"],
  ["its patterns", "@pen/ink/go", "m.ts", ink({ exports: { "./*": { types: "./t/*.d.ts", default: "./p/*.js" } } }, "t/go.d.ts", "p/go.ts"), "libs/ink/p/go.ts"],
  ["an entry that is not built", "@pen/ink", "m.ts", ink({ main: "made/go.js" }), "outside"],
  ["pnpm", "@pen/ink", "m.ts", { ...ink({}, "index.ts"), "package.json": {}, "pnpm-workspace.yaml": "packages:\n  - 'libs/*'" }, "libs/ink/index.ts"],
  ["a local dependency", "@pen/ink", "m.ts", { ...ink({}, "index.ts"), "package.json": { dependencies: { "@pen/ink": "file:libs/ink" } } }, "libs/ink/index.ts"],
  ["a package outside the workspace", "@pen/ink", "m.ts", { ...ink({}, "index.ts"), "package.json": {} }, "outside"],
  ["itself through exports", "me", "m.ts", { "package.json": { name: "me", exports: "./a.js" }, "a.ts": "" }, "a.ts"],
  ["itself in another way", "me", "m.ts", { "package.json": { name: "me", main: "a.js" }, "a.ts": "" }, "a.ts?"],
  ["Node's module of its name", "events", "m.ts", { "package.json": { name: "events" }, "index.js": "" }, "outside"],
  ["imports", "#x/a", "m.ts", { "package.json": { imports: { "#x/*": "./x/*.js" } }, ...XY }, "x/a.ts"],
  ["an unlisted import", "#y", "m.ts", { "package.json": { imports: {} } }, "broken"],
])("a specifier: %s", async (_, specifier, from, files, wanted) => {
  expect(await resolved(specifier, from, files)).toBe(wanted);
});

testCalls({
  "all that comes through a guessed module is possible": `
    //- src/a.ts
    export function f() {}
    //- src/b.ts
    import { f } from "@/a";
    import * as all from "@/a";
    f(); // -> f?
    all.f(); // -> f?
    require("@/a").f(); // -> f?`,
});

test("a missing export is reported only for a module that is known in full", async () => {
  const { brokenImports } = await linkFixture(`
    //- whole.ts
    export * from "./a";
    //- a.ts
    export const a = 1;
    //- partly.ts
    export * from "lib";
    //- common.js
    exports.a = 1;
    //- mixed.ts
    export * from "./common";
    //- types.d.ts
    export const a: 1;
    //- more.ts
    declare module "./a" { const added: 1 }
    //- use.ts
    import { a, added, b } from "./whole";
    import d from "./a";
    import { c } from "./partly";
    import { e } from "./common";
    import { f } from "./mixed";
    import g from "./types";
    export { h } from "./a";`);
  expect(brokenImports).toEqual([
    'use.ts:1: "./whole" does not export "b".',
    'use.ts:2: "./a" does not export "default".',
    'use.ts:7: "./a" does not export "h".',
  ]);
});
