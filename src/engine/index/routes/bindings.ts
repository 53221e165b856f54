/** What the graph has bound the names of a file to, so that routes need no resolver of their own. */
import { cached } from "../../base/cached.ts";
import { isTestPath } from "../../languages/test-code.ts";
import type { CodeSymbol, Site } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { methodOf } from "../names/lineage.ts";
import type { Scope } from "./scope.ts";

export class Bindings {
  readonly #project: Project;
  readonly #graph: Graph;
  readonly #byFile = new Map<string, Map<number, CodeSymbol[]>>();

  constructor(project: Project, graph: Graph) {
    this.#project = project;
    this.#graph = graph;
  }

  /** The symbol behind `name`, which ends at `end`. */
  symbolAt({ path, source: { text, lines } }: Scope, name: string, end: number): CodeSymbol | undefined {
    const line = lines.lineAt(end - 1);
    const found = (this.#byLine(path).get(line) ?? []).filter((symbol) => symbol.name === name);
    const row = found.length > 0 ? text.slice(lines.startOf(line), lines.startOf(line + 1)) : "";
    if (row.indexOf(name) === row.lastIndexOf(name)) return found[0];
    const column = lines.columnAt(end - name.length);
    const isHere = (site: Site) => site.file === path && site.line === line && site.column === column;
    return found.find(({ id }) => this.#graph.sitesOf(id).some(isHere));
  }

  methodOf(type: string, name: string): CodeSymbol | undefined {
    return methodOf(this.#project, this.#graph, type, [name]);
  }

  /** The files that surely call it, but for tests. */
  callersOf(id: string): string[] {
    const calls = this.#graph.boundTo(id).filter(({ certain, relation }) => certain && relation === "calls");
    const files = calls.flatMap(({ source }) => this.#project.symbol(source)?.file ?? []);
    return [...new Set(files)].filter((file) => !isTestPath(file));
  }

  /** Text that differs whenever a name of the file is bound otherwise. */
  describe(path: string): string {
    return [...this.#byLine(path)].map(([line, symbols]) => [line, symbols.map(({ id, kind }) => id + kind)]).join();
  }

  #byLine(path: string): Map<number, CodeSymbol[]> {
    return cached(this.#byFile, path, () => {
      const byLine = new Map<number, CodeSymbol[]>();
      const sources = [path, ...this.#project.symbolsIn(path).map(({ id }) => id)];
      for (const { target, certain, relation, lines } of sources.flatMap((id) => this.#graph.boundFrom(id))) {
        const symbol = certain && relation !== "overrides" && this.#project.symbol(target);
        if (symbol && symbol.kind !== "file") for (const line of lines) cached(byLine, line, () => []).push(symbol);
      }
      return byLine;
    });
  }
}
