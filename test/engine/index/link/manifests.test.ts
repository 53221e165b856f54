import { expect, test } from "vitest";
import { Engine } from "../../../../src/engine/api/engine.ts";
import { engineIn } from "../../../support/engine.ts";
import { linkFixture } from "../../../support/fixture.ts";
import { scratch, writeFiles } from "../../../support/project.ts";

test("a manifest that is changed during a link and then changed back leaves no wrong edge", async () => {
  const manifest = { "go.mod": "module example.test/m\n" };
  const root = writeFiles(scratch(), {
    ...manifest,
    "lib/lib.go": "package lib\nfunc Wrap() {}\n",
    "a.go": 'package a\nimport "example.test/m/lib"\nfunc use() { lib.Wrap() }\n',
  });
  const engine = new Engine();
  const onProgress = ({ phase }) => phase === "linking" && writeFiles(root, { "go.mod": "module other.test/n\n" });
  await engine.call({ cwd: root, exclude: [], onProgress });
  writeFiles(root, manifest);
  expect((await engineIn(root, { engine }).tool("callers", { node_id: "Wrap" })).text).toContain("use");
  engine.close();
});

const WORKSPACE = {
  "package.json": { workspaces: ["*"] },
  "ink/package.json": { name: "ink", main: "a.ts" },
  "pen/package.json": { name: "pen", version: "1.0.0" },
};

test.each([
  ["pen/package.json", { version: "1.0.1", scripts: { test: "vitest" }, dependencies: { left: "^1" } }, []],
  ["package.json", { devDependencies: { right: "^2" } }, []],
  ["ink/package.json", { main: "b.ts" }, ["pen/write.ts"]],
  ["ink/package.json", { name: "left" }, ["pen/pad.ts", "pen/write.ts"]],
  ["pen/package.json", { dependencies: { left: "file:../ink" } }, ["pen/pad.ts", "pen/write.ts"]],
])("%s with %j relinks %j", async (path, fields, relinked) => {
  const { relinkedBy } = await linkFixture({
    ...Object.fromEntries(Object.entries(WORKSPACE).map(([file, manifest]) => [file, JSON.stringify(manifest)])),
    "ink/a.ts": "export function dry() {}",
    "ink/b.ts": "export function dry() {}",
    "pen/write.ts": 'import { dry } from "ink"; dry();',
    "pen/pad.ts": 'import pad from "left"; pad();',
  });
  expect(await relinkedBy({ [path]: JSON.stringify({ ...WORKSPACE[path], ...fields }) })).toEqual(relinked);
});

test("a package that has another name during a link, and then its own again, is found", async () => {
  const manifest = { "ink/package.json": '{ "name": "ink" }' };
  const root = writeFiles(scratch(), {
    ...manifest,
    "package.json": '{ "workspaces": ["*"] }',
    "ink/index.ts": "export function dry() {}",
    "a.ts": 'import { dry } from "ink"; function use() { dry(); }',
  });
  const engine = new Engine();
  const onProgress = ({ phase }) => phase === "linking" && writeFiles(root, { "ink/package.json": "{}" });
  await engine.call({ cwd: root, exclude: [], onProgress });
  writeFiles(root, manifest);
  expect((await engineIn(root, { engine }).tool("callers", { node_id: "dry" })).text).toContain("a.ts#use");
  engine.close();
});
