import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { engineIn } from "../../../support/engine.ts";
import { git, repository, writeFiles } from "../../../support/project.ts";

const shop = engineIn(
  repository({
    "package.json": '{ "name": "shop", "workspaces": ["*"], "scripts": { "build": "tsc", "test": "vitest" } }',
    "pnpm-lock.yaml": "lockfileVersion: 9",
    "core/package.json": '{ "name": "@shop/core", "main": "dist/price.js" }',
    "core/src/price.ts": [
      "export function price(a, b) {",
      "  // if this comment counted, or the string, it would be 6. TODO: round",
      '  const note = "if && TODO: no comment";',
      "",
      "  if (a && b) return a?.cost;",
      "  return a ? 1 : 2; /* FIXME negative */",
      "}",
      "export function untested(a) { for (const b of a) while (b) price(a, b); }",
    ].join("\r\n"),
    "core/src/shapes.ts": [
      "export interface Shape { area(): number }",
      "export interface Solid extends Shape {}",
      "export class Cube implements Solid { area() { return 6; } }",
      "export class Die extends Cube { area() { return 1; } }",
    ],
    "core/src/table.ts": ["// @generated", "export function big(a) { return a && a && a && a && a; } // TODO: no"],
    "cli/package.json": '{ "name": "@shop/cli", "bin": "dist/run.js" }',
    "cli/src/run.ts": ['import { price } from "@shop/core";', 'import "./sale";', "price(1, 2);"],
    "cli/src/sale.ts": ['import { price } from "@shop/core";', "export const sale = () => price(0, 0);"],
    "test/helper.ts": "export function helper(a) { return a && a && a && a && a; }",
    "test/price.test.ts": [
      'import { price } from "../core/src/price";',
      'import { helper } from "./helper";',
      "helper(price());",
    ],
  }),
);
const call = (name, args) => shop.tool(`tracedecay_${name}`, args);
const scores = async (name, args) => (await call(name, args)).data.ranking.map(({ name, score }) => `${name} ${score}`);

test("overview gives the packages, entry points, central symbols and commands", async () => {
  const { text } = await call("overview");
  expect(text).toContain("TypeScript (4 files)");
  expect(text).toContain("cli (@shop/cli, 2) → core");
  expect(text).toContain("Programs start in: cli/src/run.ts\nPublic API: core/src/price.ts");
  expect(text).toContain("2 core/src/price.ts#price");
  expect(text).toContain("`pnpm run build` `pnpm run test`");
  expect(text).not.toContain("helper");
});

test("overview splits a back end at the root, beside a larger front end", async () => {
  const pages = Array.from({ length: 5 }, (_, at) => [`web/page${at}.js`, "run();"]);
  const server = ["ledger/a.js", "ledger/b.js", "gate/a.js", "gate/b.js"].map((path) => [path, "run();"]);
  const files = { "package.json": "{}", "web/package.json": "{}", ...Object.fromEntries([...pages, ...server]) };
  const { data } = await engineIn(repository(files)).tool("tracedecay_overview");
  expect(data.packages.map(({ path }) => path)).toEqual(["web", "gate", "ledger"]);
});

test("overview knows how each language starts a program, and the commands of its packages", async () => {
  const programs = {
    "cs/Program.cs": "Run();",
    "cs/Start.cs": "class Start { static void Main() {} }",
    "js/src/main.js": "run();",
    "js/tool.js": "#!/usr/bin/env node\n",
    "py/guarded.py": 'if __name__ == "__main__":\n    run()\n',
    "py/wsgi.py": "",
    "rb/config.ru": "run App",
    "rb/tool.rb": "#!/usr/bin/env ruby\n",
    "scala/A.scala": "object A { def main(all: Array[String]): Unit = () }",
    "scala/B.scala": "@main def start(): Unit = ()",
    "scala/C.scala": "object C extends App",
    "scala/D.scala": "object D extends IOApp",
    "swift/A.swift": "@main struct A {}",
    "swift/main.swift": "run()",
  };
  const { data } = await engineIn(
    repository({
      ...programs,
      "js/package.json": "{}",
      "js/src/index.js": "export const idle = 1;",
      "py/idle.py": "",
      "rb/Gemfile": "",
      "rb/.rspec": "",
      "rb/Rakefile": "",
      "dart/pubspec.yaml": "dependencies:\n  flutter:\n    sdk: flutter\n",
      "dart/a.dart": "",
      "php/composer.json": '{ "require-dev": { "phpunit/phpunit": "11" } }',
      "php/a.php": "<?php",
      "rust/Cargo.toml": "[workspace]\n",
      "rust/a.rs": "",
    }),
  ).tool("tracedecay_overview");
  expect(data.entry_points).toEqual(expect.arrayContaining(Object.keys(programs)));
  expect(data.entry_points).not.toContain("py/idle.py");
  const wanted = [
    "bundle exec rspec",
    "bundle exec rake",
    "flutter test",
    "vendor/bin/phpunit",
    "cargo test --workspace",
  ];
  expect(data.commands.map(({ command }) => command)).toEqual(expect.arrayContaining(wanted));
});

test("a repeat sees a change to a file that is not indexed", async () => {
  const engine = engineIn(repository({ "main.py": "print(1)\ndef _spare_part(): pass\n", "jobs.cfg": "" }));
  const counted = async () => {
    // A file's stamp vouches for it only after a moment.
    await setTimeout(100);
    return (await engine.tool("tracedecay_health")).data.dead_symbols;
  };
  expect(await counted()).toBe(1);
  expect(await counted()).toBe(1);
  writeFiles(engine.root, { "jobs.cfg": "run = main:_spare_part" });
  expect(await counted()).toBe(0);
});

test("overview fits its page however many packages there are", async () => {
  const paths = Array.from({ length: 60 }, (_, at) => `${at}-${"long-name-".repeat(8)}/a.js`);
  const { text } = await engineIn(repository(Object.fromEntries(paths.map((path) => [path, "run();"])))).tool(
    "tracedecay_overview",
    { limit: 500 },
  );
  expect(text.length).toBeLessThanOrEqual(3000);
  expect(text).toMatch(/and \d+ more[\s\S]*tracedecay_health/);
});

test("rankings leave out tests, generated code, comments and strings", async () => {
  expect(await scores("complexity", { limit: 2 })).toEqual(["price 4", "untested 3"]);
  expect(await scores("largest", { limit: 1 })).toEqual(["price 5"]);
  expect(await scores("coupling", { direction: "fan_in" })).toEqual(["price.ts 2", "sale.ts 1"]);
  expect(await scores("coupling", { direction: "fan_out", path: "cli" })).toEqual(["run.ts 2", "sale.ts 1"]);
  const { ranking } = (await call("test_risk", { path: "core/src/price.ts" })).data;
  expect(ranking).toMatchObject([
    { name: "untested", reached: "never", score: 3 },
    { name: "price", reached: "directly", score: 1.2 },
  ]);
});

test("a cursor continues a ranking, and an unknown path is refused", async () => {
  const { next_cursor } = (await call("complexity", { limit: 1 })).data;
  expect(await scores("complexity", { limit: 1, cursor: next_cursor })).toEqual(["untested 3"]);
  expect(await call("largest", { path: "nowhere" })).toMatchObject({
    isError: true,
    text: expect.stringContaining("nowhere"),
  });
});

test("hotspots weigh connections by commits", async () => {
  const root = repository({
    "calm.ts": "export const calm = () => 1;",
    "use.ts": 'import { calm } from "./calm";\nimport { busy } from "./busy";\ncalm(busy());',
  });
  for (const version of [1, 2, 3]) {
    writeFiles(root, { "busy.ts": `export const busy = () => ${version};` });
    git(root, "add", "-A");
    git(root, "commit", "-qm", "change");
  }
  expect((await engineIn(root).tool("tracedecay_hotspots")).data.ranking).toMatchObject([
    { name: "busy", commits: 3, score: 3 },
    { name: "calm", commits: 1, score: 2 },
  ]);
});

test("todos are comments, the urgent first", async () => {
  expect((await call("todos")).data.results).toMatchObject([
    { file: "core/src/price.ts", line: 6, text: "FIXME negative" },
    { line: 2, text: "TODO: round" },
  ]);
  expect((await call("todos", { kinds: ["todo"] })).data.total).toBe(1);
});

test("hierarchies, implementations and dependents", async () => {
  const names = async (tool, args) => (await call(tool, args)).data.symbols.map(({ id }) => id.split("#")[1]);
  expect(await names("type_hierarchy", { node_id: "Cube" })).toEqual(["Solid", "Shape", "Die"]);
  expect((await call("type_hierarchy", { node_id: "Shape", maximum_depth: 1 })).text).toContain("2 more lie deeper");
  expect(await names("implementations", { node_id: "Shape" })).toEqual(["Cube", "Die"]);
  expect(await names("implementations", { node_id: "Shape.area" })).toEqual(["Cube.area", "Die.area"]);
  const { data } = await call("file_dependents", { file: "core/src/price.ts" });
  expect(data.files).toEqual(["cli/src/run.ts", "cli/src/sale.ts", "test/price.test.ts"]);
});

test("health leads to each analysis", async () => {
  const { text, data } = await call("health");
  expect(text.match(/^tracedecay_\w+/gm)).toHaveLength(8);
  expect(data).toMatchObject({ files: 4, cycles: 0, todos: 2 });
});

test("circular counts only imports that run at load, and cuts the least used", async () => {
  const { data, text } = await engineIn(
    repository({
      "a.ts": ['import { b } from "./b";', "export const a = () => b();", "b();"],
      "b.ts": ['import { c } from "./c";', "export const b = () => c();", "c();"],
      "c.ts": ["import {", "  a,", '} from "./a";', "export const c = () => a;"],
      "lock.ts": ['import { Key } from "./key";', "export class Lock { key?: Key }"],
      "key.ts": ['import { Lock } from "./lock";', "export class Key { lock = new Lock() }"],
      "late.js": ['exports.late = function () { return require("./soon"); };', 'import("./soon");'],
      "soon.js": 'require("./late");',
      "pkg/__init__.py": "from .hen import hen\n",
      "pkg/hen.py": ["from . import egg", "def hen(): return egg"],
      "pkg/egg.py": [
        "from typing import TYPE_CHECKING",
        "if TYPE_CHECKING:",
        "    from .hen import hen",
        "def lay(",
        "):",
        "    from .hen import hen",
      ],
      "till.py": "from stock.units import KILO\n",
      "stock/__init__.py": "import till\n",
      "stock/units.py": "KILO = 1\n",
      "x.py": ["try:", "    import y", "except ImportError: pass"],
      "y.py": "import x\n",
      ...Object.fromEntries(
        ["verbatimModuleSyntax", "preserveValueImports"].flatMap((option) => [
          [`${option}/tsconfig.json`, JSON.stringify({ compilerOptions: { [option]: true } })],
          [`${option}/m.ts`, 'import { N } from "./n";\nexport class M { n?: N }'],
          [`${option}/n.ts`, 'import { M } from "./m";\nexport class N { m?: M }'],
        ]),
      ),
      "options.json": '{ "compilerOptions": { "verbatimModuleSyntax": true } }',
      "shapes.d.ts": 'import "./drawn";',
      "drawn.ts": 'import "./shapes";',
      "z.go": "package z\n",
    }),
  ).tool("tracedecay_circular");
  expect(data.cycles.map(({ members }) => members.toSorted())).toEqual([
    ["stock/__init__.py", "till.py"],
    ["x.py", "y.py"],
    ["preserveValueImports/m.ts", "preserveValueImports/n.ts"],
    ["verbatimModuleSyntax/m.ts", "verbatimModuleSyntax/n.ts"],
    ["a.ts", "b.ts", "c.ts"],
  ]);
  expect(data.cycles[4].cut).toEqual({ from: "c.ts", to: "a.ts", line: 3, uses: 1 });
  expect(text).toMatch(/Not judged.*Go \(1 file\)/);
});

test("each language counts an if, a loop and an and, but not those in its comments and strings", async () => {
  const body = '{ /* if */ if (a && b) { log("if"); }\n while (a) { } }';
  const files = {
    "a.c": `void f(int a, int b) ${body}`,
    "a.cs": `class A { void f(bool a, bool b) ${body} }`,
    "a.dart": `void f(a, b) ${body}`,
    "a.ex": 'defmodule A do\n def f(a, b) do # if\n if a and b, do: log("if")\n for x <- a, do: x\n end\nend',
    "a.go": "package a\nfunc f(a, b bool) { /* if */ if a && b { log(`if`) }; for a { } }",
    "a.java": `class A { void f(boolean a, java.util.List<? extends A> b) ${body} }`,
    "a.kt": `fun f(a: Boolean, b: Boolean) ${body}`,
    "a.lua": 'function f(a, b) -- if\n if a and b then log("if") end\n while a do end\nend',
    "a.php": '<?php function f($a, $b) { # if\n if ($a && $b) { log("if"); } while ($a) { } }',
    "a.py": 'def f(a, b):\n    """if"""\n    if a and b: pass  # if\n    while a: pass',
    "a.rb": 'def f(a, b) # if\n  log("if") if a && b\n  while a do end\nend',
    "a.rs": `fn f<'a>(a: &'a bool, b: bool) { run(|| r#"" if"#); if a && b { } while a { } }`,
    "a.scala": `def f(a: Boolean, b: Boolean) = ${body}`,
    "a.sh": 'f() { # if\n if a && b; then echo "if"; fi\n while a; do :; done\n}',
    "a.swift": `func f(a: Bool, b: Bool) ${body}`,
    "a.ts": 'function f(a?, b?) { if (a && b) { /"if/.test(`if`); } while (a) a.catch(); }',
    "a.vue": `<template><p>if it's so</p></template>\n<script setup>\nfunction f(a, b) ${body}\n</script>`,
  };
  const { data } = await engineIn(repository(files)).tool("tracedecay_complexity", { limit: 50 });
  expect(data.ranking.map(({ file, score }) => `${file} ${score}`)).toEqual(
    Object.keys(files).map((file) => `${file} 4`),
  );
});
