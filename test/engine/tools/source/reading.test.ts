import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { allSpecs } from "../../../../src/engine/tools/registry.ts";
import { scratch, writeFiles } from "../../../support/project.ts";
import { ids, SHOP, toolsOn } from "../shop.ts";

const SPECS = (await allSpecs()).filter(({ group }) => group !== "project");
const shop = toolsOn({
  ...SHOP,
  ".gitignore": "secret.txt\n",
  "secret.txt": "cents\n",
  "logo.bin": "cents\0",
  "app/[id]/page.ts": "export const page = 1;\n",
});

test("the everyday declarations stay small", () => {
  const declared = SPECS.filter(({ policy }) => policy?.everyday).map(({ name, description, parameters }) => ({
    name,
    description,
    parameters,
  }));
  expect(declared).toHaveLength(15);
  expect(JSON.stringify(declared).length).toBeLessThan(8500);
});

describe("grep", () => {
  const places = async (args) => (await shop("grep", args)).data.results.map(({ file, line }) => `${file}:${line}`);

  test.each([
    [{ pattern: "CENTS" }, ["README.md:1", "src/money.ts:1"]],
    [{ pattern: "CENTS", case_sensitive: true }, []],
    [{ pattern: "cents", path_glob: "*.{md,txt}" }, ["README.md:1"]],
    [{ pattern: "cents", path_glob: "src" }, ["src/money.ts:1"]],
    [{ pattern: "cents", path_glob: "!*.md" }, ["src/money.ts:1"]],
    [{ pattern: "page", path_glob: "app/[id]" }, ["app/[id]/page.ts:1"]],
    [{ pattern: "(price * 0.9)", fixed_strings: true }, ["src/pricing.ts:7"]],
    [{ pattern: "^\\p{Lu}rices", case_sensitive: true }, ["README.md:1"]],
  ])("%j", async (args, wanted) => expect(await places(args)).toEqual(wanted));

  test("names the symbol around a hit, and shows the lines beside it", async () => {
    const { data, text } = await shop("grep", { pattern: "1\\.2", context_lines: 1 });
    expect(data.results[0]).toMatchObject({
      node_id: "src/pricing.ts#Tax.apply",
      text: "    return price * 1.2;",
      after: ["  }"],
    });
    expect(text).toContain("src/pricing.ts#Tax.apply\n  11-   apply(");
  });

  test("shows the part of a very long line that matches", async () => {
    const { text } = await toolsOn({ "a.txt": `${"x ".repeat(50_000)}needle${" y".repeat(50_000)}` })("grep", {
      pattern: "needle",
    });
    expect(text).toContain("needle");
    expect(text.length).toBeLessThan(400);
  });

  test.each([
    ["(", "invalid_pattern"],
    ["^(a+)+$", "pattern_too_slow"],
  ])("%s is refused, and the next call works", async (pattern, code) => {
    const tool = toolsOn({ "a.txt": `${"a".repeat(60)}!\n` });
    expect((await tool("grep", { pattern })).data.problem.code).toBe(code);
    expect((await tool("grep", { pattern: "a!" })).data.match_count).toBe(1);
  });
});

describe("files", () => {
  test.each([
    [{ path: "test/" }, ["test/checkout.test.ts", "test/money.test.ts"]],
    [{ pattern: "*.js" }, ["src/legacy.js"]],
    [{ path: "src", pattern: "c*.ts", layout: "flat" }, ["src/cart.ts", "src/checkout.ts"]],
    [{ pattern: "src/*.js" }, ["src/legacy.js"]],
  ])("%j", async (args, wanted) =>
    expect((await shop("files", args)).data.files.map(({ path }) => path)).toEqual(wanted),
  );
});

describe("source", () => {
  test("an outline gives ids, lines and signatures", async () => {
    const { data, text } = await shop("source_outline", { file: join(shop.root, "src/report.ts") });
    expect(ids(data.symbols)).toEqual(["src/report.ts#Report", "src/report.ts#Report.total2"]);
    expect(text).toContain("#Report.total2 L2-4 total2(): number");
  });

  test("a body comes with its comment, and is the same with CRLF and a byte order mark", async () => {
    const saved = toolsOn({ "src/money.ts": `\uFEFF${SHOP["src/money.ts"].join("\r\n")}\r\n` });
    const answer = await shop("source_body", { node_id: "round" });
    expect(answer.data).toMatchObject({
      start_line: 2,
      end_line: 4,
      body: SHOP["src/money.ts"].slice(1, 4).join("\n"),
    });
    expect(answer.text).toContain("Rounds to whole cents");
    expect(await saved("source_body", { node_id: "round" })).toEqual(answer);
  });

  test.each([
    ["lib/money.ts", "Did you mean src/money.ts?"],
    ["notes.txt", "no indexed language"],
    ["src", "is a folder"],
    ["../elsewhere.ts", "outside the project"],
  ])("the outline of %s is refused with the reason", async (file, reason) => {
    expect(await shop("source_outline", { file })).toMatchObject({
      isError: true,
      text: expect.stringContaining(reason),
    });
  });
});

test("find_exact_symbol states the total, and suggests near names", async () => {
  const { data, text } = await shop("find_exact_symbol", { name: "apply", limit: 2 });
  expect([data.count, data.matches.length]).toEqual([3, 2]);
  expect(text).toContain("limit: 3");
  expect((await shop("find_exact_symbol", { name: "discount" })).data).toMatchObject({
    matches: [],
    suggestions: ["src/pricing.ts#Discount"],
  });
});

test("diagnostics list syntax errors and broken imports", async () => {
  const tool = toolsOn({ "a.ts": 'import { x } from "./gone";\n', "b.ts": "\nconst = 1;\n", "c.ts": "export {};\n" });
  const found = async (args) =>
    (await tool("diagnostics", args)).data.diagnostics.map(({ file, line, kind }) => [file, line, kind]);
  expect(await found({})).toEqual([
    ["a.ts", 1, "import"],
    ["b.ts", 2, "syntax"],
  ]);
  expect(await found({ scope: "file", path: "c.ts" })).toEqual([]);
  expect((await tool("diagnostics", { scope: "file" })).isError).toBe(true);
});

test("no tool reads through a link that leaves the project", async () => {
  const outside = writeFiles(scratch(), { "private.ts": "export const hiddenValue = 42;\n" });
  const tool = toolsOn({ "a.ts": "export {};\n" });
  symlinkSync(join(outside, "private.ts"), join(tool.root, "link.ts"));
  symlinkSync(outside, join(tool.root, "linked"));
  const answers = [
    await tool("grep", { pattern: "Value" }),
    await tool("context", { task: "hidden value" }),
    await tool("source_body", { node_id: "link.ts" }),
    await tool("source_outline", { file: "linked/private.ts" }),
    await tool("diff_context", { files: ["link.ts"] }),
  ];
  expect(JSON.stringify(answers)).not.toContain("hiddenValue");
});
