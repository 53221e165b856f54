import { compareText } from "../../base/order.ts";
import { cached } from "../../languages/tree-sitter/cached.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { recentCommits } from "../../search/commit-log.ts";
import { isInlineTest } from "../../search/test-code.ts";
import { type Codebase, isCallable, isProduct, productFiles, usesByFile, type Within } from "./codebase.ts";
import { type Measures, measuresOf } from "./measures.ts";

export interface Ranked {
  symbol: CodeSymbol;
  score: number;
}

export const highestFirst = <Item extends Ranked>(items: Item[]): Item[] =>
  items
    .filter(({ score }) => score > 0)
    .map((item) => ({ ...item, score: Math.round(item.score * 10) / 10 }))
    .sort((a, b) => b.score - a.score || compareText(a.symbol.id, b.symbol.id));

function measured(project: Project, base: Codebase, measure: "complexity" | "lines", within?: Within): Ranked[] {
  const files = productFiles(base, within).filter(({ analysis }) => analysis || measure === "lines");
  return files.flatMap((file) => {
    const scores: Measures[typeof measure] = measuresOf(project, file)[measure];
    return file.symbols.flatMap((symbol, at) => (isInlineTest(symbol) ? [] : { symbol, score: scores[at] ?? 0 }));
  });
}

export const complexities = (project: Project, base: Codebase, within?: Within): Ranked[] =>
  highestFirst(measured(project, base, "complexity", within).filter(({ symbol }) => isCallable(symbol)));

export const largestSymbols = (project: Project, base: Codebase, within?: Within): Ranked[] =>
  highestFirst(measured(project, base, "lines", within).filter(({ symbol }) => symbol.kind !== "module"));

export function coupledFiles(base: Codebase, within?: Within) {
  const products = productFiles(base);
  const [fanIn, fanOut] = [new Map<string, number>(), new Map<string, number>()];
  for (const file of products) {
    const targets = [...usesByFile(base, file).keys()];
    fanOut.set(file.path, targets.length);
    for (const target of targets) fanIn.set(target, (fanIn.get(target) ?? 0) + 1);
  }
  return productFiles(base, within).map(({ node, path }) => ({
    symbol: node,
    fanIn: fanIn.get(path) ?? 0,
    fanOut: fanOut.get(path) ?? 0,
  }));
}

interface Connections {
  symbol: CodeSymbol;
  users: number;
  uses: number;
  /** The other files that its users are in. */
  userFiles: Set<string>;
}

const connectionsByBase = new WeakMap<Codebase, Map<string, Connections>>();

/** The certain uses that the product's own code makes, by symbol id. */
export function connectionsOf(base: Codebase): ReadonlyMap<string, Connections> {
  const known = connectionsByBase.get(base);
  if (known) return known;
  const all = new Map<string, Connections>();
  const of = (symbol: CodeSymbol) =>
    cached(all, symbol.id, () => ({ symbol, users: 0, uses: 0, userFiles: new Set<string>() }));
  for (const { path, edges } of productFiles(base)) {
    let previous: { source: string; target: string } | undefined;
    let [source, isTest] = [undefined as CodeSymbol | undefined, false];
    for (const edge of edges) {
      if (!edge.certain || edge.relation === "imports" || edge.source === edge.target) continue;
      if (edge.source !== previous?.source) {
        source = base.symbols.get(edge.source);
        isTest = source !== undefined && isInlineTest(source);
      } else if (edge.target === previous.target) continue;
      previous = edge;
      const target = base.symbols.get(edge.target);
      if (!source || !target || isTest) continue;
      of(source).uses++;
      of(target).users++;
      if (target.file !== path) of(target).userFiles.add(path);
    }
  }
  connectionsByBase.set(base, all);
  return all;
}

const connected = (base: Codebase, within: Within = () => true): Connections[] =>
  [...connectionsOf(base).values()].filter(
    ({ symbol }) =>
      !["file", "field", "module"].includes(symbol.kind) && within(symbol.file) && isProduct(base, symbol),
  );

/** Scored by how many other files of the product use them. */
export const centralSymbols = (base: Codebase, within?: Within): Ranked[] =>
  highestFirst(connected(base, within).map(({ symbol, userFiles }) => ({ symbol, score: userFiles.size })));

/** Scored by connections × (1 + log2(1 + recent commits to the file)). */
export async function hotspots(project: Project, base: Codebase, within?: Within) {
  const churn = new Map<string, number>();
  for (const { paths } of await recentCommits(project.root)) {
    for (const path of paths) churn.set(path, (churn.get(path) ?? 0) + 1);
  }
  return highestFirst(
    connected(base, within).map(({ symbol, users, uses }) => {
      const commits = churn.get(symbol.file) ?? 0;
      return { symbol, users, uses, commits, score: (users + uses) * (1 + Math.log2(1 + commits)) };
    }),
  );
}
