import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { editorIn, filesIn, WITH_FAULTS } from "../../support/edits.ts";
import { engineIn } from "../../support/engine.ts";
import { ENGINE_BIN, scratch, writeFiles } from "../../support/project.ts";

const sources = (name) => ({
  "lib.ts": `\uFEFF// é: load it\r\nexport function ${name}() {}\r\nexport function taken() {}\r\n`,
  "use.ts": `import { ${name} } from "./lib";\n${name}();\nconst loader = "load";\n`,
  "deep/index.ts": `export { ${name} } from "../lib";\n`,
  "README.md": "Call `load`.\n",
});
const RENAME = { node_id: "lib.ts#load", new_name: "fetchAll" };
const bytesOf = (files) => filesIn(writeFiles(scratch(), files));
const [OLD, NEW] = ["load", "fetchAll"].map((name) => bytesOf(sources(name)));

const project = (files = sources("load")) => editorIn(engineIn(writeFiles(scratch(), files)));
const places = (sites) => sites.map(({ file, line }) => `${file}:${line}`);

describe("in TypeScript", () => {
  test("the preview tells references from text", async () => {
    const { data, text } = await project().tool("rename_preview", { node_id: "lib.ts#load", new_name: null });
    expect(data.node).toMatchObject({ id: "lib.ts#load", name: "load", kind: "function", file: "lib.ts", line: 2 });
    expect(places(data.references)).toEqual(["deep/index.ts:1", "lib.ts:2", "use.ts:1", "use.ts:2"]);
    expect(places(data.text_only_matches)).toEqual(["README.md:1", "lib.ts:1", "use.ts:3"]);
    expect(text).toContain("use.ts:1,2");
  });

  test("a rename is a dry run by default, applies, shows in the next query and rolls back", async () => {
    const { root, tool, apply } = project();
    const preview = await tool("rename_symbol", RENAME);
    expect(preview.data).toMatchObject({ dry_run: true, files: ["deep/index.ts", "lib.ts", "use.ts"] });
    expect(preview.text).toContain("README.md:1");
    expect(filesIn(root)).toEqual(OLD);

    const { data } = await apply("rename_symbol", RENAME, "k");
    expect(filesIn(root)).toEqual(NEW);
    expect((await tool("find_exact_symbol", { name: "fetchAll" })).data.matches).toHaveLength(1);
    const again = { ...RENAME, dry_run: false, expected_state: data.expected_state, idempotency_key: "k" };
    expect((await tool("rename_symbol", again)).data).toEqual({ ...data, replayed: true });
    await tool("source_edit_rollback", data.rollback);
    expect(filesIn(root)).toEqual(OLD);
  });

  test("TraceDecay's whole protocol works, and its identities are checked", async () => {
    const { root, tool } = project();
    const { id, name, qualified_name, kind, file } = (await tool("rename_preview", RENAME)).data.node;
    const identity = { node_id: id, old_name: name, qualified_name, kind, file, new_name: "fetchAll", verify: true };
    const { expected_state, accepted_preview } = (await tool("rename_symbol", identity)).data;
    const args = { ...identity, dry_run: false, expected_state, accepted_preview, idempotency_key: "k" };
    expect(accepted_preview.repository_revision).toBeNull();
    for (const [wrong, code] of [
      [{ old_name: "taken" }, "identity_mismatch"],
      [{ file: "use.ts" }, "identity_mismatch"],
      [{ accepted_preview: { ...accepted_preview, plan_digest: expected_state } }, "stale_state"],
    ]) {
      expect((await tool("rename_symbol", { ...args, ...wrong })).data.problem.code).toBe(code);
    }
    writeFiles(root, { "other.ts": "export const unrelated = 1;\n" });
    expect((await tool("rename_symbol", args)).data.success).toBe(true);
    expect(filesIn(root)).toMatchObject(NEW);
  });

  test("a reference in a file that is new since the preview makes it stale", async () => {
    const { root, tool } = project();
    const { expected_state } = (await tool("rename_symbol", RENAME)).data;
    writeFiles(root, { "late.ts": 'import { load } from "./lib";\n' });
    const { data } = await tool("rename_symbol", { ...RENAME, dry_run: false, expected_state, idempotency_key: "k" });
    expect(data.problem.kind).toBe("stale");
    expect(filesIn(root)).toMatchObject(OLD);
  });

  test("a possible reference is listed and left", async () => {
    const { root, apply } = project({
      "a.ts": "export class A {\n  flush() {}\n}\nexport const f = (x) => x.flush();\n",
    });
    const { data } = await apply("rename_symbol", { node_id: "A.flush", new_name: "drain" });
    expect(places(data.possible)).toEqual(["a.ts:4"]);
    expect(filesIn(root)["a.ts"]).toMatch(/drain\(\) \{\}.*x\.flush\(\)/s);
  });

  test("a doubt is told with its reason, and code that holds the name is no text match", async () => {
    const { tool } = project({
      "a.ts": 'import { View } from "kit";\nexport class A extends View {\n  draw() {}\n}\nconst draw = 1;\n// draw\n',
      "b.py": "draw = 1\n",
    });
    const { data, text } = await tool("rename_preview", { node_id: "A.draw" });
    expect(data.possible).toEqual([{ file: "a.ts", line: 3, reason: expect.stringContaining("View") }]);
    expect(text).toContain("a.ts:3: View, from outside the project");
    expect([places(data.namesakes), places(data.text_only_matches)]).toEqual([["a.ts:5", "b.py:1"], ["a.ts:6"]]);
  });

  test.each(["taken", "not valid"])("the name %j is refused", async (new_name) => {
    const { tool } = project();
    expect((await tool("rename_symbol", { ...RENAME, new_name })).data.problem.code).toBe("rename_refused");
    expect((await tool("rename_preview", { ...RENAME, new_name })).data.can_apply).toBe(false);
  });

  test("one file that is not UTF-8 refuses the whole rename", async () => {
    const latin = Buffer.from('// \xe9\nimport { load } from "./lib";\n', "latin1");
    const { text } = await project({ ...sources("load"), "latin.ts": latin }).tool("rename_symbol", RENAME);
    expect(text).toMatch(/latin\.ts is not valid UTF-8/);
  });

  test("an engine that is killed at any step leaves every file old or every file new", async () => {
    const { root, tool } = project();
    const { expected_state } = (await tool("rename_symbol", RENAME)).data;
    // A first run fills the cache of compiled modules, whose writes would count as steps.
    spawnSync(process.execPath, [ENGINE_BIN, "tool", "rename_symbol", "--args", JSON.stringify(RENAME)], { cwd: root });
    const outcomes = new Set();
    for (let step = 1; !outcomes.has("committed"); step++) {
      const idempotency_key = `step ${step}`;
      const args = JSON.stringify({ ...RENAME, dry_run: false, verify: false, expected_state, idempotency_key });
      const env = { ...process.env, FAULT: `kill:${step}` };
      const command = [...WITH_FAULTS, ENGINE_BIN, "tool", "rename_symbol", "--args", args];
      expect(spawnSync(process.execPath, command, { cwd: root, env }).signal).toBe("SIGKILL");
      const { outcome } = (await tool("source_edit_reconcile", { idempotency_key })).data;
      outcomes.add(outcome);
      expect(filesIn(root)).toEqual(outcome === "committed" ? NEW : OLD);
    }
    expect([...outcomes]).toEqual(["never_began", "rolled_back", "committed"]);
  });
});

test("in a language that is only outlined a rename gives the preview and does not apply", async () => {
  const files = { "a.zig": "const n = 1;\nfn load() void {}\n// load\nconst held = .{ load };\n" };
  const { root, tool } = project(files);
  const args = { node_id: "load", new_name: "fetch" };
  for (const name of ["rename_preview", "rename_symbol"]) {
    const { isError, text, data } = await tool(name, args);
    expect([isError, data.can_apply, data.expected_state]).toEqual([false, false, undefined]);
    expect([places(data.references), places(data.text_only_matches)]).toEqual([["a.zig:2"], ["a.zig:3"]]);
    expect(places(data.possible)).toEqual(["a.zig:4"]);
    expect(text).toContain("does not apply to zig");
  }
  const forced = { ...args, dry_run: false, expected_state: `sha256:${"0".repeat(64)}`, idempotency_key: "k" };
  expect((await tool("rename_symbol", forced)).data.problem.kind).toBe("unsupported");
  expect(filesIn(root)).toEqual(files);
});
