/**
 * One row per rule of a move. The symbol `it` moves from the first file to the file whose name ends the row's title, and
 * importers are updated. `+ text` and `- text` say what a file holds afterwards, and `?` marks a line that is listed.
 */
import { expect, test } from "vitest";
import { contentsAfter } from "../../../../../src/engine/features/edit/change.ts";
import { planMove } from "../../../../../src/engine/features/edit/move/plan.ts";
import { engineIn } from "../../../../support/engine.ts";
import { filesOf } from "../../../../support/fixture.ts";
import { scratch, writeFiles } from "../../../../support/project.ts";

const CLAIM = /^([+-]) (.*)\n/gm;

async function move(title, fixture) {
  const marked = Object.entries(filesOf(fixture));
  const texts = marked.map(([path, text]) => [path, text.replace(CLAIM, "").replace(/ \?$/gm, "")]);
  const files = Object.fromEntries(texts.filter(([path, text]) => text !== "" || path.includes("__init__")));
  const root = writeFiles(scratch(), files);
  const { changes, possible, whyPassedOn } = await engineIn(root).inspect((project) => {
    const symbol = project.symbolsIn(marked[0][0]).find(({ name }) => /^(it|It|IT|test_it|metadata)$/.test(name));
    return planMove(project, symbol, title.split(" ").at(-1), !title.includes("without updates"));
  });
  for (const [path, content] of contentsAfter(root, changes)) files[path] = content.toString();
  return { marked, files, possible, whyPassedOn };
}

const MOVES = {
  "directives and pragmas go to a new file, and so do imports for their effect: ui/b.tsx": `
    //- a.tsx
    /** @jsxImportSource preact */
    'use client';
    import './a.css';
    export function It() { return <i />; }
    + 'use client';
    //- ui/keep.ts
    export {};
    //- ui/b.tsx
    + /** @jsxImportSource preact */⏎'use client';⏎import "../a.css";⏎`,
  "files with the same directive exchange code: b.ts": `
    //- a.ts
    'use server';
    export async function it() {}
    //- b.ts
    "use server";
    export async function other() {}
    - 'use server'
    + function it`,
  "a type needs no directive: b.ts": `
    //- a.ts
    'use client';
    export type It = string;
    //- b.ts
    - use client`,
  "a licence stays, a comment goes along, and a string is no comment: b.ts": `
    //- a.ts
    // Licence

    import { x } from "./x";
    export const t = \`
    // text\`;
    // Mine.
    export const it = () => x;
    + // text
    - Mine
    //- x.ts
    export const x = 1;
    //- b.ts
    // Licence

    /** Own. */
    export const own = 1;
    + // Licence⏎⏎import { x } from "./x";⏎⏎/** Own. */
    + // Mine.⏎export const it`,
  "an import keeps its attributes: b.ts": `
    //- a.ts
    import data from "./d.json" with { type: "json" };
    export const it = () => data;
    //- d.json
    {}
    //- b.ts
    + import data from "./d.json" with { type: "json" };`,
  "JSX needs no import of React: b.tsx": `
    //- a.tsx
    export const It = () => <i />;
    //- b.tsx
    import React from "react";
    export const Other = () => <b />;
    + const It`,
  "a namespace's values, types and elements are rewritten: new.tsx": `
    //- a.tsx
    export class It {}
    export const other = 1;
    //- all.tsx
    import * as a from "./a";
    export const x: a.It = <a.It>{{ a: 1 }}</a.It>;
    + import * as new_module from "./new";⏎export const x: new_module.It = <new_module.It>{{ a: 1 }}</new_module.It>
    - ./a
    //- some.ts
    import * as a from "./a";
    export const y = [a.It, a.other];
    + from "./a"
    + [new_module.It, a.other]`,
  "a namespace that is handed on keeps the name: b.ts": `
    //- a.ts
    export const it = 1;
    + export { it } from "./b"
    //- db.ts
    import * as schema from "./a";
    export const db = () => ({ schema });`,
  "a dynamic import and a mock keep the name, and are listed: b.ts": `
    //- a.ts
    export const it = 1;
    + export { it } from "./b"
    //- lazy.ts
    export const load = (key) => import("./a").then((all) => all[key]); ?
    //- a.test.ts
    vi.mock("./a"); ?
    // vi.mock("./a");`,
  "an entity stays where a glob finds it: b.ts": `
    //- a.entity.ts
    import { Entity } from "orm";
    @Entity()
    export class It {}
    + export { It } from "./b"`,
  "a service needs nothing left behind: b.ts": `
    //- a.ts
    import { Injectable } from "nest";
    @Injectable()
    export class It {}
    - It`,
  "a constant goes above a hoisted function's first call: b.ts": `
    //- a.ts
    export const it = 1;
    //- b.ts
    import { it } from "./a";
    export const x = get();
    function get() { return it; }
    + const it = 1;⏎⏎export const x`,
  "a pure value moves past any code: b.ts": `
    //- a.ts
    console.log(1);
    export const it = new Map([[1, 2]]);
    //- b.ts
    + new Map`,
  "Python's qualified uses follow in their own manner: shop/pages.py": `
    //- shop/views.py
    def it(): pass
    def other(): pass
    - it
    //- shop/__init__.py
    //- shop/urls.py
    from . import views
    urls = [views.it, views.other]
    + from . import views, pages⏎urls = [pages.it, views.other]
    //- main.py
    import shop.views
    pages = shop.views.it()
    + from shop import pages as shop_pages⏎pages = shop_pages.it()
    - views
    //- late.py
    def run():
        import shop.views as v
        return v.it()
    + import pages⏎    return pages.it()`,
  "a local that hides the module is left alone: b.py": `
    //- a.py
    def it(): pass
    + from b import it
    //- c.py
    import a
    def f(a): return a.it()
    a.it()
    + return a.it()⏎b.it()`,
  "the destination's own qualified use loses its module: b.py": `
    //- a.py
    def it(): pass
    //- b.py
    import a
    x = [a.it]
    + def it(): pass⏎⏎⏎x = [it]
    - import a
    //- c.py
    import a
    import b as mine
    a.it()
    + mine.it()`,
  "a module stays imported for a quoted annotation, and in a package: b.py": `
    //- a.py
    def it(): pass
    class Other: pass
    //- c.py
    import a
    def f(x: "a.Other"): a.it()
    + import a⏎import b
    //- p/__init__.py
    import a
    a.it()
    + import a⏎import b`,
  "a view stays loaded: pages.py": `
    //- views.py
    from core import app
    @app.route("/")
    def it(): pass
    + from pages import it
    //- core.py
    app = object()`,
  "a blueprint that is made before its views are loaded closes no cycle: web/pages.py": `
    //- web/views.py
    from web import bp
    from flask import abort, request, g
    @bp.route("/")
    def it(): return request, g
    def other(): abort()
    + from flask import abort⏎from web.pages import it
    //- web/__init__.py
    bp = object()
    from web import views`,
  "a class whose method is a receiver stays loaded: b.py": `
    //- a.py
    class It:
        @receiver("saved")
        def on_save(): pass
    + from b import It`,
  "a file's opening comments stay first: b.py": `
    //- a.py
    # coding: utf-8
    def it(): pass
    + # coding: utf-8
    //- b.py
    - coding`,
  "an import goes below the line that names the encoding: b.py": `
    //- a.py
    from __future__ import annotations
    import os
    def it(): os
    //- b.py
    #!/usr/bin/env python
    # coding: utf-8
    x = 1
    + utf-8⏎import os
    - __future__`,
  "a file that acts may lose an importer, if its program still loads it: b.py": `
    //- a.py
    def it(): pass
    start()
    //- c.py
    from a import it
    + from b import it
    //- main.py
    import a, c`,
  "what reads the environment may leave imports that do nothing: b.py": `
    //- a.py
    import c
    import os
    it = os.getenv("A")
    //- c.py
    x = 1
    //- b.py
    + getenv`,
  "locals of every kind are not taken for the file's names: b.ts": `
    //- a.ts
    const [a, b, c, d, e, f] = [];
    export function it(x: { [e: string]: 1 }, y: { [f in "k"]: f }) {
      for (let a = 0; a < 1; a++);
      for (const b of []) b;
      try {} catch (c) { c; }
      switch (x) { case 1: const d = 1; d; }
    }
    //- b.ts
    - import`,
  "a name in a list of exports is not exported twice, and a named re-export follows: b.ts": `
    //- a.ts
    const x = 1;
    export { x };
    export const it = () => x;
    - export const x
    //- c.ts
    export { it as other } from "./a";
    + export { it as other } from "./b";`,
  "an import that the destination has serves, and a field is not worked out at load: b.ts": `
    //- a.ts
    import "polyfill";
    start();
    export const x = 1;
    export class It { at = now(x); }
    //- b.ts
    import "polyfill";
    import { x } from "./a";
    + import { x } from "./a";⏎⏎export class It`,
  "a barrel may pass on both files: b.ts": `
    //- a.ts
    export const it = 1;
    //- b.ts
    export const x = 1;
    //- all.ts
    export * from "./a";
    export * from "./b";
    - it`,
  "an import for the type checker keeps its guard, and closes no cycle: b.py": `
    //- a.py
    from typing import TYPE_CHECKING
    if TYPE_CHECKING:
        from c import C
    def it(c: "C"): pass
    //- c.py
    import b
    class C: pass
    //- b.py
    x = 1
    + from typing import TYPE_CHECKING⏎if TYPE_CHECKING:⏎    from c import C⏎`,
  "a file that is emptied need load nothing: b.py": `
    //- a.py
    import c
    def it(): c.f()
    - import
    //- c.py
    start()`,
  "a library's subclass that nothing uses stays in sight, and prose names no place: b.py": `
    //- apps.py
    from django.apps import AppConfig
    class It(AppConfig): pass
    + from b import It
    //- NEWS.md
    Added apps.It.`,
  "an import that a backslash continues stays whole: b.py": `
    //- a.py
    from kit import x, \\
        y
    def it(): y
    + from kit import x⏎
    //- b.py
    from kit import v, \\
        w
    + w, y⏎`,
  "a wrapped function need not: b.py": `
    //- a.py
    from web import login_required
    @login_required
    def it(): pass
    - it`,
  "a subclass that its base takes note of stays loaded: b.py": `
    //- a.py
    from base import Plugin
    class It(Plugin): pass
    + from b import It
    //- base.py
    class Plugin:
        def __init_subclass__(cls): pass`,
  "a value that is made for its effect stays loaded: b.py": `
    //- a.py
    import atexit
    it = atexit.register(print)
    + from b import it`,
  "a model stays where its framework looks: b.py": `
    //- models.py
    from django.db import models
    class It(models.Model): pass
    + from b import It`,
  "a test is not offered twice, without updates: test_b.py": `
    //- test_a.py
    def test_it(): pass
    - test_it`,
  "a wildcard import still finds it: b.py": `
    //- a.py
    def it(): pass
    + from b import it
    //- c.py
    from a import *
    it()`,
  "a patched import stays, and the patch is listed: b.py": `
    //- a.py
    import time
    def it(): return time.time()
    + import time
    //- test_a.py
    patch("a.time.time") ?
    # "a.time"`,
  "an entry point in a manifest keeps its name: b.py": `
    //- cli.py
    def it(): pass
    + from b import it
    //- pyproject.toml
    [project.scripts]
    shop = "cli:it" ?`,
  "labels, keys and inner names are not taken for the file's names: b.tsx": `
    //- a.tsx
    const [a, b, c, d, e, f] = [];
    export function it<f>() {
      for (const a in {}) a;
      class K { static { const b = 1; b; } }
      enum E { d }
      return [class c { x = c; }, <i e="" />];
    }
    //- b.tsx
    - import`,
  "a fragment takes React along: b.tsx": `
    //- a.tsx
    import React from "react";
    export const It = () => <></>;
    //- b.tsx
    + import React`,
  "imports and re-exports of types stay so: b.ts": `
    //- a.ts
    import type { T } from "./t";
    import { type U, v } from "./t";
    export class It { f(t: T, u: U) { v; } }
    //- t.ts
    export class T {}
    export class U {}
    export const v = 1;
    //- b.ts
    + import { type T, type U, v } from "./t";
    //- c.ts
    import type { It } from "./a";
    + import type { It } from "./b";
    //- d.ts
    export type { It } from "./a";
    + export type { It } from "./b";`,
  "types that import each other close no cycle: b.ts": `
    //- a.ts
    import { Shape, Size } from "./c";
    export interface It { shape: Shape; size: Size }
    //- c.ts
    import { x } from "./b";
    import { It } from "./a";
    export interface Shape {}
    export type Size = It;
    export const y = x;
    + import { x, type It } from "./b"
    //- b.ts
    export const x = 1;`,
  "what the destination imports already serves, by any path: lib/b.ts": `
    //- a.ts
    import { x } from "./lib/x.js";
    import type { T } from "./lib/x.js";
    export type Own = 1;
    export const it = (t: T, own: Own) => x;
    //- lib/x.ts
    export const x = 1;
    export class T {}
    //- lib/b.ts
    import { x, type T } from "./x";
    import type { Own } from "../a";
    - x.js`,
  "what the destination declares needs no import: b.ts": `
    //- a.ts
    import { x } from "./b";
    export const it = () => x;
    //- b.ts
    export const x = 1;
    - import`,
  "a default import joins no list: b.ts": `
    //- a.ts
    import x from "kit";
    export const it = () => x;
    //- b.ts
    import { y } from "kit";
    + import x from "kit"`,
  "an alias stays one: src/b.ts": `
    //- src/a.ts
    export const it = 1;
    //- src/c.ts
    import { it } from "@/a";
    + from "@/b"
    //- tsconfig.json
    { "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }`,
  "strict mode is no directive, and an empty .mts is a module: b.mts": `
    //- a.mts
    "use strict";
    export const it = 1;
    //- b.mts
    const other = 1;
    - strict`,
  "a marker goes to a new file once: b.ts": `
    //- a.ts
    import "server-only";
    export const it = 1;
    //- b.ts
    - only";⏎import`,
  "a barrel that has the name gains no second: b.ts": `
    //- a.ts
    export const it = 1;
    export const x = 1;
    //- named.ts
    export * from "./a";
    export { it } from "./other";
    - ./b
    //- own.ts
    export * from "./a";
    export const it = 2;
    - ./b
    //- other.ts
    export const it = 3;`,
  "the destination's import through a barrel goes: b.ts": `
    //- a.ts
    export const it = 1;
    //- all.ts
    export { it } from "./a";
    //- b.ts
    import { it } from "./all";
    export const x = () => it;
    - import`,
  "imports that others take from the file stay: b.py": `
    //- a.py
    import os
    import re
    import sys
    def it(): os, re, sys
    + import os⏎import re⏎
    - sys
    //- c.py
    from a import os
    //- d.py
    import a
    a.re`,
  "an import that a wildcard takes from the file stays: b.py": `
    //- a.py
    import os
    def it(): os
    + import os
    //- c.py
    from a import *`,
  "an import inside a function stays there: b.py": `
    //- a.py
    def it(): pass
    //- b.py
    x = 1
    //- c.py
    from b import x
    def f():
        from a import it
    + def f():⏎    from b import it`,
  "a module below an imported package is followed: shop/b.py": `
    //- shop/a.py
    def it(): pass
    //- shop/__init__.py
    from . import a
    //- c.py
    import shop
    shop.a.it()
    + b.it()`,
  "a name in a comment or a string is still free: b.py": `
    //- a.py
    def it(): pass
    //- c.py
    import a
    a.it("b")  # b
    + ⏎b.it("b")`,
  "others may assign what the move does not touch: b.py": `
    //- a.py
    def it(): pass
    n = 1
    //- c.py
    import a
    a.n = 2
    a.it.label = 3
    + b.it.label`,
  "a wildcard of the project that lacks the name captures nothing: b.py": `
    //- a.py
    def it(): open()
    //- b.py
    import os
    from c import *
    + def it
    //- c.py
    import re
    x = 1`,
  "a lambda is not worked out at load: b.py": `
    //- a.py
    start()
    it = lambda: os.getcwd()
    //- b.py
    + lambda`,
  "a constant expression is no state: b.py": `
    //- a.py
    it = (1 + 2, 3)
    print(it)
    //- c.py
    import a
    from a import it
    print(it)
    + from b import it`,
  "a plain base asks for nothing: b.py": `
    //- a.py
    class It(Exception): pass
    - It`,
  "a key of a module that is handed on is listed: b.py": `
    //- a.py
    def it(): pass
    //- c.py
    import a
    getattr(a, "it") ?`,
  "the name of registered code is listed without updates too: b.py": `
    //- a.py
    from jobs import task
    @task
    def it(): pass
    //- c.py
    send("a.it") ?`,
  "a value that is made from shared state stays loaded: b.py": `
    //- a.py
    from c import enrol
    it = enrol()
    + from b import it
    //- c.py
    names = []
    def enrol(): names.append(1)
    //- d.py
    from a import it
    print(it)`,
  "of two imports of a name, the one above the use counts: b.py": `
    //- a.py
    def it(): pass
    //- c.py
    def f():
        import a
        a.it()
    def g():
        import a
        return a.other
    + import b⏎    b.it()`,
  "a call that is only possible is no use: b.ts": `
    //- a.ts
    export function it() {}
    - it
    //- c.js
    thing.it(); it();
    - import`,
  "barrels that pass each other on are read once: b.ts": `
    //- a.ts
    export const it = 1;
    //- b.ts
    export const x = 1;
    + const it
    //- c.ts
    export * from "./b";
    //- all.ts
    export * from "./b";
    export * from "./c";`,
};

test.each(Object.entries(MOVES))("%s", async (title, fixture) => {
  const { marked, files, possible } = await move(title, fixture);
  for (const [path, text] of marked) {
    for (const [, sign, claim] of text.matchAll(CLAIM)) {
      const found = expect(files[path], path);
      (sign === "+" ? found : found.not).toContain(claim.replaceAll("⏎", "\n"));
    }
  }
  const listed = marked.flatMap(([path, text]) =>
    text.split("\n").flatMap((line, index) => (line.endsWith(" ?") ? `${path}:${index + 1}` : [])),
  );
  expect(possible.map(({ file, line }) => `${file}:${line}`).sort()).toEqual(listed.sort());
});

test.each([
  ["a dynamic import and a mock", "lazy.ts takes the module as a whole"],
  ["a wildcard import still", "c.py takes the module as a whole"],
  ["a namespace that is handed on", "db.ts takes the module as a whole"],
  ["a local that hides", "c.py may use it there"],
  ["an entry point in a manifest", "a string names it there"],
  ["a view stays loaded", "loading it has an effect"],
  ["a model stays", "its place matters to"],
  ["a library's subclass", "the library of"],
])("the row %j says why the name stays", async (start, reason) => {
  const [title, fixture] = Object.entries(MOVES).find(([each]) => each.startsWith(start));
  expect((await move(title, fixture)).whyPassedOn).toContain(reason);
});

test("a new file has the line ends of the old one", async () => {
  const { files } = await move(
    "b.ts",
    '//- a.ts\nimport { x } from "x";\r\nexport const it = () =>\r\n  x;\r\n// End.',
  );
  expect(files["b.ts"]).toBe('import { x } from "x";\r\n\r\nexport const it = () =>\r\n  x;\r\n');
});

const TS = "export function it() {}";
const PY = "def it(): pass";

/** The reason, then paths and texts. It moves to `b`, unless the reason is followed by another path. */
const REFUSALS = [
  ['has "use client"', "a.ts", `'use client';\n${TS}`, "b.ts", "export {};"],
  ['has "use server"', "a.ts", TS, "b.ts", "'use server';\nexport {};"],
  ['has "server-only"', "a.ts", `import "server-only";\n${TS}`, "b.ts", "export {};"],
  ["has @ts-nocheck", "a.ts", `// @ts-nocheck\n${TS}`, "b.ts", "export {};"],
  ["may depend on the import at a.ts:1", "a.ts", `import "polyfill";\n${TS}`, "b.ts", "export {};"],
  [
    'a.ts would have to export "wipe"',
    "a.ts",
    "'use server';\nasync function wipe() {}\nexport const it = async () => wipe();",
  ],
  [
    'b.ts would have to export "it"',
    "a.ts",
    "'use server';\nasync function it() {}\nexport const f = async () => it();",
  ],
  ["cannot pass it on: without updates b.ts", "a.ts", `'use server';\n${TS}`],
  ["only what its router knows: to app/page.ts", "a.ts", TS, "app/page.ts", "export default 1;"],
  ["is used as a whole in c.ts", "a.ts", TS, "b.ts", "export {};", "c.ts", 'export * as all from "./b";'],
  ["matters to the router of Next.js", "app/page.ts", "export const metadata = {};"],
  ["matters to the test runner", "test_a.py", "def test_it(): pass"],
  ["matters to Django: to settings.py", "a.py", "IT = 1"],
  ["matters to the ORM", "shop/models.py", "from django.db import models\nclass It(models.Model): pass"],
  ['already has a "it"', "a.ts", TS, "b.ts", "export const it = 1;"],
  ['already has a "it"', "a.ts", TS, "b.ts", 'import { it } from "vitest";'],
  ['already has a "it"', "a.ts", TS, "b.ts", "export const x = () => it();"],
  ['already has a "it"', "a.ts", TS, "b.ts", "const x = 1;\nexport { x as it };"],
  ['already has a "it": to p/__init__.py', "a.py", PY, "p/__init__.py", "", "p/it.py", "x = 1"],
  ["imports it as other", "a.ts", TS, "b.ts", 'import { it as other } from "./a";'],
  [
    'uses "Event", which means',
    "a.ts",
    'import Event from "e";\nexport const it = () => Event;',
    "b.ts",
    "export let e: Event;",
  ],
  ['uses "open", which means', "a.py", "from gzip import open\ndef it(): open()", "b.py", "def f(): open()"],
  ['uses "open", which means', "a.py", "def open(): pass\ndef it(): open()", "b.py", "def f(): open()"],
  ['uses "open", which means', "a.py", "def it(): open()", "b.py", "def open(): pass"],
  ['uses "open", which means', "a.py", "def it(): open()", "b.py", "from os import *"],
  ["c.py would reach it of", "a.py", PY, "b.py", "x = 1", "c.py", "from b import *\nit()"],
  ["An import in c.py would find yaml.py: to yaml.py", "a.py", PY, "c.py", "import yaml"],
  ["left out of the index: to node_modules/b.ts", "a.ts", TS, "node_modules/x.ts", "export {};"],
  ["has no way to import my-b.py: without updates my-b.py", "a.py", PY],
  ["has no free name for b", "a.py", PY, "c.py", "import a\nb = b_module = a.it"],
  [
    "closes a cycle: to p/b.py",
    "p/a.py",
    "from p import x\ndef it(): x\nf = it",
    "p/__init__.py",
    "from p import a\nx = 1",
  ],
  [
    "before env.ts:1 runs",
    "a.ts",
    'import get from "./c";\nimport { x } from "./env";\nexport const it = get();\nexport const y = () => x;',
    "c.ts",
    "export default () => process.env.A;",
    "env.ts",
    "load();\nexport const x = 1;",
  ],
  ["code at a.ts:1 may change", "a.ts", "load();\n@Controller(process.env.A)\nexport class It {}"],
  ["code at a.py:1 may change", "a.py", "load()\n@cache(os.getenv('A'))\ndef it(): pass"],
  ["would no longer reach it everywhere", "a.py", PY, "b.py", "import a\ndef f(it): return a.it()"],
  [
    "would no longer reach x of p/x.ts",
    "p/a.ts",
    'import { x } from "x";\nexport const it = () => x;',
    "p/x.ts",
    "export const x = 1;",
    "p/tsconfig.json",
    '{"compilerOptions":{"baseUrl":"."}}',
  ],
  ["would break b.tsx: to b.tsx", "a.ts", "export const it = (x) => <number>x;"],
  [
    "set-up at test_a.py:1 holds: to test_b.py",
    "test_a.py",
    "@pytest.fixture\ndef tray(): pass\ndef test_it(tray): pass",
  ],
  [
    "set-up at test_b.py:1 holds: to test_b.py",
    "test_a.py",
    "def test_it(): pass",
    "test_b.py",
    "@fixture(autouse=True)\ndef clean(): pass",
  ],
  ["set-up at test_a.py:1 holds: to test_b.py", "test_a.py", "pytestmark = slow\ndef test_it(): pass"],
  ["set-up at a.py:1 holds", "a.py", "@fixture(autouse=True)\ndef it(): pass"],
  ["matters to the test runner: to test_b.py", "t/test_a.py", "def test_it(): pass"],
  ["is not declared by a top-level statement", "a.ts", "{\n  var it = function () {};\n}\nexport {};"],
  ["only declares types: to b.d.ts", "a.ts", TS, "b.d.ts", "export {};"],
  [
    "imports annotations from",
    "a.py",
    "from __future__ import annotations\ndef it(x: int): pass",
    "b.py",
    "class B:\n    x: int",
  ],
  [
    "imports annotations from",
    "a.py",
    "@app.get('/')\ndef it(x: int): pass",
    "b.py",
    "from __future__ import annotations",
  ],
  [
    "is passed on by all.ts",
    "a.ts",
    TS,
    "b.ts",
    "export {};",
    "c.ts",
    TS,
    "all.ts",
    'export * from "./b";\nexport * from "./c";',
  ],
  ["d.py would reach it of", "a.py", PY, "b.py", "x = 1", "c.py", "from b import *", "d.py", "from c import *\nit()"],
  ["b.ts does not parse", "a.ts", TS, "b.ts", "export const = ;"],
  ["is no plain module: to b.ts", "a.vue", `<script lang="ts">\n${TS}\n</script>`],
  ["code at a.ts:3 may change", "a.ts", "const o = { n: 1 };\nexport const it = o.n;\no.n++;"],
  [
    "code at a.ts:2 may change",
    "a.ts",
    'import { next } from "./all";\nexport const b = next();\nexport const it = next();',
    "all.ts",
    'export * from "./c";',
    "c.ts",
    "let n = 0;\nexport const next = () => n++;",
  ],
  [
    "closes a cycle: to p/b.py",
    "p/a.py",
    "from p import x\ndef it(): x\nf = it",
    "p/__init__.py",
    "from p import a\nfrom q import x",
  ],
  ["b.py does not parse", "a.py", PY, "b.py", "def ("],
  ["shares its statement", "a.ts", "export const it = 1, other = 2;"],
  ["shares its line with other code", "a.ts", TS, "c.ts", 'import { it } from "./a"; it();'],
  ["is also imported there", "a.py", `from c import it\n${PY}`],
  ["is the default export", "a.ts", "export default function it() {}"],
  ["is declared inside a block", "a.py", "if x:\n    it = 1"],
  ["may use names from a wildcard", "a.py", `from c import *\n${PY}`],
  ["cannot be imported by that name", "a.py", "if TYPE_CHECKING:\n    C = int\ndef it(c: 'C'): pass"],
  ["is assigned by other code", "a.py", "it = 1\nfirst = it\nit = 2"],
  ["an import would only copy it", "a.py", "n = 0\ndef up():\n    global n\n    n += 1\ndef it(): return n"],
  ["c.py:2 assigns a.it", "a.py", "it = 1", "c.py", "import a\na.it = 2"],
  ["c.py:2 assigns a.n", "a.py", "n = 1\ndef it(): return n", "c.py", "import a\na.n = 2"],
  ["stands after code that may prepare", "a.py", "import django\ndjango.setup()\nfrom m import M\ndef it(): M()"],
  ['before it declares "x"', "a.py", "import x\ndef it(y=x): pass", "b.py", "from a import it\nit()\nimport x"],
  ['reads "n" when its file loads', "a.py", "n = 1\nit = n\nn = 2"],
  ['reads "n" when its file loads', "a.ts", "let n = 1;\nexport const it = n;\nn = 2;"],
  ["code at a.py:2 may change", "a.py", "import os\nos.environ['A'] = '1'\nit = os.environ['A']"],
  ["code at a.ts:1 may change", "a.ts", "process.env.A = '1';\nexport const it = process.env.A;"],
  ["code at b.py:2 may change", "a.py", "import os\nit = os.getcwd()", "b.py", "import os\nos.chdir('/')"],
  ["code at a.py:3 may change", "a.py", "xs = {}\nit = xs[1]\nxs[1] = 2"],
  ["code at a.py:3 may change", "a.py", "xs = []\nit = len(xs)\nxs.append(2)"],
  [
    "code at a.ts:2 may change",
    "a.ts",
    'import { next } from "./c";\nexport const b = next();\nexport const it = next();',
    "c.ts",
    "let n = 0;\nexport const next = () => n++;",
  ],
  [
    "before env.py:2 runs",
    "a.py",
    "import env\nimport os\nit = os.getenv('A')",
    "env.py",
    "import dotenv\ndotenv.load()",
  ],
  [
    "before main.py:2 runs",
    "a.py",
    "import os\nit = os.getenv('A')",
    "b.py",
    "x = 1",
    "main.py",
    "import b\nload()\nfrom a import it",
  ],
  ["is set up by the code at a.ts:2", "a.ts", `${TS}\nit.label = "x";`, "c.ts", 'import { it } from "./a";\nit();'],
  ["is set up by the code at a.py:2", "a.py", "it = []\nit.append(1)", "c.py", "from a import it\nprint(it)"],
  ["nothing would load it", "a.ts", 'import { element } from "kit";\n@element("x-it")\nclass It {}'],
  [
    "c.py would no longer run the code at a.py:3",
    "a.py",
    `from web import app\n${PY}\n@app.get("/")\ndef page(): pass`,
    "c.py",
    "from a import it",
  ],
  [
    "a.py would no longer run the code at c.py:1",
    "a.py",
    "import c\ndef it(): c.f()\nx = 1",
    "c.py",
    "start()\ndef f(): pass",
  ],
  [
    "c.ts would also run the code at b.ts:2",
    "a.ts",
    TS,
    "b.ts",
    'import { listen } from "web";\nlisten();',
    "c.ts",
    'import { it } from "./a";\nit();',
  ],
  [
    "closes a cycle: b.py → p/__init__.py → b.py",
    "a.py",
    "from p.x import f\ndef it(): f()",
    "b.py",
    "y = 1",
    "p/__init__.py",
    "from b import y",
    "p/x.py",
    "def f(): pass",
  ],
  ...["export { it } from './d';", "const it = 1;\nexport { it };", "const x = 1;\nexport { x as it };"].map(
    (other) => [
      "is passed on by all.ts",
      ...["a.ts", TS, "b.ts", "export {};", "c.ts", other, "d.ts", TS],
      ...["all.ts", 'export * from "./b";\nexport * from "./c";'],
    ],
  ),
  ...["def open(): pass", "from gzip import open", "from os import *"].map((other) => [
    'uses "open", which means',
    ...["a.py", "def it(): open()", "b.py", "from c import *", "c.py", other],
  ]),
  ['already has a "it"', "a.ts", TS, "b.ts", 'const x = 1;\nexport { x as "it" };'],
  ["depends on where its file is", "a.ts", 'export type It = import("./c").C;'],
  ["cannot be imported by that name", "a.ts", "declare const x: 1;\nexport const it = () => x;"],
  ["is a script or CommonJS: to b.cjs", "a.js", TS],
  ["is a script or CommonJS", "a.ts", TS, "b.ts", 'import "x";\nexport = 1;'],
  ["An import in c.ts shares its line", "a.ts", TS, "c.ts", 'start(); import { it } from "./a";'],
  ["code at a.ts:3 may change", "a.ts", "const o = { n: 1 };\nexport const it = o.n;\ndelete o.n;"],
  ["code at a.ts:3 may change", "a.ts", "const o = { n: 1 };\nexport const it = o.n;\n(o as any).n = 2;"],
  ["code at a.ts:1 may change", "a.ts", "start();\nexport const it = [...all];"],
  ["code at a.py:3 may change", "a.py", "xs = {}\nit = xs[1]\ndel xs[1]"],
  [
    "code at a.py:2 may change",
    ...["a.py", "import c\nfirst = c.take()\nit = c.take()"],
    ...["c.py", "n = 0\ndef take():\n    global n\n    n += 1"],
  ],
  [
    "code at a.py:2 may change",
    ...["a.py", "from c import hook, hooks\n@hook\ndef f(): pass\nit = list(hooks)"],
    ...["c.py", "hooks = []\ndef hook(f): hooks.append(f)"],
  ],
  [
    "is set up by the code at a.py:3",
    "a.py",
    "it = []\ndef fill(): it.append(1)\nfill()",
    "c.py",
    "from a import it\nit",
  ],
  [
    "is set up by the code at a.py:2",
    "a.py",
    "it = App()\n@it.get('/')\ndef f(): pass",
    "c.py",
    "from a import it\nit",
  ],
  [
    "is set up by the code at a.ts:2",
    "a.ts",
    "export const it = [];\n(() => { it.push(1); })();",
    "c.ts",
    'import { it } from "./a";\nit;',
  ],
];

test.each(REFUSALS)("refuses: %s", async (row, ...files) => {
  const [, reason, rest = `b${/\.\w+$/.exec(files[0])}`] = /^(.*?)(?:: ((?:to|without) .*))?$/.exec(row);
  const fixture = files.map((part, index) => (index % 2 ? `${part}\n` : `//- ${part}\n`)).join("");
  await expect(move(rest, fixture)).rejects.toThrow(reason);
});
