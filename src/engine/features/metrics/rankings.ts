import { cached } from "../../base/cached.ts";
import { recentCommits } from "../../git/commit-log.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import { isCallable } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import {
  type Codebase,
  type CodeFile,
  isProduct,
  productFiles,
  usesByFile,
  type Within,
} from "../structure/codebase.ts";
import { measuresOf } from "./measures.ts";

export interface Ranked {
  symbol: CodeSymbol;
  score: number;
}

export const rounded = (score: number): number => Math.round(score * 10) / 10;

/** Equal scores keep their order. */
export const highestFirst = <Item extends Ranked>(items: Item[]): Item[] =>
  items.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);

function measured(project: Project, base: Codebase, files: CodeFile[], measure: "complexity" | "lines"): Ranked[] {
  const ranked: Ranked[] = [];
  for (const file of files) {
    const scores = measuresOf(project, file)[measure];
    for (const [at, symbol] of file.symbols.entries()) {
      const applies = measure === "lines" ? symbol.kind !== "module" : isCallable(symbol);
      if (applies && !base.inlineTests.has(symbol)) ranked.push({ symbol, score: scores[at] ?? 0 });
    }
  }
  return highestFirst(ranked);
}

export const complexities = (project: Project, base: Codebase, within?: Within): Ranked[] =>
  measured(
    project,
    base,
    productFiles(base, within).filter(({ hasBranches }) => hasBranches),
    "complexity",
  );

export const largestSymbols = (project: Project, base: Codebase, within?: Within): Ranked[] =>
  measured(project, base, productFiles(base, within), "lines");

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
  /** How many other files its users are in, and the last of them that was counted. */
  userFiles: number;
  lastFile: string;
}

const connectionsByBase = new WeakMap<Codebase, Map<CodeSymbol, Connections>>();

/** The certain uses that the product's own code makes, by symbol id. */
export function connectionsOf(base: Codebase): ReadonlyMap<CodeSymbol, Connections> {
  const known = connectionsByBase.get(base);
  if (known) return known;
  const all = new Map<CodeSymbol, Connections>();
  const of = (symbol: CodeSymbol) =>
    cached(all, symbol, () => ({ symbol, users: 0, uses: 0, userFiles: 0, lastFile: symbol.file }));
  for (const { path, node, symbols, edgesBySource } of productFiles(base)) {
    for (const [at, edges] of edgesBySource.entries()) {
      const symbol = symbols[at - 1] ?? node;
      if (edges.length === 0 || base.inlineTests.has(symbol)) continue;
      const source = of(symbol);
      let previous: Connections | undefined;
      for (const edge of edges) {
        if (!edge.certain || edge.relation === "imports") continue;
        const target = base.symbols.get(edge.target);
        const used = target && of(target);
        if (!used || used === source || used === previous) continue;
        previous = used;
        source.uses++;
        used.users++;
        if (used.symbol.file === path || used.lastFile === path) continue;
        used.userFiles++;
        used.lastFile = path;
      }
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
  highestFirst(connected(base, within).map(({ symbol, userFiles }) => ({ symbol, score: userFiles })));

/** Scored by connections × (1 + log2(1 + recent commits to the file)). */
export async function hotspots(project: Project, base: Codebase, within?: Within) {
  const churn = new Map<string, number>();
  for (const { paths } of await recentCommits(project.root)) {
    for (const path of paths) churn.set(path, (churn.get(path) ?? 0) + 1);
  }
  return highestFirst(
    connected(base, within).map(({ symbol, users, uses }) => {
      const commits = churn.get(symbol.file) ?? 0;
      return { symbol, users, uses, commits, score: rounded((users + uses) * (1 + Math.log2(1 + commits))) };
    }),
  );
}
