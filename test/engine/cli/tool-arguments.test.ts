import { join } from "node:path";
import { expect, test } from "vitest";
import { splitCommandLine } from "../../../src/engine/cli/command-line.ts";
import { takeArguments } from "../../../src/engine/cli/tool-arguments.ts";
import { scratch, writeFiles } from "../../support/project.ts";

const properties = {
  query: { type: "string" },
  max_depth: { type: "integer" },
  exact: { type: "boolean" },
  files: { type: "array", items: { type: "string" } },
  meta: { type: "object" },
};
const spec = { name: "tracedecay_find", parameters: { type: "object", properties, required: ["query"] } };
const file = join(writeFiles(scratch(), { "args.json": '\uFEFF{"query":"x"}' }), "args.json");
const parse = (argv) => takeArguments(splitCommandLine(argv), spec);

test.each([
  [["--query", "12", "--max-depth=3"], { query: "12", max_depth: 3 }],
  [["--exact", "--query", "-x"], { exact: true, query: "-x" }],
  [["--query=--a=b", "--exact", "false"], { query: "--a=b", exact: false }],
  [["--query", "", "--files", "[id].ts", "--files", "b,c.ts"], { query: "", files: ["[id].ts", "b,c.ts"] }],
  [["--query", "q", "--files", '["a"]', "--meta", '{"k":1}'], { query: "q", files: ["a"], meta: { k: 1 } }],
  [["--query", `@${file}`], { query: '{"query":"x"}' }],
  [["--args", '{"query":"@x"}'], { query: "@x" }],
  [["--args", `@${file}`], { query: "x" }],
  [["--args", file], { query: "x" }],
])("reads %j", async (argv, wanted) => {
  expect(await parse(argv)).toEqual(wanted);
});

test.each([
  [["--constructor", "x"], "unknown parameter `--constructor` for `find`"],
  [["--exact"], "missing required parameter `--query`"],
  [["--query"], "--query needs a value"],
  [["--query", "q", "--max-depth", "deep"], "--max-depth expects a JSON integer, got `deep`"],
  [["--args", "{"], "--args: invalid JSON:"],
  [["--args", "[]"], "--args must be a JSON object"],
  [["--args", "{}", "--query", "q"], "--args cannot be mixed with `--query`"],
  [["--args", "@missing.json"], "cannot read the file missing.json"],
])("refuses %j", async (argv, message) => {
  await expect(parse(argv)).rejects.toThrow(message);
});
