// Small projects whose right graph is known. A case in cases.json has:
//   files   path -> text or lines, committed to a new repository unless "git" is false
//   steps   each with any of write, delete, rename and commit; the graph is built before every step
//   expect  see EXPECTATIONS. A symbol is "file#name", or "file#name@line" where a file holds namesakes.
import { cpSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { engineIn } from "../support/engine.ts";
import { git, repository, scratch, writeFiles } from "../support/project.ts";
import cases from "./cases.json" with { type: "json" };

const isCertainCall = (edge) => edge.relation === "calls" && edge.confidence === "EXTRACTED";

function nodesOf(graph, symbol) {
  const [, file, name, line] = /^(.+)#([^@]+)(?:@(\d+))?$/.exec(symbol);
  return graph.nodes.filter(
    (node) => node.sourceFile === file && node.label === name && (!line || node.sourceLocation === `L${line}`),
  );
}

function idsOf(graph, symbol) {
  const ids = nodesOf(graph, symbol).map((node) => node.id);
  expect(ids, `nodes of ${symbol}`).not.toEqual([]);
  return ids;
}

function edgesTo(graph, symbol) {
  const ids = idsOf(graph, symbol);
  return graph.edges.filter((edge) => ids.includes(edge.target));
}

function between(graph, [from, to]) {
  const ids = idsOf(graph, from);
  return edgesTo(graph, to).filter((edge) => ids.includes(edge.source));
}

const fileOf = (graph, id) => graph.nodes.find((node) => node.id === id).sourceFile;

/** Each checks one item of its list, or one entry of its object. */
const EXPECTATIONS = {
  callers(graph, [symbol, files]) {
    const sources = edgesTo(graph, symbol).filter(isCertainCall);
    expect(new Set(sources.map((edge) => fileOf(graph, edge.source))), `callers of ${symbol}`).toEqual(new Set(files));
  },
  calls: (graph, pair) => expect(between(graph, pair).some(isCertainCall), pair.join(" -> ")).toBe(true),
  notCertain: (graph, pair) => expect(between(graph, pair).filter(isCertainCall)).toEqual([]),
  noEdge: (graph, pair) => expect(between(graph, pair)).toEqual([]),
  indexed: (graph, path) => expect(graph.nodes.map((node) => node.id)).toContain(path),
  notIndexed: (graph, path) => expect(graph.nodes.filter((node) => node.sourceFile.startsWith(path))).toEqual([]),
  lines: (graph, [symbol, line]) =>
    expect(new Set(nodesOf(graph, symbol).map((node) => node.sourceLocation)), symbol).toEqual(new Set([`L${line}`])),
  absent: (graph, symbol) => expect(nodesOf(graph, symbol)).toEqual([]),
};

function applyStep(root, step) {
  writeFiles(root, step.write ?? {});
  for (const path of step.delete ?? []) rmSync(join(root, path), { recursive: true });
  for (const [from, to] of Object.entries(step.rename ?? {})) {
    mkdirSync(dirname(join(root, to)), { recursive: true });
    renameSync(join(root, from), join(root, to));
  }
  if (step.commit) {
    git(root, "add", "-A");
    git(root, "commit", "-qm", "step");
  }
}

test.each(cases)("$name", async ({ files, git: isRepository = true, steps = [], expect: wanted }) => {
  const root = isRepository ? repository(files) : writeFiles(scratch(), files);
  for (const step of steps) {
    await engineIn(root).graph();
    applyStep(root, step);
  }
  const graph = await engineIn(root).graph();

  const { equalsFresh, ...listed } = wanted;
  for (const [kind, items] of Object.entries(listed)) {
    for (const item of Array.isArray(items) ? items : Object.entries(items)) EXPECTATIONS[kind](graph, item);
  }
  if (equalsFresh) {
    const copy = scratch("fresh");
    cpSync(root, copy, { recursive: true });
    expect(graph).toEqual(await engineIn(copy).graph());
  }
});
