import { expect, test } from "vitest";
import { editorIn, filesIn } from "../../support/edits.ts";
import { engineIn } from "../../support/engine.ts";
import { repository } from "../../support/project.ts";

const CLASS = "class A:\n    x = 1\n\n    # Why.\n    @property\n    def b(self):\n        return 1\n";
const FILES = {
  "a.txt": "one\ntwo\nthree",
  "crlf.txt": "one\r\ntwo\r\n",
  "cr.py": "def f():\r    pass\rf()\r",
  "a.py": CLASS,
  "a.ts": "/** Doc. */\nexport const a = 1;\nenum E { X, Y }\n",
  "a.lua": "-- Doc.\nfunction f() end -- Why.\n",
  "a.rs": "//! Top.\n/// Doc.\n#[inline]\nfn r() {}\n",
  "n.ipynb": JSON.stringify({ nbformat: 4, cells: [{ cell_type: "code", source: ["def cook():\n", "    pass\n"] }] }),
};
const { root, tool, preview, apply } = editorIn(engineIn(repository(FILES)));
const METHOD = "def c(self):\n    pass\n";

test.each([
  [
    "multi_str_replace",
    {
      path: "a.txt",
      replacements: [
        ["two", "one"],
        ["one", "two"],
      ],
    },
    "two\none\nthree",
  ],
  ["insert_at", { path: "a.txt", anchor: "tw", content: "x" }, "one\ntwo\nx\nthree"],
  ["insert_at", { path: "a.txt", anchor: "1", content: "x\n", before: true }, "x\none\ntwo\nthree"],
  ["insert_at", { path: "a.txt", anchor: "3", content: "x" }, "one\ntwo\nthree\nx"],
  ["insert_at", { path: "crlf.txt", anchor: "one\n", content: "x\ny" }, "one\r\nx\r\ny\r\ntwo\r\n"],
  ["insert_at", { path: "cr.py", anchor: "2", content: "x" }, "def f():\r    pass\rx\rf()\r"],
  ["str_replace", { path: "cr.py", old_str: ":\r    pass\n", new_str: ":\n    1\n" }, "def f():\r    1\rf()\r"],
  ["replace_symbol", { symbol: "cr.py#f", new_source: "def f():\n    2" }, "def f():\r    2\rf()\r"],
  ["rename_symbol", { node_id: "cr.py#f", new_name: "g" }, "def g():\r    pass\rg()\r"],
  ["insert_at_symbol", { symbol: "a.py#A.b", content: METHOD }, `${CLASS}\n    def c(self):\n        pass\n`],
  [
    "insert_at_symbol",
    { symbol: "a.py#A.b", content: METHOD, position: "before" },
    CLASS.replace("    # Why", "    def c(self):\n        pass\n\n$&"),
  ],
  ["insert_at_symbol", { symbol: "a.lua#f", content: "x = 1", position: "before" }, `x = 1\n${FILES["a.lua"]}`],
  ["insert_at_symbol", { symbol: "a.lua#f", content: "x = 1" }, `${FILES["a.lua"]}x = 1\n`],
  [
    "insert_at_symbol",
    { symbol: "a.rs#r", content: "use a;", position: "before" },
    FILES["a.rs"].replace("/// Doc", "use a;\n\n$&"),
  ],
  ["insert_at_symbol", { symbol: "a.ts#a", content: "let b;", position: "before" }, `let b;\n${FILES["a.ts"]}`],
])("%s %j", async (name, args, wanted) => {
  const { data } = await apply(name, args);
  expect(filesIn(root)).toEqual({ ...FILES, [data.files[0]]: wanted });
  await tool("source_edit_rollback", data.rollback);
  expect(filesIn(root)).toEqual(FILES);
});

test.each([
  [
    "multi_str_replace",
    {
      path: "a.txt",
      replacements: [
        ["one", "1"],
        ["four", "4"],
      ],
    },
    "replacements[1][0] does not occur",
  ],
  [
    "multi_str_replace",
    {
      path: "a.txt",
      replacements: [
        ["one\nt", "1"],
        ["two", "2"],
      ],
    },
    "overlap",
  ],
  ["multi_str_replace", { path: "a.txt", replacements: [["", "1"]] }, "is empty"],
  ["insert_at", { path: "a.txt", anchor: "t", content: "x" }, "anchor occurs more than once"],
  ["insert_at", { path: "crlf.txt", anchor: "3", content: "x" }, "from 1 to 2"],
  ["insert_at_symbol", { symbol: "a.ts#E.X", content: "Z," }, "shares its line"],
  ["insert_at_symbol", { symbol: "cook", content: "x = 1" }, "escaped text"],
  ["replace_symbol", { symbol: "cook", new_source: "x = 1" }, "escaped text"],
])("%s refuses %j", async (name, args, reason) => {
  const { isError, text } = await preview(name, args);
  expect([isError, text]).toEqual([true, expect.stringContaining(reason)]);
});
