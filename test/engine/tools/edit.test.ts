import { chmodSync, lstatSync, rmSync, statSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { editorIn, filesIn } from "../../support/edits.ts";
import { engineIn } from "../../support/engine.ts";
import { git, repository, scratch, writeFiles } from "../../support/project.ts";

const CHANGE = { path: "a.txt", old_str: "two", new_str: "2" };
const BEFORE = { "a.txt": "one\ntwo\n" };
const AFTER = { "a.txt": "one\n2\n" };

const project = (files = BEFORE) => editorIn(engineIn(repository(files)));
const codeOf = ({ isError, data }) => isError && data.problem.code;

describe("the two calls", () => {
  test("a dry run writes nothing, shows the diff and says how to apply it", async () => {
    const { root, preview } = project();
    const { text, data } = await preview("str_replace", CHANGE);
    expect(data).toEqual({
      success: true,
      dry_run: true,
      files: ["a.txt"],
      diff: "--- a/a.txt\n+++ b/a.txt\n@@ -1,2 +1,2 @@\n one\n-two\n+2\n",
      expected_state: expect.stringMatching(/^sha256:[0-9a-f]{64}$/),
    });
    for (const part of [data.diff, data.expected_state, "dry_run: false", "idempotency_key"])
      expect(text).toContain(part);
    expect(filesIn(root)).toEqual(BEFORE);
  });

  test("an apply needs a state and a key", async () => {
    const { root, tool } = project();
    expect((await tool("str_replace", CHANGE)).text).toMatch(/expected_state.* is required.*idempotency_key/s);
    expect(filesIn(root)).toEqual(BEFORE);
  });

  test.each([
    ["another line has changed", { "a.txt": "1\ntwo\n" }, {}],
    ["old_str is gone", { "a.txt": "one\n" }, {}],
    ["old_str has a twin", { "a.txt": "two\ntwo\n" }, {}],
    ["only the line ends have changed", { "a.txt": "one\r\ntwo\r\n" }, {}],
    ["new_str is not the previewed one", {}, { new_str: "3" }],
    ["the file is not the previewed one", { "b.txt": BEFORE["a.txt"] }, { path: "b.txt" }],
  ])("an apply is stale when %s", async (_name, files, args) => {
    const { root, preview, tool } = project();
    const { expected_state } = (await preview("str_replace", CHANGE)).data;
    writeFiles(root, files);
    const { data } = await tool("str_replace", { ...CHANGE, ...args, expected_state, idempotency_key: "k" });
    expect(data.problem.kind).toBe("stale");
    expect(filesIn(root)).toEqual({ ...BEFORE, ...files });
  });

  test.each(["k", "__proto__", "../../鍵 \n"])("the key %j replays, and refuses other arguments", async (key) => {
    const { root, apply, tool } = project();
    const first = await apply("str_replace", CHANGE, key);
    expect(first.data).toMatchObject({ replayed: false, files: ["a.txt"] });
    expect(filesIn(root)).toEqual(AFTER);

    writeFiles(root, BEFORE);
    const again = { idempotency_key: key, expected_state: first.data.expected_state, ...CHANGE };
    expect((await tool("str_replace", again)).data).toEqual({ ...first.data, replayed: true });
    expect(codeOf(await tool("str_replace", { ...again, new_str: "3" }))).toBe("idempotency_key_reused");
    expect(filesIn(root)).toEqual(BEFORE);
  });

  test("a key belongs to one project", async () => {
    await project().apply("str_replace", CHANGE, "k");
    expect((await project().apply("str_replace", CHANGE, "k")).data.replayed).toBe(false);
  });
});

describe("files", () => {
  test("keep their BOM, line ends and mode, and the diff is one that git applies", async () => {
    const path = "my scripts/示例.txt";
    const { root, apply, preview, tool } = project({ [path]: "\uFEFFone\r\ntwo\r\né😀" });
    const change = { path, old_str: "one\ntwo", new_str: "1\n$&\n2" };
    chmodSync(join(root, path), 0o751);
    const before = filesIn(root);
    const patch = (await preview("str_replace", change)).data.diff;
    const { data } = await apply("str_replace", change);
    const after = filesIn(root);
    expect(after).toEqual({ [path]: Buffer.from("\uFEFF1\r\n$&\r\n2\r\né😀").toString("latin1") });
    await tool("source_edit_rollback", data.rollback);
    expect(filesIn(root)).toEqual(before);
    expect(statSync(join(root, path)).mode & 0o777).toBe(0o751);
    git(root, "apply", join(writeFiles(scratch(), { patch }), "patch"));
    expect(filesIn(root)).toEqual(after);
  });

  test("a link inside the project stays a link, also by its absolute path", async () => {
    const { root, apply } = project();
    symlinkSync("a.txt", join(root, "link.txt"));
    const { data } = await apply("str_replace", { ...CHANGE, path: join(root, "link.txt") });
    expect([data.files, filesIn(root)]).toEqual([["a.txt"], AFTER]);
    expect(lstatSync(join(root, "link.txt")).isSymbolicLink()).toBe(true);
  });

  test("that must not be edited are refused", async () => {
    const outside = writeFiles(scratch(), BEFORE);
    const { root, preview, tool } = project({
      ...BEFORE,
      "latin.txt": Buffer.from("two \xe9", "latin1"),
      "dir/😀": "😀",
    });
    symlinkSync(outside, join(root, "out"));
    symlinkSync(join(outside, "a.txt"), join(root, "out.txt"));
    symlinkSync(".git/config", join(root, "config"));
    truncateSync(join(writeFiles(root, { huge: "two" }), "huge"), 9 * 2 ** 20);
    const cases = [
      [{ path: join(outside, "a.txt") }, "path_outside_project"],
      [{ path: join("..", outside.split("/").at(-1), "a.txt") }, "path_outside_project"],
      [{ path: "out/a.txt" }, "path_outside_project"],
      [{ path: "out.txt" }, "path_outside_project"],
      [{ path: ".git/config" }, "path_in_git"],
      [{ path: "config" }, "path_in_git"],
      [{ path: "latin.txt" }, "not_utf8"],
      [{ path: "huge" }, "file_too_large"],
      [{ path: "dir" }, "file_unreadable"],
      [{ path: "missing.txt" }, "file_unreadable"],
      [{ path: "a.txt/b" }, "file_unreadable"],
      [{ path: "a\0" }, "file_unreadable"],
      [{ new_str: "two" }, "no_change"],
      [{ path: "dir/😀", old_str: "\ud83d" }, "broken_character"],
    ];
    for (const [args, code] of cases) expect(codeOf(await preview("str_replace", { ...CHANGE, ...args }))).toBe(code);

    const { expected_state } = (await preview("str_replace", CHANGE)).data;
    rmSync(join(root, "a.txt"));
    symlinkSync(join(outside, "a.txt"), join(root, "a.txt"));
    const swapped = await tool("str_replace", { ...CHANGE, expected_state, idempotency_key: "k" });
    expect([codeOf(swapped), filesIn(outside)]).toEqual(["path_outside_project", BEFORE]);
  });
});

describe("rollback", () => {
  test("works from TraceDecay's identities, which the text holds too, and checks each", async () => {
    const { root, apply, tool } = project();
    const { data, text } = await apply("str_replace", CHANGE);
    const { effect_id, receipt } = data.effect;
    const args = {
      effect_id,
      original_idempotency_key: receipt.idempotency_key,
      original_input_digest: receipt.input_digest,
      expected_state: receipt.committed_state,
      idempotency_key: "undo",
      confirm: true,
    };
    for (const part of [data.effect, data.rollback]) expect(text).toContain(JSON.stringify(part));
    for (const name of ["effect_id", "original_input_digest", "expected_state"]) {
      const wrong = await tool("source_edit_rollback", { ...args, [name]: receipt.expected_state });
      expect([codeOf(wrong), wrong.text]).toEqual(["identity_mismatch", expect.stringContaining(name)]);
    }
    expect((await tool("source_edit_rollback", { ...args, dry_run: true })).data.diff).toContain("-2\n+two");
    expect(filesIn(root)).toEqual(AFTER);
    expect((await tool("source_edit_rollback", args)).data).toMatchObject({ files: ["a.txt"], replayed: false });
    expect((await tool("source_edit_rollback", args)).data.replayed).toBe(true);
    expect(codeOf(await tool("source_edit_rollback", data.rollback))).toBe("already_undone");
    expect(filesIn(root)).toEqual(BEFORE);
  });

  test("refuses to destroy later work, until that is rolled back", async () => {
    const { root, apply, tool } = project();
    const first = await apply("str_replace", CHANGE);
    const second = await apply("str_replace", { ...CHANGE, old_str: "one\n2\n", new_str: "" });
    expect((await tool("source_edit_rollback", first.data.rollback)).text).toMatch(/a\.txt changed after the edit/);
    expect(filesIn(root)).toEqual({ "a.txt": "" });
    for (const { data } of [second, first]) await tool("source_edit_rollback", data.rollback);
    expect(filesIn(root)).toEqual(BEFORE);
  });

  test("refuses an unknown edit", async () => {
    const args = { original_idempotency_key: "unknown", idempotency_key: "k" };
    expect(codeOf(await project().tool("source_edit_rollback", args))).toBe("effect_not_found");
  });
});

describe("reconcile", () => {
  test("settles an unknown key as never begun", async () => {
    const result = await project().tool("source_edit_reconcile", { idempotency_key: "k" });
    expect(result).toMatchObject({
      isError: false,
      text: expect.stringMatching(/^Never began/),
      data: { outcome: "never_began" },
    });
  });

  test("takes the key alone or all of TraceDecay's identities, and checks those", async () => {
    const { apply, tool } = project();
    const { effect, rollback } = (await apply("str_replace", CHANGE, "k")).data;
    const { input_digest, committed_state } = effect.receipt;
    const full = {
      kind: "str_replace",
      effect_id: effect.effect_id,
      attempt_idempotency_key: "attempt",
      input_digest,
      disposition: "confirm_committed",
      committed_state,
      confirm: true,
    };
    const reconcile = (args) => tool("source_edit_reconcile", { idempotency_key: "k", ...args });
    for (const args of [{}, full]) {
      expect((await reconcile(args)).data).toMatchObject({ outcome: "committed", effect, rollback });
    }
    expect(codeOf(await reconcile({ ...full, input_digest: committed_state }))).toBe("identity_mismatch");
    expect(codeOf(await reconcile({ disposition: "confirm_rolled_back" }))).toBe("disposition_mismatch");
  });
});
