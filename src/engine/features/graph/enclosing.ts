import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";

/**
 * The innermost symbol around `offset`. Failing that, as for an `export` keyword or a message without a column, the
 * outermost that starts on `line` or else the innermost that spans it.
 */
export function symbolAt(project: Project, file: string, line: number, offset = -1): CodeSymbol | undefined {
  const onLine = project.symbolsIn(file).filter((symbol) => symbol.startLine <= line && line <= symbol.endLine);
  return (
    onLine.findLast((symbol) => symbol.start <= offset && offset < symbol.end) ??
    onLine.find((symbol) => symbol.startLine === line) ??
    onLine.at(-1)
  );
}

/** Everything declared inside a symbol or file, at any depth. */
export function membersOf(project: Project, symbol: CodeSymbol): CodeSymbol[] {
  const inside = new Set([symbol.id]);
  const members: CodeSymbol[] = [];
  for (const candidate of project.symbolsIn(symbol.file)) {
    if (!inside.has(candidate.parent as string)) continue;
    inside.add(candidate.id);
    members.push(candidate);
  }
  return members;
}
