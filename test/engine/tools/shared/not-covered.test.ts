import { expect, test } from "vitest";
import { git, writeFiles } from "../../../support/project.ts";
import { ids, toolsOn } from "../shop.ts";

const FILES = {
  "money.js":
    "export function formatCents(n) { return n / 100; }\nexport function run() {}\nexport function alone() {}\n",
  "views/bill.ejs": "<p><%= formatCents(total) %></p>\n",
  "views/home.ejs": "<p><%= formatCentsTwice(1) %></p>\n",
  "wide.js": Buffer.from("formatCents(1);\n", "utf16le"),
  "huge.js": `formatCents(2);\n${"// padding\n".repeat(100_000)}`,
  "locale/de.xlf": "<source>formatCents</source>\n",
  "broken.py": "def other(:\n  formatCents()\n",
  "README.md": "Call formatCents, or run it alone.\n",
  ".env.production": "formatCents=made-up-secret\n",
  "picture.xyz": Buffer.from("\0\0\0 formatCents"),
  "ci.yml": "steps:\n  - run: make # run it alone\n",
  "deploy.yml": "handler: money.run\n",
};
const tool = toolsOn(FILES);
const paths = ({ data }) => data.not_covered?.map(({ path }) => path);

test.each([
  ["callers", { node_id: "formatCents" }],
  ["impact", { node_id: "formatCents" }],
  ["test_map", { node_id: "formatCents" }],
  ["rename_preview", { node_id: "formatCents" }],
  ["rename_symbol", { node_id: "formatCents", new_name: "cents" }],
])("%s names the files outside the graph that hold the name", async (name, args) => {
  const answer = await tool(name, args);
  expect(paths(answer)).toEqual(["huge.js", "wide.js", "views/bill.ejs"]);
  expect(answer.text).toMatch(/^Not covered: formatCents also occurs in huge\.js .*views\/bill\.ejs/m);
  expect(answer.text).not.toMatch(/made-up-secret|home\.ejs/);
});

test.each(["affected", "diff_context"])("%s looks for the names of the changed symbols", async (name) => {
  expect(paths(await tool(name, { files: ["money.js"] }))).toEqual([
    "huge.js",
    "wide.js",
    "views/bill.ejs",
    "deploy.yml",
  ]);
});

test("a plain word in settings counts only where it names code, and nothing is said for nothing", async () => {
  expect(paths(await tool("callers", { node_id: "run" }))).toEqual(["deploy.yml"]);
  const { text, data } = await tool("callers", { node_id: "alone" });
  expect([data.not_covered, /Not (covered|searched)/.test(text)]).toEqual([undefined, false]);
});

test("a template in no indexed language is named where it holds the name", async () => {
  const own = toolsOn({
    "app/Page.php": "<?php\nclass Page {\n  function getUrl() {}\n}\n",
    "views/page.twig": '<a href="{{ page.getUrl() }}">Open</a>\n',
  });
  expect(paths(await own("callers", { node_id: "getUrl" }))).toEqual(["views/page.twig"]);
  expect((await own("status")).data.unread).toEqual({ ".twig": 1 });
});

test("status counts unread files by kind", async () => {
  const { text, data } = await tool("status");
  expect(data.unread[".ejs"]).toBe(2);
  expect(text).toContain("no indexed language: .ejs 2");
});

test("follows edits, and admits a file that is too large to search", async () => {
  const own = toolsOn({ "a.js": "export function greet() {}\n", "a.ejs": "greet()" });
  expect(paths(await own("callers", { node_id: "greet" }))).toEqual(["a.ejs"]);
  writeFiles(own.root, { "a.ejs": "other()", "dump.ejs": "x ".repeat(5_000_000) });
  expect((await own("callers", { node_id: "greet" })).data.not_covered).toEqual([
    { path: "dump.ejs", reason: "is too large to search" },
  ]);
});

test("admits what a sparse checkout left out", async () => {
  const own = toolsOn({ "core/a.ts": "export function open() {}\n", "shop/b.ts": "open();\n", "shop/notes.md": "" });
  git(own.root, "sparse-checkout", "set", "core");
  const answer = await own("impact", { node_id: "open" });
  expect([paths(answer), answer.text]).toEqual([["shop/b.ts"], expect.stringContaining("sparse")]);
});

test("impact goes on through a closure, and through an object's method that nothing calls by name", async () => {
  const own = toolsOn({
    "a.ts": [
      "function same() {}",
      "export const guard = () => { return function check() { same(); }; };",
      "export const plugin = { setup() { same(); } };",
      "export function serve(app) { app.use(guard(), plugin); }",
      "export class Pump { initialize() {} }",
      "export function build() { return new Pump(); }",
    ],
  });
  const reached = ids((await own("impact", { node_id: "same" })).data.nodes);
  expect(reached).toEqual(expect.arrayContaining(["a.ts#guard", "a.ts#plugin", "a.ts#serve"]));
  expect((await own("callers", { node_id: "Pump.initialize" })).data.total).toBe(0);
});

test("a glob that would never end is stopped", async () => {
  const own = toolsOn({ [`${"a".repeat(120)}.ts`]: "" });
  expect((await own("files", { pattern: `${"*a".repeat(20)}b` })).data.problem.code).toBe("pattern_too_slow");
});
