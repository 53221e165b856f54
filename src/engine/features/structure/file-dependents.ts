/** Finds the files that import a file or use its symbols. */
import { cached } from "../../base/cached.ts";
import { compareText } from "../../base/order.ts";
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import type { Graph, Project } from "../../model/project.ts";
import { Walk } from "../graph/walk.ts";

export interface FileDependent {
  path: string;
  /** The first line that imports the file or uses one of its symbols. */
  line: number;
  /** What it uses, with one of the namesakes that an open call may reach. Empty if it only imports the file. */
  names: string[];
  certain: boolean;
}

/** The files that import `path` or use its symbols: certain ones first, then by how many symbols they use. */
export function directDependents(project: Project, graph: Graph, path: string): FileDependent[] {
  const [certain, possible] = [new Map<string, FileDependent>(), new Map<string, FileDependent>()];
  const walk = new Walk();
  for (const symbol of [undefined, ...project.symbolsIn(path)]) {
    for (const edge of walk.incoming(graph, symbol?.id ?? path)) {
      const [user, line = 1] = [project.symbol(edge.source)?.file, edge.lines[0]];
      if (user === undefined || user === path) continue;
      const blank = (): FileDependent => ({ path: user, line, names: [], certain: edge.certain });
      const dependent = cached(edge.certain ? certain : possible, user, blank);
      dependent.line = Math.min(dependent.line, line);
      if (symbol && dependent.names.at(-1) !== qualifiedName(symbol)) dependent.names.push(qualifiedName(symbol));
    }
  }
  return [...new Map([...possible, ...certain]).values()].sort(
    (a, b) => Number(b.certain) - Number(a.certain) || b.names.length - a.names.length || compareText(a.path, b.path),
  );
}
