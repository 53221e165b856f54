/** `export const retry = internal.retry` has the name and the docs, but a change goes to the code behind it. */
import { identifiersIn } from "../../index/text/terms.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { subjectOf } from "./path-clues.ts";

/** The names that may follow the forwarded one: the arguments of `core.retry(task, policy)`. */
const MAX_PASSED = 4;

/** Whether `symbol` only passes on `namesake`: it ends with that name, under which its file has imported the other's. */
export function forwardsTo(project: Project, symbol: CodeSymbol, namesake: CodeSymbol): boolean {
  if (namesake.name !== symbol.name || namesake.file === symbol.file || namesake.kind === "interface") return false;
  const { imports, symbols } = project.syntaxOf(symbol.file);
  if (symbols[project.symbolsIn(symbol.file).findIndex(({ id }) => id === symbol.id)]?.branches) return false;
  const subject = subjectOf(namesake.file);
  const modules = imports.flatMap(({ from, names }) =>
    names.filter(({ name }) => [from, name].some((part) => subjectOf(part) === subject)).map(({ local }) => local),
  );
  if (modules.length === 0) return false;
  const last = identifiersIn(project.read(symbol.file).slice(symbol.start, symbol.end)).slice(-2 - MAX_PASSED);
  return last.some((name, at) => name === symbol.name && modules.includes(last[at - 1] ?? ""));
}
