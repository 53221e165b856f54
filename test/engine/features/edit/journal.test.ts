import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { ReceiptStore } from "../../../../src/engine/features/edit/receipts.ts";
import { recoverEdits, unsettledEdits } from "../../../../src/engine/features/edit/recover.ts";
import { reconcile } from "../../../../src/engine/tools/edit/reconcile.ts";
import { rollback } from "../../../../src/engine/tools/edit/rollback.ts";
import { filesIn, WITH_FAULTS } from "../../../support/edits.ts";
import { scratch, writeFiles } from "../../../support/project.ts";

const OLD = { "a.txt": "old a\n", "b.txt": "old b\r\n", "deep/c.txt": "old c" };
const NEW = { "a.txt": "new a\n", "b.txt": "new b\r\n", "deep/c.txt": "new c" };
const HALF = { ...NEW, "deep/c.txt": OLD["deep/c.txt"] };
const APPLY = ["key", ...Object.keys(OLD)];

vi.stubEnv("PI_TRACEDECAY_HOME", scratch("home"));

const command = (root, fault, args) =>
  [
    process.execPath,
    ["--no-warnings", ...WITH_FAULTS, join(import.meta.dirname, "apply-to-all.mjs"), ...args],
    { cwd: root, env: { ...process.env, FAULT: fault }, encoding: "utf8", timeout: 60_000 },
  ] as const;
const settle = (root, args = {}) => reconcile.run({ idempotency_key: "key", ...args }, { project: { root } });
const newProject = () => writeFiles(scratch(), OLD);
const withoutStaged = (files) => Object.fromEntries(Object.entries(files).filter(([path]) => path in OLD));

/** Runs the child with the fault at its first step, then its second, until it ends before the fault is due. */
function* atEveryStep(fault, prepare, args) {
  for (let step = 1; ; step++) {
    const root = prepare();
    const child = spawnSync(...command(root, `${fault}:${step}`, args));
    if (!child.stderr.includes("fault at")) return expect(child).toMatchObject({ status: 0, stderr: "" });
    yield { root, step, child };
  }
}

let halfwayStep: number;
let halfwayRoot: string;
beforeAll(() => {
  for (const { root, step } of atEveryStep("kill", newProject, APPLY)) {
    if (filesIn(root)["b.txt"] !== NEW["b.txt"]) continue;
    [halfwayRoot, halfwayStep] = [root, step];
    break;
  }
  expect(withoutStaged(filesIn(halfwayRoot))).toEqual(HALF);
});

/** A copy of the project and receipts that a kill left with two of three files written. */
function killedHalfway() {
  const root = scratch();
  cpSync(halfwayRoot, root, { recursive: true });
  cpSync(new ReceiptStore(halfwayRoot).folder, new ReceiptStore(root).folder, { recursive: true });
  return root;
}

describe("an interrupted apply", () => {
  test("leaves every file old or every file new, wherever it was killed", async () => {
    const outcomes = new Set();
    for (const { root, child } of atEveryStep("kill", newProject, APPLY)) {
      expect(child.signal).toBe("SIGKILL");
      const { outcome } = (await settle(root)).data;
      outcomes.add(outcome);
      expect(filesIn(root)).toEqual(outcome === "committed" ? NEW : OLD);
      expect(Object.keys(filesIn(new ReceiptStore(root).folder)).join()).not.toMatch(/journal|\.tmp/);
      expect((await settle(root)).data.outcome).toBe(outcome);
    }
    expect([...outcomes]).toEqual(["never_began", "rolled_back", "committed"]);
  });

  test("that moves a file leaves it in exactly one place", async () => {
    const { "a.txt": moved, ...others } = NEW;
    const outcomes = new Set();
    for (const { root } of atEveryStep("kill", newProject, ["key", "a.txt>deep/z.txt", ...Object.keys(others)])) {
      const { outcome } = (await settle(root)).data;
      outcomes.add(outcome);
      expect(filesIn(root)).toEqual(outcome === "committed" ? { ...others, "deep/z.txt": moved } : OLD);
    }
    expect([...outcomes]).toEqual(["never_began", "rolled_back", "committed"]);
  });

  test("is undone although the recovery is killed too", async () => {
    const runs = [...atEveryStep("kill", killedHalfway, [])];
    expect(runs.length).toBeGreaterThan(5);
    for (const { root } of runs) {
      recoverEdits(root);
      expect(filesIn(root)).toEqual(OLD);
      expect((await settle(root)).text).toMatch(/^Rolled back/);
    }
  });

  test("does not run again under its key", () => {
    const root = killedHalfway();
    expect(JSON.parse(spawnSync(...command(root, "kill:0", APPLY)).stdout).code).toBe("edit_rolled_back");
    expect(filesIn(root)).toEqual(OLD);
  });

  test("that reached every file can be rolled back with what reconcile returns", async () => {
    const root = newProject();
    spawnSync(...command(root, `kill:${halfwayStep + 1}`, APPLY));
    await rollback.run((await settle(root)).data.rollback, { project: { root } });
    expect(filesIn(root)).toEqual(OLD);
  });
});

describe("later work on a half-edited project", () => {
  test.each([
    ["confirm_committed", NEW],
    ["confirm_rolled_back", OLD],
  ])("stays, and %s decides the other files", async (disposition, others) => {
    const root = writeFiles(killedHalfway(), { "a.txt": "mine" });
    recoverEdits(root);
    expect(unsettledEdits(root)).toEqual([{ title: "renew", idempotency_key: "key", blocks_edits: false }]);
    await expect(settle(root)).rejects.toThrow(/a\.txt changed since/);
    expect(filesIn(root)).toEqual({ ...HALF, "a.txt": "mine" });
    expect((await settle(root, { disposition })).data.left_alone).toEqual(["a.txt"]);
    expect(filesIn(root)).toEqual({ ...others, "a.txt": "mine" });
  });

  test("blocks no other edit, and only reconcile takes it up again", async () => {
    const root = writeFiles(killedHalfway(), { "d.txt": "old d" });
    rmSync(join(root, "a.txt"));
    expect(JSON.parse(spawnSync(...command(root, "kill:0", ["other", "d.txt"])).stdout).success).toBe(true);
    writeFileSync(join(root, "a.txt"), OLD["a.txt"]);
    recoverEdits(root);
    expect(filesIn(root)["b.txt"]).toBe(NEW["b.txt"]);
    expect((await settle(root)).data.outcome).toBe("rolled_back");
    expect(filesIn(root)).toEqual({ ...OLD, "d.txt": "new d" });
  });
});

describe("a write error", () => {
  test("at any step leaves every file old, unless the edit could go on", () => {
    const codes = new Set();
    for (const { root, child } of atEveryStep("fail", newProject, APPLY)) {
      const { success, code, message } = JSON.parse(child.stdout);
      codes.add(code);
      if (!success) expect(message).toMatch(/The disk is full: free some space/);
      expect(filesIn(root)).toEqual(success ? NEW : OLD);
      expect(new ReceiptStore(root).hasJournal).toBe(false);
    }
    expect(codes).toContain("write_failed");
  });

  test("that also stops the undoing is reported, and reconcile mends it", async () => {
    const root = newProject();
    const { code, message } = JSON.parse(spawnSync(...command(root, `keep-failing:${halfwayStep}`, APPLY)).stdout);
    expect(code).toBe("effect_unknown");
    expect(unsettledEdits(root)).toEqual([{ title: "renew", idempotency_key: "key", blocks_edits: true }]);
    expect(message).toMatch(/no space left.*reconcile with idempotency_key "key"/);
    expect((await settle(root)).data.outcome).toBe("rolled_back");
    expect(filesIn(root)).toEqual(OLD);
  });
});

describe("while an apply is under way", () => {
  async function pausedAt(step) {
    const root = newProject();
    const child = spawn(...command(root, `pause:${step}`, APPLY));
    await once(child.stderr, "data");
    const finish = async () => {
      writeFileSync(`${root}.resume`, "");
      return JSON.parse(await text(child.stdout));
    };
    return { root, finish };
  }

  test("other processes wait, and neither recover it nor apply it again", async () => {
    const { root, finish } = await pausedAt(halfwayStep);
    const others = [[], APPLY].map((args) => text(spawn(...command(root, "kill:0", args)).stdout));
    const isDone = await Promise.race([...others.map((other) => other.then(() => true)), sleep(1500, false)]);
    const meanwhile = withoutStaged(filesIn(root));
    expect(await finish()).toMatchObject({ replayed: false });
    expect([isDone, meanwhile]).toEqual([false, HALF]);
    expect(JSON.parse((await Promise.all(others))[1])).toMatchObject({ replayed: true });
    expect(filesIn(root)).toEqual(NEW);
  });

  test("a file that an editor saves is kept, and the edit is undone", async () => {
    const { root, finish } = await pausedAt(halfwayStep - 1);
    writeFiles(root, { "deep/c.txt": "mine" });
    expect((await finish()).code).toBe("stale_state");
    expect(filesIn(root)).toEqual({ ...OLD, "deep/c.txt": "mine" });
  });
});

test("recovery creates nothing in a project that was never edited", () => {
  const root = newProject();
  recoverEdits(root);
  expect(existsSync(new ReceiptStore(root).folder)).toBe(false);
});

test.each([
  ['{"format":3}', /Upgrade pi-tracedecay/],
  ["{", /journal\.json is damaged/],
])("the journal %s spares queries and stops edits", async (journal, message) => {
  const root = newProject();
  writeFiles(new ReceiptStore(root).folder, { "journal.json": journal });
  recoverEdits(root);
  await expect(settle(root)).rejects.toThrow(message);
});
