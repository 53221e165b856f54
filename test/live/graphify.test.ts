import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { expect, onTestFinished, test } from "vitest";
import { badgeBecomes, pathWith } from "../support/companions.ts";
import { faultsOf, runEvals } from "../support/evals.ts";
import { piForTest } from "../support/pi.ts";
import { PACKAGE_ROOT, repository, scratch, writeFiles } from "../support/project.ts";
import { pythonProgram } from "./support/install.ts";

const programs = dirname(realpathSync(join(pythonProgram("graphifyy[mcp]==0.9.96", "graphify"), "graphify")));
const env = {
  ...pathWith(programs, join(PACKAGE_ROOT, "node_modules/.bin")),
  HOME: scratch("home"),
  DO_NOT_TRACK: "1",
  PI_OFFLINE: "1",
};
const CODE = {
  "db.py": ["class Database:", "    def find(self, name):", "        return name"],
  "auth.py": [
    "from db import Database",
    "class DigestAuth:",
    "    def auth_flow(self):",
    "        return Database().find('x')",
  ],
};

const SKILL = readFileSync(join(PACKAGE_ROOT, "skills/graphify/SKILL.md"), "utf8");
const COMMANDS = [...SKILL.matchAll(/```sh\n(.*?)\n```/gs)].flatMap(([, block]) => block.split("\n"));
const SERVE = COMMANDS.find((line) => line.startsWith("graphify-mcp"));

function shell(cwd, line) {
  const { status, stdout, stderr } = spawnSync("bash", ["-c", line], { cwd, env, encoding: "utf8" });
  expect(status, `${line}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

function withGraph(cwd) {
  shell(cwd, "graphify update .");
  return cwd;
}

test("guidance follows a graph built with no key, and an update ends the staleness of an edit", async () => {
  const pi = await piForTest({ cwd: withGraph(repository(CODE)), env });
  const bash = async (command) => (await pi.callTool("bash", { command })).text;
  expect((await pi.prompt()).systemPrompt).toContain("start at graphify-out/GRAPH_REPORT.md");
  await badgeBecomes(pi, "graphify", "graphify · ready");
  expect(await bash("grep -rn Database .")).toContain("this project has a knowledge graph");

  await pi.callTool("write", { path: "bearer.py", content: "class TokenAuth:\n    pass\n" });
  await badgeBecomes(pi, "graphify", "graphify · stale");
  expect(await bash('graphify explain "DigestAuth"')).toMatch(/auth\.py.*stale: bearer\.py changed/s);
  await bash("graphify update .");
  await badgeBecomes(pi, "graphify", "graphify · ready");
  expect(await bash('graphify explain "TokenAuth"')).toMatch(/^(?!.*stale).*bearer\.py/s);

  // With the same symbols as before, graphify may leave graph.json as it is.
  await pi.callTool("write", { path: "bearer.py", content: "class TokenAuth:\n    pass  # later\n" });
  await badgeBecomes(pi, "graphify", "graphify · stale");
  await bash("graphify update . && graphify export wiki");
  await badgeBecomes(pi, "graphify", "graphify · ready");
  expect((await pi.prompt()).systemPrompt).toContain("start at graphify-out/wiki/index.md");
});

test("every command of the skill works, but for clone, which needs the network", () => {
  const cwd = repository(CODE);
  for (const name of ["repo-a", "repo-b"]) withGraph(writeFiles(join(cwd, name), CODE));
  writeFiles(cwd, { ".graphifyignore": "repo-*/" });
  const lines = COMMANDS.filter((line) => line !== SERVE && !line.startsWith("graphify clone"));
  for (const line of lines) {
    const output = shell(cwd, line);
    if (/^graphify (query|path|explain|affected|god-nodes)/.test(line))
      expect(output, line).toMatch(/auth_flow|DigestAuth/);
  }
  const written = ["graphify-out/wiki/index.md", "graphify-out/merged-graph.json", ".pi/mcp.json"];
  expect(written.filter((path) => !existsSync(join(cwd, path)))).toEqual([]);
});

test("the skill's MCP server lists the tools that the skill names", async () => {
  const [command, ...args] = SERVE.split(" ");
  const server = spawn(command, args, { cwd: withGraph(repository(CODE)), env, stdio: ["pipe", "pipe", "ignore"] });
  onTestFinished(() => void server.kill());
  const replies = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const send = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const clientInfo = { name: "test", version: "1" };
  send({ id: 1, method: "initialize", params: { protocolVersion: "2025-03-26", capabilities: {}, clientInfo } });
  await replies.next();
  send({ method: "notifications/initialized" });
  send({ id: 2, method: "tools/list" });
  const names = JSON.parse((await replies.next()).value).result.tools.map(({ name }) => name);
  expect(names).toEqual(expect.arrayContaining(["query_graph", "get_node", "get_neighbors", "shortest_path"]));
});

test("a dry run of the graphify scenarios meets their rules", () => {
  const { status, runs } = runEvals(["--dry", "--step", "live", "graphify"], env);
  expect([status, runs.length, faultsOf(runs)]).toEqual([0, 20, []]);
});
