import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { routesOf } from "../../../../src/engine/index/routes/routes.ts";
import { sideFileOf } from "../../../../src/engine/index/store/location.ts";
import { engineIn } from "../../../support/engine.ts";
import { scratch, writeFiles } from "../../../support/project.ts";

const urls = (path) =>
  `from django.urls import path\nfrom site_a.views import read\nurlpatterns = [path("${path}", read)]`;
const FILES = {
  "site_a/settings.py": 'ROOT_URLCONF = "site_a.urls"',
  "site_a/urls.py": urls("a/"),
  "site_a/views.py": "def read(): ...",
  "site_a/other.py": "x = 1",
  "config/routes.rb": 'Rails.application.routes.draw do\n  get "b", to: "b#show"\nend',
  "app/controllers/b_controller.rb": "class BController\n  def show; end\nend",
  "go.mod": "module shop",
  "main.go": 'package main\nimport "net/http"\nfunc main() { http.HandleFunc(Path, read) }',
  "paths.go": 'package main\nconst Path = "/c"',
};
const rowsOf = ({ routes }) => routes.map(({ path, handlerName }) => `${path} ${handlerName.split("#").at(-1)}`);
const ROWS = ["/a/ read", "/b BController.show", "/c read"];

test.each([
  ["a file that was not read", { "site_a/other.py": "x = 2" }, undefined],
  [
    "a controller's body",
    { "app/controllers/b_controller.rb": "\nclass BController\n  def show; 1; end\nend" },
    undefined,
  ],
  ["a file of routes", { "site_a/urls.py": urls("z/") }, [ROWS[1], ROWS[2], "/z/ read"]],
  ["a constant", { "paths.go": 'package main\nconst Path = "/d"' }, [ROWS[0], ROWS[1], "/d read"]],
  ["an action's name", { "app/controllers/b_controller.rb": "class BController\nend" }, [ROWS[0], "/b show", ROWS[2]]],
  ["a package that hides a module", { "site_a/urls/__init__.py": "" }, [ROWS[1], ROWS[2], "«unknown prefix»/a/ read"]],
  ["a new framework", { "x.js": 'require("express")().get("/x", h);' }, [...ROWS, "/x h"]],
])("after a change to %s, on disk or as if", async (_, change, wanted) => {
  const { root, inspect } = engineIn(writeFiles(scratch(), FILES));
  const contents = new Map(Object.entries(change).map(([path, text]) => [path, Buffer.from(text)]));
  const tentative = await inspect((project) => project.asIf(contents, routesOf));
  const before = await inspect(routesOf);
  writeFiles(root, change);
  const after = await inspect(routesOf);
  expect(rowsOf(before)).toEqual(ROWS);
  expect(rowsOf(tentative)).toEqual(wanted ?? ROWS);
  expect(rowsOf(after)).toEqual(wanted ?? ROWS);
  expect(after === before).toBe(!wanted);
});

test("a handler that appears in another file is bound, and a removed file loses its routes", async () => {
  const { root, inspect } = engineIn(writeFiles(scratch(), FILES));
  await inspect(routesOf);
  writeFiles(root, { "read.go": "package main\nfunc read() {}" });
  rmSync(join(root, "config/routes.rb"));
  const { routes } = await inspect(routesOf);
  expect(routes.map(({ handlerName }) => handlerName)).toEqual(["site_a/views.py#read", "read.go#read"]);
});

test("another process opens no source for the table, unless the stored one is damaged", async () => {
  const { inspect } = engineIn(writeFiles(scratch(), FILES));
  await inspect(routesOf);
  async function readsOfNewProcess() {
    vi.resetModules();
    const fresh = await import("../../../../src/engine/index/routes/routes.ts");
    return inspect(async (project) => {
      const read = vi.spyOn(project, "read");
      expect(rowsOf(await fresh.routesOf(project))).toEqual(ROWS);
      return read.mock.calls.length;
    });
  }
  expect(await readsOfNewProcess()).toBe(0);
  await inspect(({ state }) => writeFileSync(sideFileOf(state.file, "routes"), "damaged"));
  expect(await readsOfNewProcess()).toBeGreaterThan(0);
});
