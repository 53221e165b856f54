import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { beforeEach, describe, expect, test } from "vitest";
import { engineIn } from "../../../support/engine.ts";
import { ENGINE_BIN, engineAt, git, repository, scratch, writeFiles } from "../../../support/project.ts";
import { startSession } from "../../../support/session.ts";

const POOL = "export function acquireSlot() {\n  return take(1);\n}\n";
const TOKEN = `ghp_${"a1B2".repeat(9)}`;

beforeEach(() => {
  process.env.PI_TRACEDECAY_HOME = scratch("home");
});

function memoryIn(root = repository({ "src/pool.ts": POOL })) {
  const { tool } = engineIn(root);
  const add = async (content, more = {}) => (await tool("fact_store_add", { content, ...more })).data.fact_id;
  const found = async (name, args = {}) => (await tool(`fact_store_${name}`, args)).data.hits.map((hit) => hit.content);
  const storeFile = async () => (await tool("memory_status")).data.scopes[0].file;
  return { root, tool, add, found, storeFile };
}

test("facts are found by their words, tags and category, and a near copy returns the first", async () => {
  const { tool, add, found } = memoryIn();
  const id = await add("Deploys are frozen on Fridays.", { category: "decision", tags: ["release"] });
  await add("Переводы лежат в папке locales");
  expect(await found("search", { query: "when is deploying frozen" })).toEqual(["Deploys are frozen on Fridays."]);
  expect(await found("search", { query: 'release" OR *' })).toHaveLength(1);
  expect(await found("search", { query: "переводы" })).toHaveLength(1);
  expect(await found("list", { category: "general" })).toEqual(["Переводы лежат в папке locales"]);
  const again = await tool("fact_store_add", { content: "the deploys are  FROZEN on friday" });
  expect(again.data).toMatchObject({ outcome: "normalized_duplicate", fact_id: id });
  for (const other of ["Deploys are not frozen on Fridays.", "a < b", "a > b"]) expect(await add(other)).not.toBe(id);
  expect(await found("list")).toHaveLength(5);
});

test("pages continue where they stopped", async () => {
  const { tool, add, found } = memoryIn();
  for (const n of [1, 2, 3]) await add(`rule ${n}`);
  const { data, text } = await tool("fact_store_list", { limit: 2 });
  expect(text).toContain(`after_fact_id: "${data.next_after_fact_id}"`);
  expect(await found("list", { after_fact_id: data.next_after_fact_id })).toEqual(["rule 1"]);
  expect(await found("search", { query: "rule", after: data.next_after })).toEqual(["rule 1"]);
});

test("trust follows feedback, and a superseded fact is kept but not found", async () => {
  const { tool, add, found } = memoryIn();
  const [old, fresh] = [await add("Use npm."), await add("Use pnpm.")];
  const rate = async (action) => (await tool("fact_feedback", { fact_id: fresh, action })).data.fact.trust;
  await tool("fact_store_supersede", { fact_id: old, superseded_by: fresh });
  expect((await tool("fact_store_supersede", { fact_id: fresh, superseded_by: old })).isError).toBe(true);
  expect((await tool("fact_store_get", { fact_id: old })).text).toContain(`Superseded by ${fresh}`);
  expect([await rate("helpful"), await rate("unhelpful"), await rate("unhelpful"), await rate("unhelpful")]).toEqual([
    0.55, 0.45, 0.35, 0.25,
  ]);
  expect((await tool("fact_store_list")).text).toMatch(/No remembered fact.*Left out: 1 with less trust/s);
  expect(await found("list", { min_trust: 0 })).toEqual(["Use pnpm."]);
});

test("paths that differ in their dots are no near copies", async () => {
  const { add } = memoryIn();
  const ids = [];
  for (const path of ["env", ".env", "./env", "../env"]) ids.push(await add(`Settings are in ${path}.`));
  expect(new Set(ids).size).toBe(4);
});

test("a superseded fact holds again only when no newer one is left", async () => {
  const { tool, add, found } = memoryIn();
  const [npm, yarn, pnpm] = [await add("Use npm."), await add("Use yarn."), await add("Use pnpm.")];
  await tool("fact_store_supersede", { fact_id: npm, superseded_by: yarn });
  await tool("fact_store_supersede", { fact_id: yarn, superseded_by: pnpm });
  await tool("fact_store_remove", { fact_id: yarn });
  expect(await found("list")).toEqual(["Use pnpm."]);
  await tool("fact_store_remove", { fact_id: pnpm });
  expect(await found("list")).toEqual(["Use npm."]);
});

test("probe finds the facts about an entity, and related those about its companions", async () => {
  const { add, found } = memoryIn();
  await add("It needs Redis.", { entities: ["acquireSlot", "Redis"] });
  await add("It listens on 6380.", { entities: ["redis"] });
  await add("Unrelated.", { entities: ["Postgres"] });
  for (const entity of ["src/pool.ts#acquireSlot", "./src/pool.ts"])
    expect(await found("probe", { entity })).toEqual(["It needs Redis."]);
  expect(await found("related", { entity: "acquireSlot" })).toEqual(["It listens on 6380."]);
});

test("a user's fact holds in every project, and changes only when its scope is named", async () => {
  const [first, second] = [memoryIn(), memoryIn()];
  const fact_id = await first.add("I prefer tabs.", { memory_scope: "user" });
  await first.add("Ours alone.");
  expect(await second.found("list")).toEqual(["I prefer tabs."]);
  expect((await second.tool("fact_store_remove", { fact_id })).data.problem.code).toBe("fact_not_found");
  await second.tool("fact_store_update", { fact_id, memory_scope: "user", content: "I prefer spaces." });
  expect(await first.found("list", { memory_scope: "user" })).toEqual(["I prefer spaces."]);
});

test.each([
  ["a repository", () => repository({ "a.ts": "" })],
  ["a plain folder", () => writeFiles(scratch(), { "a.ts": "" })],
])("the facts of %s survive its move", async (_, make) => {
  const [before, moved] = [memoryIn(make()), join(scratch(), "новое место")];
  await before.add("Kept.");
  renameSync(before.root, moved);
  expect(await memoryIn(moved).found("list")).toEqual(["Kept."]);
});

test("a clone has none of the facts", async () => {
  const [origin, clone] = [memoryIn(), join(scratch(), "clone")];
  await origin.add("Private.");
  git(origin.root, "clone", "-q", ".", clone);
  expect(await memoryIn(clone).found("list")).toEqual([]);
});

describe("at a path that is used again", () => {
  const OTHER = { "src/pool.ts": "export const size = 1;\n", LICENSE: "MIT" };
  const origin = repository({ "src/pool.ts": POOL, LICENSE: "MIT" });
  const clone = (from) => (path) => git(from, "clone", "-q", ".", path);
  const folder = (files) => (path) => writeFiles(path, files);
  const plain = folder({ "src/pool.ts": POOL, LICENSE: "MIT" });
  const reworked = (path) => {
    clone(origin)(path);
    writeFiles(path, OTHER);
  };
  async function replaced(first, second, { keepsFolder = false } = {}) {
    const path = join(scratch(), "shop");
    first(path);
    await memoryIn(path).add("Kept.");
    for (const name of keepsFolder ? readdirSync(path) : [""]) rmSync(join(path, name), { recursive: true });
    second(path);
    return memoryIn(path);
  }

  test.each([
    ["a new clone", clone(origin), reworked],
    ["a restored copy", plain, plain],
  ])("%s has the facts", async (_, first, second) => {
    const { add, found } = await replaced(first, second);
    expect(await found("list")).toEqual(["Kept."]);
    await add("More.");
    expect(await found("list")).toHaveLength(2);
  });

  test.each([
    ["another repository", clone(origin), clone(repository(OTHER))],
    ["another repository in the emptied folder", clone(origin), clone(repository(OTHER)), { keepsFolder: true }],
    ["another folder", plain, folder(OTHER)],
  ])("%s has none, and is told how to take them over", async (_, first, second, options) => {
    const { tool, found } = await replaced(first, second, options);
    expect(await found("list")).toEqual([]);
    const [, id, file] = /by writing (\S+) into (\S+)\.$/.exec((await tool("fact_store_list")).text);
    writeFileSync(file, id);
    expect(await found("list")).toEqual(["Kept."]);
  });
});

describe("a fact about code", () => {
  const RENAMED = POOL.replace("acquireSlot", "lease");
  test.each([
    [
      "reformatted",
      { "src/pool.ts": "\r\n\r\nexport function acquireSlot() { return take( 1 ); }" },
      "src/pool.ts#acquireSlot",
      false,
    ],
    ["edited", { "src/pool.ts": POOL.replace("1", "2") }, "src/pool.ts#acquireSlot", true],
    ["moved", { "src/pool.ts": "", "lib/slots.ts": POOL }, "lib/slots.ts#acquireSlot", false],
    ["renamed", { "src/pool.ts": RENAMED }, "src/pool.ts#lease", false],
    ["moved and renamed", { "src/pool.ts": "", "lib/slots.ts": RENAMED }, "lib/slots.ts#lease", false],
    [
      "moved and edited",
      { "src/pool.ts": "", "lib/slots.ts": POOL.replace("1", "2") },
      "lib/slots.ts#acquireSlot",
      true,
    ],
  ])("that was %s is still brought up with it", async (_, files, id, code_changed) => {
    const { root, tool, add } = memoryIn();
    await add("Never call it twice.", { entities: ["acquireSlot"] });
    writeFiles(root, files);
    const { data, text } = await tool("impact", { node_id: id });
    expect(data.memory_matches).toMatchObject([{ entities: [id], code_changed }]);
    expect(text).toMatch(code_changed ? /Remembered notes.*twice.*changed since/s : /Remembered notes.*twice/s);
  });

  test.each([
    ["a.py", "def f(all):\n  for a in all:\n    g(a)\n    return 1\n", ["    return", "  return"], true],
    ["a.py", "def f(all):\n  for a in all:\n    g(a)\n", [/ {2}/g, "    "], false],
    ["a.ts", "function f() {\n  g('slot', 1)\n}\n", ["'slot', 1)", '\n    "slot",\n    1,\n  );'], false],
    ["a.yaml", "f:\n  a:\n    b: 1\n    c: 2\n", ["    c", "  c"], true],
    ["a.yaml", "f:\n  a: 1\n", ["  a", "    a"], false],
  ])("tells a formatter's work from a change of meaning: %s %j", async (path, text, [from, to], code_changed) => {
    const { root, tool, add } = memoryIn(writeFiles(scratch(), { [path]: text }));
    await add("Never call it twice.", { entities: ["f"] });
    writeFiles(root, { [path]: text.replace(from, to) });
    expect((await tool("fact_store_list")).data.hits).toMatchObject([{ entities: [`${path}#f`], code_changed }]);
  });

  test("is followed through a rename and then an edit", async () => {
    const { root, tool, add } = memoryIn();
    await add("Never call it twice.", { entities: ["acquireSlot"] });
    for (const [text, code_changed] of [
      [RENAMED, false],
      [RENAMED.replace("1", "2"), true],
    ]) {
      writeFiles(root, { "src/pool.ts": text });
      expect((await tool("fact_store_list")).data.hits).toMatchObject([
        { entities: ["src/pool.ts#lease"], code_changed },
      ]);
    }
  });

  test("that was deleted does not pass to its twin, and an update confirms a fact anew", async () => {
    const { root, tool, add } = memoryIn(repository({ "src/pool.ts": POOL, "src/twin.ts": POOL }));
    const fact_id = await add("Never call it twice.", { entities: ["src/pool.ts#acquireSlot"] });
    rmSync(join(root, "src/pool.ts"));
    expect((await tool("fact_store_list")).text).toContain("src/pool.ts#acquireSlot (its code is gone)");
    expect((await tool("fact_store_update", { fact_id, entities: ["acquireSlot"] })).data.fact.code_changed).toBe(
      false,
    );
  });

  test("follows a renamed file, and stays within the budget of context", async () => {
    const { root, tool, add } = memoryIn();
    for (const n of [1, 2, 3, 4]) await add(`Note ${n}: ${"keep it small ".repeat(30)}`, { entities: ["src/pool.ts"] });
    renameSync(join(root, "src/pool.ts"), join(root, "src/slots.ts"));
    const { text } = await tool("context", { task: "acquire a slot", max_tokens: 500 });
    expect(text).toMatch(/Note 4.*About src\/slots.ts\.\n3 more remembered/s);
    expect(text.length).toBeLessThan(2000);
  });
});

test.each([
  { content: `The token is ${TOKEN}` },
  { content: "Start it with DB_PASS=plum" },
  { content: "x", metadata: { key: TOKEN } },
])("a credential is refused: %j", async (args) => {
  const { tool, add, found } = memoryIn();
  expect((await tool("fact_store_add", args)).data.outcome).toBe("secret_rejected");
  expect((await tool("fact_store_update", { fact_id: await add("Fine."), ...args })).isError).toBe(true);
  expect(await found("list")).toEqual(["Fine."]);
});

test("a forgotten fact is gone from the disk", async () => {
  const { tool, add, storeFile } = memoryIn();
  await add("Kept.");
  const fact_id = await add("The xylograph password hint", { entities: ["xylograph"] });
  await tool("fact_store_update", { fact_id, content: "Another xylograph hint" });
  await tool("fact_store_remove", { fact_id });
  const folder = dirname(await storeFile());
  const files = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
  const bytes = files.map(({ name }) => readFileSync(join(folder, name), "latin1")).join("");
  expect([bytes.includes("Kept."), /ylograph/.test(bytes)]).toEqual([true, false]);
});

test.each([
  ["is no database", () => "not a database, but long enough to be read as one"],
  ["was emptied", () => ""],
  ["has a changed fact", (bytes) => bytes.replace("Fridays", "Mondays")],
])("a store that %s is set aside and reported", async (_, damage) => {
  const { tool, add, storeFile } = memoryIn();
  await add("Frozen on Fridays.");
  const file = await storeFile();
  const damaged = damage(readFileSync(file, "latin1"));
  writeFileSync(file, damaged, "latin1");
  expect((await tool("fact_store_list")).data.problem.code).toBe("facts_damaged");
  expect((await tool("fact_store_add", { content: "New." })).text).toMatch(/Remembered.*set aside/s);
  expect(readFileSync((await tool("memory_status")).data.scopes[0].set_aside[0], "latin1")).toBe(damaged);
});

test("a store of a later format is refused and left alone", async () => {
  const { tool, add, storeFile } = memoryIn();
  await add("Kept.");
  const db = new DatabaseSync(await storeFile());
  db.exec("PRAGMA user_version = 2");
  expect((await tool("fact_store_add", { content: "More." })).text).toContain("Upgrade pi-tracedecay");
  expect(db.prepare("SELECT count(*) AS count FROM facts").get().count).toBe(1);
  db.close();
});

describe("with real processes", () => {
  const exported = (project) => JSON.parse(project.run(["memory", "export"]).stdout).facts;

  test("every fact that four writers were told is stored is there once, though some are killed", async () => {
    const count = Number(process.env.FACTS_PER_WRITER ?? 40);
    const project = engineAt(repository());
    const acknowledged = [];
    async function write(writer) {
      let session = startSession(project);
      for (let n = 0; n < count; n++) {
        const content = `Writer ${writer} says ${n}`;
        const reply = session.request({ tool: "fact_store_add", args: { content } });
        const isKilled = writer < 2 && n % Math.ceil(count / 4) === 9;
        if (isKilled) setTimeout(() => session.child.kill("SIGKILL"), n % 7);
        const document = await Promise.race([reply, session.exit]);
        if (document.structuredContent?.outcome === "committed") acknowledged.push(content);
        if (isKilled) session = await session.exit.then(() => startSession(project));
      }
    }
    await Promise.all([0, 1, 2, 3].map(write));
    const stored = exported(project).map(({ content }) => content);
    expect(acknowledged.length).toBeGreaterThanOrEqual(4 * count - 8);
    expect(new Set(acknowledged).difference(new Set(stored))).toEqual(new Set());
    expect(new Set(stored).size).toBe(stored.length);
  }, 600_000);

  test("a write that fails as on a full disk says so and loses nothing, and an export comes back whole", () => {
    const project = engineAt(repository({ "src/pool.ts": POOL }));
    project.tool("fact_store_add", { content: "Kept.", entities: ["acquireSlot"] });
    const before = exported(project);
    const command = [
      "-c",
      'ulimit -f 8; exec "$@"',
      "sh",
      process.execPath,
      ENGINE_BIN,
      "tool",
      "fact_store_add",
      "--content",
      "Lost.",
    ];
    expect(spawnSync("sh", command, { cwd: project.root, env: project.env, encoding: "utf8" }).stderr).toContain(
      "No fact was changed or lost",
    );
    expect(exported(project)).toEqual(before);

    const other = engineAt(project.root);
    const importing = (facts) => other.run(["memory", "import", "-"], `\ufeff${JSON.stringify({ format: 1, facts })}`);
    expect(importing([...before, { ...before[0], content: TOKEN }]).stderr).toContain("Nothing was imported");
    expect(importing([...before, ...before]).stdout).toBe("Facts imported: 1. Already there: 1.\n");
    expect(exported(other)).toEqual(before);
    // More than a pipe holds, so it arrives in pieces.
    expect(importing(Array(5000).fill(before[0])).stdout).toBe("Facts imported: 0. Already there: 5000.\n");
  });
});
