import { expect, test } from "vitest";
import { engineIn } from "../../support/engine.ts";
import { scratch, writeFiles } from "../../support/project.ts";

const app = (prefix) =>
  `\ufeffimport express from "express";\r\nimport { seats } from "./seats.js";\r\nexpress().use("${prefix}", seats);\r\n`;
const FILES = {
  "app.js": app("/api/seats"),
  "store.js": ["export function load() {}", "export function guard() {}", "export function unused() {}"],
  "seats.js": [
    'import { Router } from "express";',
    'import { guard, load } from "./store.js";',
    "export const seats = Router();",
    "function release() { load(); }",
    'seats.delete("/:id", guard, release);',
    'seats.get("/:id", () => {',
    "  load();",
    "});",
    'seats.get("/free", () => {});',
  ],
};
const { tool } = engineIn(writeFiles(scratch(), FILES));
const listed = ({ data }) => data.routes?.map(({ method, path }) => `${method} ${path}`);

test("lists routes in pages, by file or by URL", async () => {
  const first = await tool("tracedecay_routes", { limit: 2 });
  expect(first.text).toContain(
    "DELETE /api/seats/:id -> seats.js#release (L5)\nGET /api/seats/:id -> seats.js#GET /:id (L6)",
  );
  expect(first.data.routes[1].handler).toBe("seats.js#GET /:id");
  expect(listed(await tool("tracedecay_routes", { cursor: first.data.next_cursor }))).toEqual(["GET /api/seats/free"]);
  expect(listed(await tool("tracedecay_routes", { path: "/api/seats/7" }))).toHaveLength(2);
  expect((await tool("tracedecay_routes", { path: "store.js" })).text).toContain("None of the project's 3 routes");
  expect((await tool("tracedecay_routes", { path: "nowhere" })).isError).toBe(true);
});

test("search and context find the route of a URL", async () => {
  const found = await tool("tracedecay_search", { query: "DELETE /api/seats/42" });
  expect(found.data.results[0].id).toBe("seats.js#release");
  expect(listed(await tool("tracedecay_search", { query: "GET /api/seats/free" }))).toEqual(["GET /api/seats/free"]);
  const context = await tool("tracedecay_context", {
    task: "Why does DELETE https://shop.example/api/seats/42?x=1 fail?",
  });
  expect(context.data.symbols[0].id).toBe("seats.js#release");
  expect(listed(await tool("tracedecay_search", { query: "/usr/lib/seats" }))).toBeUndefined();
});

test("impact names the routes that a change reaches, and no others", async () => {
  const reached = async (node_id) => listed(await tool("tracedecay_impact", { node_id }));
  expect(await reached("load")).toEqual(["DELETE /api/seats/:id", "GET /api/seats/:id"]);
  expect(await reached("guard")).toEqual(["DELETE /api/seats/:id"]);
  expect(await reached("unused")).toBeUndefined();
});

test("follows an edit to a prefix in another file", async () => {
  const { root, tool } = engineIn(writeFiles(scratch(), FILES));
  await tool("tracedecay_routes");
  writeFiles(root, { "app.js": app("/v2") });
  expect(listed(await tool("tracedecay_routes"))).toContain("GET /v2/free");
});

test("ends on routers and functions that contain themselves", async () => {
  const code =
    'const e = require("express"); const a = e(), b = e.Router(); a.use("/b", b); b.use("/c", b); function f(r) { r.get("/x", f); f(r); } f(b);';
  expect(listed(await engineIn(writeFiles(scratch(), { "a.js": code })).tool("tracedecay_routes"))).toEqual([
    "GET /b/x",
  ]);
});

const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

test.each([
  ["a recursive helper", "function top(a) { if (!a.up) return a; return top(a.up); }\ntop(x).open();", undefined],
  ["helpers that call each other", "const a = (x) => b(x), b = (x) => a(x);\na(1).get();", undefined],
  ["a recursive function with a router", "function add(r) { add(r); }\nadd(app);", "calls itself"],
  [
    "calls that double",
    `${times(22, (n) => `function f${n}(r) { f${n + 1}(r); f${n + 1}(r); }`)}\nf0(app);`,
    "too long",
  ],
  [
    "a long chain of values",
    `const v0 = "";${times(9000, (n) => `const v${n + 1} = v${n} + "";`)}\napp.get(v9000, h);`,
    "too long",
  ],
])("%s costs no other route", async (_, code, said) => {
  const files = {
    "a.js": `const app = require("express")();\n${code}\napp.get("/after", h);`,
    "b.js": 'require("express")().get("/other", h);',
  };
  const answer = await engineIn(writeFiles(scratch(), files)).tool("tracedecay_routes");
  expect(listed(answer)).toEqual(["GET /after", "GET /other"]);
  expect(answer.data.notes).toEqual(said ? [expect.stringMatching(`missing at a.js.*${said}`)] : []);
});

test("names the frameworks it reads when there is no route", async () => {
  const { text } = await engineIn(writeFiles(scratch(), { "a.js": 'cache.get("/a", 1);' })).tool("tracedecay_routes");
  expect(text).toMatch(/No route found.*Django.*Express/);
});

test.each([
  [
    "go.mod",
    "require github.com/julienschmidt/httprouter v1.3.0",
    "The routes of httprouter are not read. It is used in go.mod.",
  ],
  ["go.mod", "require github.com/julienschmidt/httprouter v1.3.0 // indirect", undefined],
  ["b.go", 'package a\nimport "github.com/kataras/iris/v12"', "The routes of Iris are not read. It is used in b.go."],
  ["b.go", 'package a\n// import "github.com/kataras/iris/v12"', undefined],
  ["b_test.go", 'package a\nimport "github.com/kataras/iris/v12"', undefined],
  [
    "b/package.json",
    '{ "dependencies": { "express": "5" } }',
    "Express is used in b/package.json, but no route of it was found there.",
  ],
  [
    "package.json",
    '{ "dependencies": { "express": "5", "koa-like": "1" }, "devDependencies": { "koa": "3" } }',
    undefined,
  ],
  ["A.java", "@RestController class A implements PetsApi {}", expect.stringContaining("A gets from PetsApi")],
])("says what it did not read beside what it did: %s with %s", async (path, text, note) => {
  const files = { "a.js": 'require("express")().get("/a", h);', "a.go": "package a", [path]: text };
  const { data } = await engineIn(writeFiles(scratch(), files)).tool("tracedecay_routes");
  expect(data.total).toBe(1);
  expect(data.notes).toEqual(note ? [note] : []);
});

test.each([
  [
    "a.js",
    'function load() {}\nrequire("express")().get("/a", guard(() => load()));\n$.get("/b", () => 1);',
    "a.js#GET /a",
  ],
  [
    "a.go",
    'package main\nimport "net/http"\nfunc load() {}\nfunc main() { http.HandleFunc("GET /a", func() { load() }) }',
    "a.go#main.GET /a",
  ],
  [
    "routes/web.php",
    "<?php function load() {}\nRoute::get('a', fn () => load());\n$cache->get('b', fn () => 1);",
    "routes/web.php#GET /a",
  ],
  [
    "A.cs",
    'class A { static void load() {} static void Main() { WebApplication.Create().MapGet("/a", () => load()); } }',
    "A.cs#A.Main.GET /a",
  ],
])("an inline handler in %s is a live symbol that calls and is a route's handler", async (path, code, id) => {
  const { tool, inspect } = engineIn(writeFiles(scratch(), { [path]: code }));
  expect((await tool("tracedecay_routes")).data.routes.map(({ handler }) => handler)).toEqual([id]);
  expect((await tool("tracedecay_callers", { node_id: "load" })).text).toContain(id.split("#")[1]);
  await inspect(async (project) => {
    expect(project.symbolsIn(path).flatMap((symbol) => (symbol.name.includes("/") ? symbol.id : []))).toEqual([id]);
    expect((await project.graph()).incoming(id)).toMatchObject([{ source: project.symbol(id).parent, certain: true }]);
  });
  expect((await tool("tracedecay_rename_symbol", { node_id: id, new_name: "b", dry_run: true })).isError).toBe(true);
});

test("overview counts the routes", async () => {
  expect((await tool("tracedecay_overview")).text).toContain("Serves 3 HTTP routes");
});

test("impact reaches the route of a class through one of its fields", async () => {
  const urls = [
    "from django.urls import path",
    "from views import Shop",
    'urlpatterns = [path("shop/", Shop.as_view())]',
  ];
  const views = ["def guard(): ...", "class Shop:", "    decorators = [guard]"];
  const { tool } = engineIn(writeFiles(scratch(), { "urls.py": urls, "views.py": views }));
  expect(listed(await tool("tracedecay_impact", { node_id: "guard", max_depth: 1 }))).toEqual(["ANY /shop/"]);
});

test("names the ways of declaring routes that no rule reads", async () => {
  const { tool } = engineIn(
    writeFiles(scratch(), {
      "web/package.json": '{ "dependencies": { "next": "16" } }',
      "web/next.config.mjs": 'export default { basePath: "/shop" };',
      "web/app/page.tsx": "export default function Home() {}",
      "plain/next.config.js": "// basePath is not set\nmodule.exports = {};",
      "GetJson.java": '@GetMapping(produces = "application/json")\npublic @interface GetJson {}',
      "Web.java": "class Web { RouterFunction<ServerResponse> routes() { return null; } }",
      "main.rs": 'use axum::Router;\nmacro_rules! page {\n  ($r:expr) => { $r.route("/a", get(a)) };\n}',
      "config/routes.rb": "Rails.application.routes.draw do\n  resources :octopi\nend",
      "config/initializers/inflections.rb": 'inflect.irregular "octopus", "octopi"',
    }),
  );
  const { notes } = (await tool("routes")).data;
  expect(notes.flatMap((note) => /^Not read: .* in (.*)\.$/.exec(note)?.[1] ?? []).sort()).toEqual([
    "GetJson.java",
    "Web.java",
    "config/initializers/inflections.rb",
    "main.rs",
    "web/next.config.mjs",
  ]);
});
