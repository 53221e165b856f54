import fc from "fast-check";
import { analyse } from "../../../../src/engine/features/map/code-map.ts";
import { toColumns } from "../../../../src/engine/features/map/page/data.ts";
import { roleOfFile } from "../../../../src/engine/features/map/roles.ts";

/** The exported graph of functions that make `calls`, each `[caller id, callee id, confidence?]`. */
export function graphOf(calls) {
  const ids = [...new Set(calls.flatMap((call) => call.slice(0, 2)))].sort();
  const fileOf = (id) => id.slice(0, id.indexOf("#"));
  const node = (id, type, sourceFile, label) => ({ id, label, type, sourceFile, sourceLocation: "L1" });
  const nodes = [
    ...[...new Set(ids.map(fileOf))].map((file) => node(file, "file", file, file.split("/").at(-1))),
    ...ids.map((id) => node(id, "function", fileOf(id), id.slice(id.indexOf("#") + 1))),
  ];
  const edges = [
    ...ids.map((id) => ({ source: fileOf(id), target: id, relation: "contains", confidence: "EXTRACTED" })),
    ...calls.map(([source, target, confidence = "EXTRACTED"]) => ({ source, target, relation: "calls", confidence })),
  ];
  return { format: 1, nodes, edges };
}

const anyId = fc
  .tuple(fc.nat(4), fc.nat(9), fc.nat(20))
  .map(([folder, file, name]) => `d${folder}/f${file}.ts#s${name}`);

export const anyGraph = fc.array(fc.tuple(anyId, anyId), { minLength: 1, maxLength: 150, size: "max" }).map(graphOf);

/** The page's data for a graph from `graphOf`, in which every symbol stands directly in its file. */
export function dataOf(graph, packages = []) {
  const { nodes, edges, communities } = analyse(graph, false);
  const files = nodes.filter(({ type }) => type === "file");
  const ordered = files.flatMap((file) => nodes.filter(({ sourceFile }) => sourceFile === file.id));
  const at = (id) => ordered.findIndex((node) => node.id === id);
  const lines = { line: 1, linesAbove: 0, linesBelow: 0 };
  const nodeRow = ({ label, type, sourceFile }) => {
    const parent = type === "file" ? -1 : at(sourceFile);
    return { name: label, owner: "", idInFile: "", kind: type, parent, isInlineTest: 0, ...lines };
  };
  const edgeRow = ({ source, target, confidence }) => {
    const certain = Number(confidence === "EXTRACTED");
    return { source: at(source), target: at(target), relation: 0, certain };
  };
  return {
    packages,
    communities: communities.map(({ name }) => name),
    files: files.map(({ id, community }) => ({ path: id, language: "typescript", community, role: roleOfFile(id) })),
    nodes: toColumns(ordered.map(nodeRow)),
    edges: toColumns(
      edges
        .filter(({ relation }) => relation === "calls")
        .map(edgeRow)
        .sort((a, b) => a.source - b.source),
    ),
    edgeLines: "",
    openCalls: {},
    namesakes: [],
    links: { routes: {}, frameworks: [], requests: {}, names: {} },
  };
}
