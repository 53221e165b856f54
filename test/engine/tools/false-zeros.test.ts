import { expect, test } from "vitest";
import { engineIn } from "../../support/engine.ts";
import { repository } from "../../support/project.ts";

const { tool } = engineIn(
  repository({
    "oven.h": [
      "namespace kiln { struct Oven { void warm(); void fill(int); void fill(char *); }; int cool(); }",
      "int heat(int);",
    ],
    "oven.cpp": [
      '#include "oven.h"',
      "void kiln::Oven::warm() {}",
      "namespace kiln { void Oven::fill(int n) {} void Oven::fill(char *s) {} }",
      "int heat(int n) { return n; }",
      "int cool() { return 0; }",
    ],
    "bake.cpp": ['#include "oven.h"', "void bake(kiln::Oven oven) { oven.warm(); oven.fill(1); heat(1); }"],
    "made.h": "#define DEFINE(type, name) type name(void)\n",
    "made.c": ['#include "made.h"', "DEFINE(int, glaze) { return 1; }", "int fire(void) { return glaze(); }"],
    "till.js": "function openTill() {}\n",
    "till.html": '<p>See openTill.</p>\n<a onclick="openTill()">Open</a>\n',
    "app/models/crate.rb": "class Crate\n  def restamp; end\nend\n",
    "app/views/crates/show.html.erb": "<%= @crate.restamp %>\n",
  }),
);

test.each([
  ["kiln::Oven::warm", "bake.cpp#bake"],
  ["heat", "bake.cpp#bake"],
  ["oven.h#heat", "bake.cpp#bake"],
  ["oven.h#Oven.fill(int)", "bake.cpp#bake"],
  ["oven.h#cool", "oven.h#cool (function"],
  ["glaze", "made.c#fire"],
  ["restamp", "show.html.erb at L1"],
])("the callers of %s hold %s", async (node_id, wanted) => {
  expect((await tool("callers", { node_id })).text).toContain(wanted);
});

test("a prototype's id still gives its own source", async () => {
  expect((await tool("source_body", { node_id: "oven.h#heat" })).data.body).toBe("int heat(int);");
});

test("a rename takes a page's call of a function for code, and its sentence for text", async () => {
  const { data } = await tool("rename_preview", { node_id: "openTill" });
  expect(data).toMatchObject({ possible: [{ file: "till.html", line: 2 }], text_only_matches: [{ line: 1 }] });
});
