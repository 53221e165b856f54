import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { BuiltinBackend } from "../../../src/backends/builtin/backend.ts";
import { FactStore } from "../../../src/engine/features/memory/fact-store.ts";
import { Bridge } from "../../../src/runtime/bridge.ts";
import { engineIn } from "../../support/engine.ts";
import { engineAt, repository, writeFiles } from "../../support/project.ts";

const SETTINGS = "database:\n- host: warehouse\n  password: hunter\n";
const CODE = [
  `DB_PASSWORD = "hunter${"4x".repeat(150)}"`,
  'def connect(host, password="hunter"):',
  "    # TODO: rotate DB_PASS=hunter",
  '    return open_database("Server=db;Pwd=hunter;", host)',
  "def connect(port):",
  "    return DB_PASSWORD",
];

test("no secret can be found, also once a file has come back from the cache", async () => {
  const { tool, root } = engineIn(
    repository({
      ".env": "DATABASE=hunter\n",
      "app.yml": SETTINGS,
      "config/secrets.prod.yaml": "database: hunter\n",
      "deploy/db.yaml": "kind: Secret\nstringData:\n  database: hunter\n",
      "credentials.json": '{ "database": "hunter" }',
      "seed.sql": "insert into users values ('hunter');\n",
    }),
  );
  expect((await tool("status")).text).toContain("may hold secrets");
  for (const text of ["other: 1\n", SETTINGS]) {
    writeFileSync(join(root, "app.yml"), text);
    expect((await tool("search", { query: "hunter" })).data.results).toEqual([]);
  }
});

const shop = () =>
  engineIn(
    repository({
      ".env": "PORT=80\nDATABASE=hunter\n",
      "app.yml": SETTINGS,
      "db.py": CODE,
      "setup.md": "# Set DB_PASS=hunter\n",
      "web.js": ['const app = require("express")();', 'app.get(pathFor({ password: "hunter" }), show);'],
    }),
  );
const edit = (path, old_str, new_str) => ({ path, old_str, new_str, dry_run: true });

test.each([
  ["grep", { pattern: "database", context_lines: 3 }, /DATABASE=\[masked\].*stands for/s],
  ["grep", { pattern: '4x"$' }, /1: …\[masked\]"/],
  ["context", { task: "warehouse" }, /password: \[masked\].*stands for/s],
  ["source_outline", { file: "db.py" }, /stands for.*DB_PASSWORD = "\[masked\]/s],
  ["source_body", { node_id: "db.py:4" }, /stands for.*Pwd=\[masked\];/s],
  ["search", { query: "connect" }, /password="\[masked\]"/],
  ["source_outline", { file: "setup.md" }, /#Set DB_PASS=\[masked\]/],
  ["routes", {}, /«pathFor\(\{ password: "\[masked\]"/],
  ["todos", {}, /DB_PASS=\[masked\]/],
  ["str_replace", edit(".env", "PORT=80", "PORT=81"), /stands for.*\+PORT=81\n DATABASE=\[masked\]/s],
  ["str_replace", edit("app.yml", "password", "word"), /- {2}password: \[masked\]\n\+ {2}word: \[masked\]/],
  ["str_replace", edit("app.yml", "ter", "ter2"), /- {2}password: \[masked\]\n\+ {2}password: \[masked\]/],
])("%s %j shows the key and masks the value", async (name, args, expected) => {
  const answer = await shop().tool(name, args);
  expect(answer.text).toMatch(expected);
  expect(JSON.stringify(answer)).not.toMatch(/hunter|4x4x|\uFDD0/);
});

test("an edit may not write a mask, unless the word is the file's own", async () => {
  const { tool, root } = shop();
  const new_source = 'DB_PASSWORD = "[masked]"';
  for (const mode of [{ dry_run: true }, { idempotency_key: "k", expected_state: `sha256:${"0".repeat(64)}` }]) {
    const { data } = await tool("replace_symbol", { symbol: "DB_PASSWORD", new_source, ...mode });
    expect(data.problem.code).toBe("mask_in_edit");
  }
  expect(readFileSync(join(root, "db.py"), "utf8")).not.toContain("[masked]");
  expect((await tool("str_replace", edit(".env", "DATABASE=[masked]", "A=1"))).text).toContain("before or after it");
  writeFiles(root, { "log.py": 'HIDDEN = "[masked]"\n' });
  expect((await tool("str_replace", edit("log.py", "HIDDEN", 'A = "[masked]"\nB'))).isError).toBe(false);
});

test("a fact is refused for a secret, and one that is stored with a secret opens with it masked", async () => {
  const { tool, root } = shop();
  const refused = await tool("fact_store_add", { content: "The queue is at redis://:hunter@queue" });
  expect(refused.text).toMatch(/^Not stored.*redis:\/\/:\[masked\]@queue/);

  const { fact_id } = (await tool("fact_store_add", { content: "Fine." })).data;
  const secrets = { content: "Use DB_PASS=hunter", metadata: { password: "hunter" } };
  new FactStore(root, "project").write((table) => table.put({ ...table.get(fact_id), ...secrets }));
  for (const [name, args] of [["list"], ["get", { fact_id }], ["remove", { fact_id, dry_run: true }]]) {
    const answer = await tool(`fact_store_${name}`, args);
    expect(answer.text).toContain("Use DB_PASS=[masked]");
    expect(JSON.stringify(answer)).not.toContain("hunter");
  }
});

test("the user who approves an edit sees the real lines, and the caller does not", async () => {
  const { root: cwd } = shop();
  const { signal } = new AbortController();
  const backend = new BuiltinBackend({ cwd, signal, background() {}, statusChanged() {} }, []);
  onTestFinished(() => backend.close());
  const issuerLog = { read: () => [], append() {} };
  const bridge = new Bridge({ issuerLog, holdFiles: (_, work) => work(), toolsOf: () => [] });
  const ask = vi.fn(async () => "once");
  const approver = { grants: new Set(), allows: () => false, inTurn: (_, decide) => decide(ask) };
  const call = (args) => bridge.call(backend.tool("tracedecay_str_replace"), args, { cwd, signal, approver });

  const args = edit(".env", "PORT=80", "PORT=81");
  const preview = await call(args);
  const { expected_state } = preview.data;
  const applied = await call({ ...args, dry_run: false, idempotency_key: "k", expected_state });
  expect(ask.mock.calls[0][0].change.diff).toContain("+PORT=81\n DATABASE=hunter");
  expect(JSON.stringify([preview, applied])).not.toContain("hunter");
  expect(readFileSync(join(cwd, ".env"), "utf8")).toBe("PORT=81\nDATABASE=hunter\n");
});

test("the index keeps no literal that is a secret", () => {
  const { tool, home } = engineAt(repository({ "a.ts": 'export const pw = process.env.DB_PASS ?? "hunter42";\n' }));
  expect(tool("callers", { node_id: "pw" }).isError).toBeFalsy();
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1")).join();
  expect([stored.includes("DB_PASS"), stored.includes("hunter42")]).toEqual([true, false]);
});
