import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { writeFiles } from "../../../support/project.ts";
import { ids, toolsOn } from "../shop.ts";

const paths = ({ data }) => data.not_covered?.map(({ path }) => path);
const conflict = (ours, theirs) =>
  `<<<<<<< HEAD\n${ours}\n||||||| base\n${theirs}\n=======\n${theirs}\n>>>>>>> topic\n`;
const utf16 = (text) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");

describe.each([
  {
    manifest: "Cargo.toml",
    around: (line) => `[package]\n${line}`,
    line: 'name = "tides"',
    files: { "src/lib.rs": "pub fn high() {}\n", "tests/t.rs": "fn user() {\n    tides::high();\n}\n" },
  },
  {
    manifest: "go.mod",
    around: (line) => `${line}\ngo 1.22\n`,
    line: "module example.test/tides",
    files: {
      "sea/sea.go": "package sea\n\nfunc High() {}\n",
      "main.go": 'package main\n\nimport "example.test/tides/sea"\n\nfunc user() { sea.High() }\n',
    },
    name: "High",
  },
  {
    manifest: "tsconfig.json",
    around: (line) => `{ "compilerOptions": {\n${line}\n} }\n`,
    line: '"paths": { "tides": ["./sea/high.ts"] }',
    files: {
      "sea/high.ts": "export function high() {}\n",
      "main.ts": 'import { high } from "tides";\nfunction user() { high(); }\n',
    },
  },
])("$manifest", ({ manifest, around, line, files, name = "high" }) => {
  test("gives its edges in UTF-16, and in a conflict, which is reported", async () => {
    const tool = toolsOn({ ...files, [manifest]: utf16(around(line)) });
    const clean = await tool("callers", { node_id: name });
    expect([ids(clean.data.items), paths(clean)]).toEqual([[expect.stringMatching(/#user$/)], undefined]);
    expect((await tool("diagnostics", {})).data.total).toBe(0);

    writeFiles(tool.root, { [manifest]: around(conflict(line, line.replace("tides", "other"))) });
    const merging = await tool("callers", { node_id: name });
    expect([merging.data.items, paths(merging)]).toEqual([clean.data.items, [manifest]]);
    for (const [other, args] of [
      ["callees", { node_id: "user" }],
      ["dead_code", {}],
    ]) {
      expect((await tool(other, args)).text).toContain(`a manifest is broken: ${manifest}`);
    }
    expect((await tool("diagnostics", { scope: "file", path: manifest })).data.diagnostics).toMatchObject([
      { file: manifest, message: "Unresolved merge conflict" },
    ]);
  });
});

test("diagnostics reports every kind of broken manifest, and callers only those in its way", async () => {
  const tool = toolsOn({
    "a.py": "def brew(): ...\n",
    "requirements.txt": conflict("flask==2", "flask==3"),
    "sample/pyproject.toml": "[project\n",
    "sample/b.py": "x = 1\n",
  });
  const { diagnostics } = (await tool("diagnostics", {})).data;
  expect(diagnostics.map(({ file }) => file)).toEqual(["requirements.txt", "sample/pyproject.toml"]);
  expect(paths(await tool("callers", { node_id: "brew" }))).toBeUndefined();
  expect(paths(await tool("callers", { node_id: "x" }))).toEqual(["sample/pyproject.toml"]);
});

test("a source in UTF-16 is indexed, searched and compared", async () => {
  const tool = toolsOn({ "a.ts": "export function now() {}\n", "b.ts": utf16('import { now } from "./a";\nnow();\n') });
  expect(ids((await tool("callers", { node_id: "now" })).data.items)).toEqual(["b.ts"]);
  expect((await tool("grep", { pattern: "now" })).text).toContain("b.ts");
  writeFiles(tool.root, { "b.ts": utf16("export function später() {}\n") });
  const { text } = await tool("diff_context", { files: ["b.ts"] });
  expect([text.includes("b.ts#später"), /Not compared|No code differs/.test(text)]).toEqual([true, false]);
});

test("names the uses that may pass through a link, and no file that has its edge", async () => {
  const tool = toolsOn({
    "common/dates.ts": "export function weekOf() {}\nexport function dayOf() {}\n",
    "web/page.ts": 'import { weekOf } from "./common/dates";\nexport function header() { weekOf(); }\n',
    "web/all.ts": 'export * from "./common/dates";\n',
    "web/side.ts": 'import { weekOf } from "./all";\nweekOf();\n',
    "api/feed.ts": 'import { dayOf, weekOf } from "../common/dates";\nexport function feed() { weekOf(dayOf()); }\n',
    "shared/stamp.go": "package tool\n\nfunc stamp() { clock() }\n",
    "tool/main.go": "package tool\n\nfunc clock() {}\nfunc run() { stamp() }\n",
  });
  symlinkSync("../common", join(tool.root, "web/common"));
  symlinkSync("../shared/stamp.go", join(tool.root, "tool/linked.go"));
  const unseen = async (node_id) => paths(await tool("callers", { node_id }));
  expect(await unseen("weekOf")).toEqual(["web/page.ts", "web/side.ts"]);
  expect(await unseen("dayOf")).toBeUndefined();
  expect(await unseen("shared/stamp.go#stamp")).toEqual(["tool/main.go"]);
  expect(await unseen("clock")).toEqual(["shared/stamp.go"]);
  expect((await tool("callees", { node_id: "header" })).text).toContain("symbolic link (web/common)");
});

describe("a skipped file is named only where it could change the answer", () => {
  const tool = toolsOn({
    "cart.ts": "export function addItem() { total(); }\nfunction total() {}\n",
    "ship.py": "def ship(): ...\n",
    "theme.scss": ".cart { content: total; @@ {\n",
    "tariffs.py": `def customs_duty(): ...\n${"# padding\n".repeat(110_000)}`,
  });
  test.each([
    ["context", { task: "add an item to the cart" }, false],
    ["context", { task: "customs duties" }, true],
    ["search", { query: "addItem" }, false],
    ["search", { query: "customs_duty" }, true],
    ["find_exact_symbol", { name: "addItem" }, false],
    ["find_exact_symbol", { name: "customs_duty" }, true],
    ["find_exact_symbol", { name: "total" }, false],
    ["files", { pattern: "*.ts" }, false],
    ["files", { pattern: "*.py" }, true],
    ["callees", { node_id: "addItem" }, false],
    ["callees", { node_id: "ship" }, true],
    ["call_chain", { from_node_id: "total", to_node_id: "addItem" }, false],
    ["dead_code", {}, true],
  ])("%s %j", async (name, args, isNamed) => {
    const note = /^Not covered in full: .*/m.exec((await tool(name, args)).text)?.[0];
    expect(note).toEqual(isNamed ? expect.stringMatching(/: 1 source file .*\(tariffs\.py\)/) : undefined);
  });
});
