/** Prints a CodeGraph index in the format of `export`.   node codegraph-export.ts <library> <project> */
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

interface Node {
  id: string;
  name: string;
  kind: string;
  startLine: number;
  endLine: number;
}

interface Index {
  getFiles(): { path: string }[];
  getNodesInFile(path: string): Node[];
  getOutgoingEdgesFrom(ids: string[]): { source: string; target: string; kind: string; provenance?: string }[];
}

const RELATIONS: Record<string, string> = {
  contains: "contains",
  calls: "calls",
  imports: "imports",
  extends: "inherits",
  implements: "inherits",
};

const [library, project] = process.argv.slice(2) as [string, string];
const index: Index = createRequire(import.meta.url)(library).CodeGraph.openSync(project, { readOnly: true });

/** CodeGraph starts a node at its first decorator, and the format wants the line of the name. */
function nameLine({ name, startLine, endLine }: Node, fileLines: string[]): number {
  const lines = fileLines.slice(startLine - 1, endLine);
  const offset = lines.findIndex((line) => line.includes(name));
  return startLine + (offset > 0 && lines.slice(0, offset).every((line) => /^\s*@/.test(line)) ? offset : 0);
}

const nodes = index.getFiles().flatMap(({ path }) => {
  const lines = readFileSync(join(project, path), "utf8").split("\n");
  return index
    .getNodesInFile(path)
    .filter((node) => node.kind !== "import")
    .map((node) => {
      const sourceLocation = `L${nameLine(node, lines)}`;
      return { id: node.id, label: node.name, type: node.kind, sourceFile: path, sourceLocation };
    });
});
const ids = new Set(nodes.map((node) => node.id));
// CodeGraph marks the edges that it synthesised, and presents the rest as facts.
const edges = index
  .getOutgoingEdgesFrom([...ids])
  .filter((edge) => ids.has(edge.target))
  .map(({ source, target, kind, provenance }) => ({
    source,
    target,
    relation: RELATIONS[kind] ?? "references",
    confidence: provenance === "heuristic" ? "AMBIGUOUS" : "EXTRACTED",
  }));

const sortedUnique = (items: object[]) => [...new Set(items.map((item) => JSON.stringify(item)))].sort().join(",");
console.log(`{"nodes":[${sortedUnique(nodes)}],"edges":[${sortedUnique(edges)}]}`);
