/** What a framework expects of the place of a symbol that it finds without an import. */
import { posix } from "node:path";
import type { ModuleSyntax } from "../../../languages/api/module-syntax.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import type { Graph, Project } from "../../../model/project.ts";
import type { OutsideReader, OutsideReaders } from "../../structure/outside-readers.ts";
import { refuse } from "./refuse.ts";

/** The conventions that a symbol meets. Refuses if it would meet others in the file `to`. */
export function conventionsOf(readers: OutsideReaders, symbol: CodeSymbol, to: string): OutsideReader[] {
  const { name, file, kind } = symbol;
  const here = readers.conventionsAt(symbol, file);
  const there = readers.conventionsAt(symbol, to);
  const lacks = (list: OutsideReader[]) => (reader: OutsideReader) => !list.some((each) => each.name === reader.name);
  // A model is known by the package that it lies in, and a test has the set-up of its folder.
  const leavesFolder = posix.relative(posix.dirname(file), to).startsWith("../");
  const differing =
    here.find(lacks(there)) ??
    there.find(lacks(here)) ??
    here.find(({ form }) => leavesFolder && (form || kind === "class"));
  if (!differing) return here;
  throw refuse(`Where ${name} stands matters to ${differing.name}. Choose another dest_file, or use ordinary edits.`);
}

/** Whether one of its ancestors takes note of each subclass that is loaded. */
export function isWatchedSubclass(project: Project, graph: Graph, syntax: ModuleSyntax, symbol: CodeSymbol): boolean {
  const lineage = new Set([symbol.id]);
  for (const id of lineage)
    for (const { relation, target } of graph.boundFrom(id)) if (relation === "inherits") lineage.add(target);
  return [...lineage].some((id) =>
    project
      .symbolsIn(project.symbol(id)?.file ?? "")
      .some((each) => (each.id === id || each.parent === id) && syntax.watchesSubclasses?.test(each.signature)),
  );
}
