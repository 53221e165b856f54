import { execSync } from "node:child_process";
import { rmSync } from "node:fs";
import { devNull } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { writeFiles } from "../../../support/project.ts";
import { ids, toolsOn } from "../shop.ts";
import { FORMS } from "./command-forms.ts";
import { RUNNERS } from "./runners.ts";

test.each(Object.entries(RUNNERS))(
  "%s gets a command for the tests that reach a symbol",
  async (_, { files, subject, command }) => {
    const { data, text } = await toolsOn(files)("test_map", { node_id: subject });
    expect(data.commands).toEqual([command]);
    expect(text).toContain(command.command);
    expect(text).not.toContain("SmokeTest");
  },
);

test.each(FORMS)("$name has its form of command", async ({ files, subject, command }) => {
  const { data } = await toolsOn(files)("affected", { files: [subject] });
  expect(data.commands.map((one) => one.command)).toEqual(command ? [command] : []);
  expect(data.ranked_total).toBe(1);
});

test("a shell runs the printed command, and it runs the one test", async () => {
  const tool = toolsOn(RUNNERS["node:test"].files);
  const [{ command }] = (await tool("test_map", { node_id: "add" })).data.commands;
  const output = execSync(command.replace(/^node/, '"$NODE"'), {
    cwd: tool.root,
    env: { NODE: process.execPath },
    encoding: "utf8",
  });
  expect(output).toMatch(/ pass 1\n/);
});

const FARE = "export function base() {\n  return 2;\n}\nexport function night() {\n  return 3;\n}\n";
const TAXI = {
  "package.json": '{"scripts":{"test":"vitest run"}}',
  "fare.ts": FARE,
  "trip.ts":
    'import { base, night } from "./fare";\nexport const trip = () => base();\nexport const late = () => night();\n',
  "a.test.ts":
    'import { late, trip } from "./trip";\ntest("far", () => { trip(); });\ntest("late", () => { late(); });\n',
  "test/drivers.ts": 'import { base } from "../fare";\nexport const drive = () => base();\n',
  "imports.test.ts": 'import "./trip";\nimport "./test/drivers";\ntest("nothing", () => {});\n',
  "z.test.ts": [
    'import { base, night } from "./fare";',
    'describe("prepared", () => {',
    "  beforeEach(() => {",
    "    base();",
    "  });",
    '  it("inside", () => {});',
    "});",
    "it.each([",
    "  [1],",
    '])("row %i", () => {',
    "  const text = `",
    "at the margin`;",
    "  base();",
    "});",
    "it(",
    '  "outside",',
    "  () => night(),",
    ");",
  ],
};
const names = ({ data }) => data.ranked_tests.map(({ file, name }) => name ?? file);

test("ranks the tests of the edited function, and still lists every file that depends on its file", async () => {
  const tool = toolsOn(TAXI);
  writeFiles(tool.root, { "fare.ts": FARE.replace("2", "4") });
  const answer = await tool("affected", { files: ["fare.ts"] });
  expect(names(answer)).toEqual(["row %i", "far", "inside", "imports.test.ts"]);
  expect(answer.data.affected_tests).toEqual(["z.test.ts", "a.test.ts", "imports.test.ts"]);
  expect(answer.data.commands.map(({ command }) => command)).toEqual([
    "npx vitest run -t '(far) *$' a.test.ts",
    "npx vitest run z.test.ts",
  ]);
  expect(names(await tool("affected", { files: ["fare.ts", "a.test.ts"] }))[0]).toBe("a.test.ts");
});

test("a removed export, and a deleted file, have the dependents that still name them", async () => {
  const tool = toolsOn({ ...TAXI, "other.ts": "function night() {}\nnight();\n" });
  writeFiles(tool.root, { "fare.ts": FARE.replace(/export function night[^}]*}/, "") });
  const answer = await tool("diff_context", { files: ["fare.ts"] });
  expect(answer.text).toContain(
    "fare.ts#night is removed and still used: trip.ts:1, trip.ts:3, z.test.ts:1, z.test.ts:17\n",
  );
  expect(ids(answer.data.impacted_symbols)).toContain("trip.ts#late");
  expect(names(answer).slice(0, 2)).toEqual(expect.arrayContaining(["late"]));
  rmSync(join(tool.root, "fare.ts"));
  expect((await tool("affected", { files: ["fare.ts"] })).data).toMatchObject({
    affected_tests: expect.arrayContaining(["a.test.ts"]),
  });
});

test("says when it knows no runner", async () => {
  const { text, data } = await toolsOn({ ...TAXI, "package.json": "{}" })("affected", { files: ["trip.ts"] });
  expect([data.commands, text]).toEqual([[], expect.stringContaining("runner is not known")]);
});

test("every test below a conftest.py depends on what that file imports", async () => {
  const tool = toolsOn({
    "db.py": "def connect(): pass\n",
    "tests/api/conftest.py": "import db\n",
    "tests/api/test_orders.py": "def test_orders(): pass\n",
    "tests/test_words.py": "def test_words(): pass\n",
  });
  expect((await tool("affected", { files: ["db.py"] })).data.affected_tests).toEqual(["tests/api/test_orders.py"]);
});

test("names git's refusal of a repository that another user owns", async () => {
  const tool = toolsOn(TAXI);
  // Git's own switch for testing that refusal.
  vi.stubEnv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1");
  vi.stubEnv("GIT_CONFIG_GLOBAL", devNull);
  vi.stubEnv("GIT_CONFIG_NOSYSTEM", "1");
  onTestFinished(() => vi.unstubAllEnvs());
  expect((await tool("diff_context", { files: ["fare.ts"] })).text).toMatch(/Git refuses .*safe\.directory/);
});
