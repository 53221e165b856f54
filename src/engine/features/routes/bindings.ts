/** What the graph has bound the names of a file to, so that routes need no resolver of their own. */
import type { CodeSymbol, Site } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import type { Scope } from "./scope.ts";

interface Binding {
  symbol: CodeSymbol;
  isImport: boolean;
}

export class Bindings {
  readonly #project: Project;
  readonly #graph: Graph;
  readonly #byFile = new Map<string, Map<number, Binding[]>>();

  constructor(project: Project, graph: Graph) {
    this.#project = project;
    this.#graph = graph;
  }

  /** The symbol behind `name`, which ends at `end`. */
  symbolAt({ path, source: { text, lines } }: Scope, name: string, end: number): CodeSymbol | undefined {
    const line = lines.lineAt(end - 1);
    const found = this.#at(path, line).filter(({ symbol }) => symbol.name === name && symbol.kind !== "file");
    const row = found.length > 0 ? text.slice(lines.startOf(line), lines.startOf(line + 1)) : "";
    if (row.indexOf(name) === row.lastIndexOf(name)) return found[0]?.symbol;
    const column = lines.columnAt(end - name.length);
    const isHere = (site: Site) => site.file === path && site.line === line && site.column === column;
    return found.find(({ symbol }) => this.#graph.sitesOf(symbol.id).some(isHere))?.symbol;
  }

  importedFiles(path: string, line: number): string[] {
    return this.#at(path, line).flatMap(({ symbol, isImport }) =>
      isImport && symbol.kind === "file" ? symbol.file : [],
    );
  }

  #at(path: string, line: number): Binding[] {
    let byLine = this.#byFile.get(path);
    if (!byLine) {
      byLine = new Map();
      this.#byFile.set(path, byLine);
      for (const id of [path, ...this.#project.symbolsIn(path).map((symbol) => symbol.id)]) {
        for (const { target, certain, relation, lines } of this.#graph.boundFrom(id)) {
          const symbol = certain && relation !== "overrides" && this.#project.symbol(target);
          if (!symbol) continue;
          for (const at of lines)
            byLine.set(at, [...(byLine.get(at) ?? []), { symbol, isImport: relation === "imports" }]);
        }
      }
    }
    return byLine.get(line) ?? [];
  }
}
