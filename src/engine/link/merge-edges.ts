import type { Edge } from "../model/graph.ts";
import type { FileTable } from "../store/file-table.ts";

/** One edge per source, target and relation, by the file of its target. An edge with an end outside the index is dropped. */
export function mergeEdges(files: FileTable, path: string, edges: Edge[]): Map<string, Edge[]> {
  const merged = new Map<string, Edge>();
  for (const edge of edges) {
    const key = `${edge.source}\0${edge.target}\0${edge.relation}`;
    const known = merged.get(key);
    if (!known || (edge.certain && !known.certain)) merged.set(key, { ...edge, lines: [...edge.lines] });
    else if (edge.certain === known.certain) for (const line of edge.lines) known.lines.push(line);
  }
  const byFile = new Map<string, Edge[]>();
  for (const edge of merged.values()) {
    const file = files.symbol(edge.target)?.file;
    if (file === undefined || files.symbol(edge.source)?.file !== path) continue;
    if (edge.lines.length > 1) edge.lines = [...new Set(edge.lines)].sort((a, b) => a - b);
    if (!byFile.get(file)?.push(edge)) byFile.set(file, [edge]);
  }
  return byFile;
}
