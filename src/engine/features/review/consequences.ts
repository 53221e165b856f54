/** What a change reaches: its dependents, what to choose tests for, and what no test reaches. */
import { isTestCode } from "../../languages/test-code.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import { isCallable } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { type Dependent, type Dependents, dependentsOf, usesOf } from "../graph/dependents.ts";
import { symbolAt } from "../graph/enclosing.ts";
import { Walk } from "../graph/walk.ts";
import { casesIn, spans } from "../tests/cases.ts";
import type { Change } from "../tests/tests-to-run.ts";
import type { Comparison } from "./compare.ts";

// `project` and `graph` are the head's throughout.

/** The symbols whose behaviour may differ. */
export const editedIn = ({ modified, added, renamed }: Comparison): CodeSymbol[] => [
  ...new Set([...modified, ...added, ...renamed.map(({ now }) => now)]),
];

export function filesWithCodeChanges({ added, modified, removed, renamed, moved, topLevel }: Comparison): Set<string> {
  const successions = [...renamed, ...moved].flatMap(({ old, now }) => [old, now]);
  return new Set([...added, ...modified, ...removed, ...topLevel, ...successions].map(({ file }) => file));
}

/** The code at each site of a break. The site of a missing migration is the change itself. */
const leftBehind = (project: Project, { breaking }: Comparison) =>
  breaking
    .filter(({ kind }) => kind !== "migration")
    .flatMap(({ symbol: origin, sites, certain }) =>
      sites.flatMap(({ file, line }) => {
        const user = symbolAt(project, file, line) ?? project.symbol(file);
        return user ? { user, line, origin, certain } : [];
      }),
    );

/** What to choose tests for. `assumed` are further symbols that count as changed. */
export function changeOf(project: Project, comparison: Comparison, assumed: readonly CodeSymbol[] = []): Change {
  const stale = leftBehind(project, comparison).filter(({ certain }) => certain);
  const all = [
    ...editedIn(comparison),
    ...comparison.moved.map(({ now }) => now),
    ...comparison.topLevel,

    ...assumed,
  ];
  // A changed import beside a changed function says nothing more, and would lead to every importer.
  const withSymbols = new Set(all.filter(({ kind }) => kind !== "file").map(({ file }) => file));
  const files = [...all, ...comparison.removed].map(({ file }) => file);
  return {
    files: [...new Set([...files, ...comparison.otherFiles])],
    stale,
    editedLines: comparison.editedLines,
    symbols: all.filter(({ kind, file }) => kind !== "file" || !withSymbols.has(file)),
  };
}

/** The code that was not edited and depends on code that was. What a break left behind comes first. */
export function dependentsOfChange(
  project: Project,
  graph: Graph,
  comparison: Comparison,
  depth: number,
  assumed: readonly CodeSymbol[] = [],
): Dependents {
  const broken = leftBehind(project, comparison).map(({ user, line, origin }): Dependent => {
    const edge = { source: user.id, target: origin.id, relation: "references" as const, certain: true, lines: [line] };
    return { symbol: user, depth: 1, edge };
  });
  return dependentsOf(project, graph, [...editedIn(comparison), ...assumed], depth, broken);
}

/** The edited functions that no chain of uses ties to a test, not even one that cannot be proved. */
export function untestedIn(project: Project, graph: Graph, comparison: Comparison): CodeSymbol[] {
  const isTest = (symbol: CodeSymbol) =>
    isTestCode(symbol) || casesIn(project, symbol.file).some((testCase) => spans(testCase, symbol.line));
  const [tested, untested] = [new Set<string>(), new Set<string>()];
  function isReached(start: CodeSymbol): boolean {
    const seen = new Map([[start.id, start]]);
    const walk = new Walk();
    for (const symbol of seen.values()) {
      if (tested.has(symbol.id) || isTest(symbol)) {
        tested.add(start.id);
        return true;
      }
      for (const { source, relation } of usesOf(project, graph, symbol, walk)) {
        const isNew = relation !== "imports" && relation !== "overrides" && !seen.has(source) && !untested.has(source);
        const user = isNew ? project.symbol(source) : undefined;
        if (user) seen.set(source, user);
      }
    }
    for (const id of seen.keys()) untested.add(id);
    return false;
  }
  return editedIn(comparison).filter(
    (symbol) => isCallable(symbol) && !isCallable(project.symbol(symbol.parent ?? "")) && !isReached(symbol),
  );
}
