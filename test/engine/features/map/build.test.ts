import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { allSpecs } from "../../../../src/engine/tools/registry.ts";
import { engineIn } from "../../../support/engine.ts";
import { engineAt, repository, scratch, writeFiles } from "../../../support/project.ts";
import { SHOP } from "./sample.ts";

const SPECS = (await allSpecs()).filter(({ group }) => group === "mind place");
const NAMES = ["graph.json", "GRAPH_REPORT.md", "graph.html"];
const PATHS = NAMES.map((name) => `graph-out/${name}`);

function projectWith(files) {
  const { root, tool, graph } = engineIn(repository(files));
  const read = (path) => readFileSync(join(root, path), "utf8");
  const map = (path = "graph-out/graph.json") => JSON.parse(read(path));
  return { root, graph, read, map, build: (args) => tool("mindplace_build", args) };
}

test("the three declarations stay under 1,400 characters", () => {
  const declared = SPECS.map(({ name, description, parameters }) => ({ name, description, parameters }));
  expect(JSON.stringify(declared).length).toBeLessThan(1400);
});

test("graph.json keeps format 1", async () => {
  const project = projectWith({
    "a.ts": ["export function f() {}"],
    "b.ts": ['import { f } from "./a.ts";', "export function g() { f(); }"],
  });
  await project.build();
  expect(project.read("graph-out/graph.json").split("\n")).toEqual([
    '{"format":1,"directed":false,',
    '"communities":[',
    '{"id":0,"name":"a, b","files":["a.ts","b.ts"]}',
    "],",
    '"nodes":[',
    '{"id":"a.ts","label":"a.ts","type":"file","sourceFile":"a.ts","sourceLocation":"L1","community":0,"centrality":0.25},',
    '{"id":"a.ts#f","label":"f","type":"function","sourceFile":"a.ts","sourceLocation":"L1","community":0,"centrality":0.25},',
    '{"id":"b.ts","label":"b.ts","type":"file","sourceFile":"b.ts","sourceLocation":"L1","community":0,"centrality":0.25},',
    '{"id":"b.ts#g","label":"g","type":"function","sourceFile":"b.ts","sourceLocation":"L2","community":0,"centrality":0.25}',
    "],",
    '"edges":[',
    '{"source":"a.ts","target":"a.ts#f","relation":"contains","confidence":"EXTRACTED"},',
    '{"source":"b.ts","target":"a.ts","relation":"imports","confidence":"EXTRACTED"},',
    '{"source":"b.ts","target":"b.ts#g","relation":"contains","confidence":"EXTRACTED"},',
    '{"source":"b.ts#g","target":"a.ts#f","relation":"calls","confidence":"EXTRACTED"}',
    "]}",
    "",
  ]);
});

test("graph.json is the exported graph with its communities", async () => {
  const project = projectWith(SHOP);
  expect((await project.build()).data).toMatchObject({ files: 7, communities: 3, written: PATHS });
  expect(project.map()).toMatchObject(await project.graph());
  expect(project.map().communities.map(({ name }) => name.split(":")[0])).toEqual([
    "auth",
    "billing",
    "unlinked files",
  ]);
  expect(readdirSync(join(project.root, "graph-out")).sort()).toEqual(NAMES.toSorted());
});

test("another checkout and another process give the same bytes", async () => {
  const named = { ...SHOP, "package.json": '{ "name": "shop" }' };
  const first = projectWith(named);
  const second = projectWith(named);
  await first.build();
  engineAt(second.root).tool("mindplace_build");
  for (const path of PATHS) expect(second.read(path) === first.read(path), path).toBe(true);
});

test("the report names what is central, what surprises and what to ask", async () => {
  const project = projectWith(SHOP);
  await project.build({ noViz: true });
  const report = project.read("graph-out/GRAPH_REPORT.md");
  expect(report).toContain("| `signToken` | function | 3 | 0 | `src/auth/token.ts:1` |");
  expect(report).toMatch(/`checkout` \(`src\/billing\/checkout.ts:4`\) calls `authenticateUser` .*: the only link/);
  expect(report).toContain("- What would a change to `src/auth/token.ts#signToken` affect?");
});

test("outside git the page is built, and says why it has no branch", async () => {
  const { root, tool } = engineIn(writeFiles(scratch(), SHOP));
  await tool("mindplace_build");
  const html = readFileSync(join(root, "graph-out/graph.html"), "utf8");
  expect(html).toContain('"title":"Branch","about":["Not worked out. ');
  expect(html.includes(root)).toBe(false);
});

describe("a second build", () => {
  test("leaves unchanged files alone, and force writes them again", async () => {
    const project = projectWith(SHOP);
    const inode = () => statSync(join(project.root, "graph-out/graph.json")).ino;
    await project.build();
    const [before, text] = [inode(), project.read("graph-out/graph.json")];
    expect((await project.build()).data).toMatchObject({ written: [], unchanged: PATHS });
    expect(inode()).toBe(before);
    expect((await project.build({ force: true })).data).toMatchObject({ written: PATHS, unchanged: [] });
    expect(inode()).not.toBe(before);
    expect(project.read("graph-out/graph.json")).toBe(text);
  });

  test("drops deleted code, down to the last file", async () => {
    const project = projectWith({ "a.ts": "export function f() {}" });
    await project.build();
    rmSync(join(project.root, "a.ts"));
    expect((await project.build({ update: true })).data.written).toEqual(PATHS);
    expect(project.map()).toMatchObject({ nodes: [], edges: [], communities: [] });
  });

  test("keeps the last options with update, unless they are given", async () => {
    const project = projectWith(SHOP);
    await project.build({ directed: true, noViz: true });
    writeFiles(project.root, { "new.ts": "export function added() {}" });
    expect((await project.build({ update: true })).data).toMatchObject({ directed: true, written: PATHS.slice(0, 2) });
    expect((await project.build({ update: true, noViz: false })).data.written).toEqual(["graph-out/graph.html"]);
    expect((await project.build()).data.directed).toBe(false);
  });

  test("says that a skipped file is from an earlier build", async () => {
    const project = projectWith(SHOP);
    await project.build({ noViz: true });
    const { text } = await project.build({ noViz: true, noReport: true });
    expect(text).toContain("Left from an earlier build: graph-out/GRAPH_REPORT.md");
    expect(existsSync(join(project.root, "graph-out/graph.html"))).toBe(false);
  });

  test("replaces a damaged graph.json", async () => {
    const project = projectWith({ ...SHOP, "graph-out/graph.json": '{"nodes": [' });
    await project.build({ update: true });
    expect(project.map().format).toBe(1);
  });
});

test("directed lets rank flow to what is used and leaves the edges as they are", async () => {
  const project = projectWith(SHOP);
  const rankOf = (label) => project.map().nodes.find((node) => node.label === label).centrality;
  await project.build({ noViz: true });
  const { edges } = project.map();
  expect(rankOf("checkout")).toBeGreaterThan(rankOf("addTax"));
  await project.build({ noViz: true, directed: true });
  expect(rankOf("checkout")).toBeLessThan(rankOf("addTax"));
  expect(project.map().edges).toEqual(edges);
});

describe("path", () => {
  test("maps one folder, writes in it, and is left out of later maps", async () => {
    const project = projectWith({ ...SHOP, "src/authors.ts": "export function list() {}" });
    await project.build({ path: "./src/auth/", noViz: true });
    const { nodes, edges } = project.map("src/auth/graph-out/graph.json");
    expect(new Set(nodes.map((node) => node.sourceFile)).size).toBe(3);
    expect(edges.filter((edge) => !edge.source.startsWith("src/auth/"))).toEqual([]);
    expect((await project.build({ noViz: true })).data.files).toBe(8);
  });

  test.each([
    ["..", "outside the project"],
    ["elsewhere", "outside the project"],
    ["missing", "is not a folder"],
    ["scripts/alone.ts", "is not a folder"],
    ["scripts/alone.ts/below", "is not a folder"],
    ["notes", "nothing to map"],
  ])("%s is refused", async (path, reason) => {
    const project = projectWith({ ...SHOP, "notes/a.txt": "" });
    const outside = scratch();
    symlinkSync(outside, join(project.root, "elsewhere"));
    expect(await project.build({ path })).toMatchObject({ isError: true, text: expect.stringContaining(reason) });
    expect(readdirSync(outside)).toEqual([]);
  });
});

describe("graph-out", () => {
  test.each([
    ["a link out of the project", (path, outside) => symlinkSync(outside, path), "leads out of the project"],
    ["a dangling link", (path, outside) => symlinkSync(join(outside, "new"), path), "leads out of the project"],
    ["a link to the sources", (path) => symlinkSync("src", path), "is a file or a link"],
    ["a file", (path) => writeFiles(path, { ".": "mine" }), "is a file or a link"],
    ["blocked by a folder", (path) => mkdirSync(join(path, "graph.json"), { recursive: true }), "Could not write"],
  ])("is refused when it is %s", async (_, arrange, reason) => {
    const project = projectWith(SHOP);
    const outside = scratch();
    arrange(join(project.root, "graph-out"), outside);
    expect(await project.build()).toMatchObject({ isError: true, text: expect.stringContaining(reason) });
    expect(readdirSync(outside)).toEqual([]);
  });

  test("has a linked file replaced, and the link's target kept", async () => {
    const project = projectWith(SHOP);
    const kept = join(writeFiles(scratch(), { "kept.txt": "mine" }), "kept.txt");
    mkdirSync(join(project.root, "graph-out"));
    symlinkSync(kept, join(project.root, "graph-out/graph.json"));
    await project.build({ noViz: true });
    expect(project.map().format).toBe(1);
    expect(readFileSync(kept, "utf8")).toBe("mine");
  });
});
