import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { Engine } from "../../../../src/engine/api/engine.ts";
import { conversationIndexOf, indexFileOf } from "../../../../src/engine/index/store/location.ts";
import { engineIn } from "../../../support/engine.ts";
import { ENGINE_BIN, engineAt, scratch, writeFiles } from "../../../support/project.ts";
import { chainOfFiles, startSession } from "../../../support/session.ts";

/** Uses an engine of its own and closes it, as one run of the command line does. */
async function once(root, work) {
  const engine = new Engine();
  try {
    return await work(engineIn(root, { engine }));
  } finally {
    engine.close();
  }
}

function withDatabase(file, work) {
  const db = new DatabaseSync(file);
  work(db);
  db.close();
}

const overwrite = (file, change) => writeFileSync(file, change(readFileSync(file)));

test.each([
  ["is not a database", (file) => writeFileSync(file, "not a database, but long enough to be read as one")],
  ["is cut short", (file) => truncateSync(file, 20_000)],
  ["has lost all pages but the first", (file) => overwrite(file, (bytes) => bytes.fill(0, 4096))],
  [
    "has a changed name",
    (file) => overwrite(file, (bytes) => Buffer.from(bytes.latin1Slice().replaceAll("step3", "stop3"), "latin1")),
  ],
  ["has lost rows", (file) => withDatabase(file, (db) => db.exec("DELETE FROM extractions"))],
  ["has lost a table", (file) => withDatabase(file, (db) => db.exec("DROP TABLE edges"))],
  [
    "has another format",
    (file) => {
      rmSync(file);
      withDatabase(file, (db) => db.exec("CREATE TABLE files (x)"));
    },
  ],
])("rebuilds an index that %s", async (_, damage) => {
  const root = writeFiles(scratch(), chainOfFiles(8));
  const before = await once(root, ({ graph }) => graph());
  damage(indexFileOf(root));
  expect(await once(root, ({ graph }) => graph())).toEqual(before);
  expect((await once(root, ({ tool }) => tool("status"))).data).toMatchObject({ parsed: 0, storage_problem: null });
});

test("goes on when the index is deleted under a running engine", async () => {
  const { root, graph } = engineIn(writeFiles(scratch(), chainOfFiles(3)));
  const before = await graph();
  for (const ending of ["", "-wal", "-shm"]) rmSync(indexFileOf(root) + ending);
  expect(await graph()).toEqual(before);
});

test("prunes the indexes of a vanished project, and no other", async () => {
  const [gone, kept, next] = [scratch("gone"), scratch("kept"), scratch("next")];
  for (const root of [gone, kept]) await once(root, ({ tool }) => tool("message_search", { query: "door" }));
  rmSync(gone, { recursive: true });
  await once(next, ({ graph }) => graph());
  const names = readdirSync(dirname(indexFileOf(next))).join(" ");
  expect(names).toContain("kept-");
  expect(names).not.toContain("gone-");
  expect([gone, kept].map(conversationIndexOf).map(existsSync)).toEqual([false, true]);
});

test("a locked index is read as it is, and is waited for when it must change", async () => {
  const { root, tool, graph } = engineIn(writeFiles(scratch(), chainOfFiles(3)));
  await graph();
  await expect.poll(async () => (await tool("status")).data.parsed).toBe(0);
  await new Promise((resolve) => setTimeout(resolve, 100));
  const before = await graph();
  const other = new DatabaseSync(indexFileOf(root));
  onTestFinished(() => other.close());
  other.exec("BEGIN IMMEDIATE");
  expect(await graph()).toEqual(before);

  writeFiles(root, { "new.ts": "" });
  setTimeout(() => other.exec("ROLLBACK"), 300);
  expect((await tool("status")).data).toMatchObject({ files: 4, parsed: 1, storage_problem: null });
});

test("a copy takes the place of an index whose writer is stuck, and only the change is parsed", async () => {
  const { root, tool, graph } = engineIn(writeFiles(scratch(), chainOfFiles(3)));
  await graph();
  const stuck = new DatabaseSync(indexFileOf(root));
  stuck.exec("BEGIN IMMEDIATE; DELETE FROM edges");
  const now = performance.now.bind(performance);
  const hurried = vi.spyOn(performance, "now").mockImplementation(() => now() * 50);
  onTestFinished(() => hurried.mockRestore());

  writeFiles(root, { "new.ts": "" });
  expect((await tool("status")).data).toMatchObject({ files: 4, parsed: 1, storage_problem: null });
  const copied = await graph();
  stuck.exec("COMMIT");
  stuck.close();
  expect(await once(root, (other) => other.graph())).toEqual(copied);
  expect(copied).toEqual(await engineIn(writeFiles(scratch(), { ...chainOfFiles(3), "new.ts": "" })).graph());
});

describe("with real processes", () => {
  const root = writeFiles(scratch(), chainOfFiles(600));
  let wanted = {};
  beforeAll(async () => {
    wanted = await engineIn(root).graph();
  });

  test("several build one index together, and parse each file once", async () => {
    const project = engineAt(root);
    const documents = await Promise.all([1, 2, 3].map(() => startSession(project).request()));
    expect(documents.map(({ structuredContent }) => structuredContent.files)).toEqual([600, 600, 600]);
    expect(documents.reduce((sum, { structuredContent }) => sum + structuredContent.parsed, 0)).toBe(600);
    expect(project.graph()).toEqual(wanted);
  });

  test("a kill during indexing leaves nothing wrong", async () => {
    const project = engineAt(root);
    const { child, request, waitFor, exit } = startSession(project);
    request();
    await waitFor((reply) => reply.progress);
    child.kill("SIGKILL");
    await exit;
    expect(project.graph()).toEqual(wanted);
  });

  test("when writes fail as on a full disk, the answer is still right", () => {
    const project = engineAt(root);
    const command = ["-c", 'ulimit -f 400; exec "$0" "$1" export', process.execPath, ENGINE_BIN];
    const limited = spawnSync("sh", command, { cwd: root, env: project.env, encoding: "utf8", maxBuffer: 2 ** 26 });
    expect(JSON.parse(limited.stdout)).toEqual(wanted);
    expect(project.tool("status").data).toMatchObject({ files: 600, parsed: 600, storage_problem: null });
  });
});

test("with nowhere to store the index, it answers from memory and says so", () => {
  const home = join(writeFiles(scratch(), { file: "" }), "file");
  const { text, data } = engineAt(writeFiles(scratch(), chainOfFiles(2)), home).tool("status");
  expect(data).toMatchObject({ files: 2, index_file: null });
  expect(text).toMatch(/kept in memory.*ENOTDIR/);
});
