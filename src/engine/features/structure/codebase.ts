/** The one pass over the graph that all analyses share. */
import { LRUCache } from "lru-cache";
import { untilIdle } from "../../base/idle.ts";
import type { Analysis } from "../../languages/api/analysis/analysis.ts";
import { languageNamed } from "../../languages/registry.ts";
import { isTestPath } from "../../languages/test-code.ts";
import type { CodeSymbol, Edge } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { hasGeneratedHeader, isGeneratedPath } from "./generated.ts";
import { perFile, sourceOf } from "./source.ts";

/** Below a source root, `com/example/` is a package and holds the product. */
const SAMPLE_PATH = /^((?!src\/)[^/]+\/)*_?(examples?|samples?|demos?|bench(es|marks?)?|docs?|fixtures?)\//;

export interface CodeFile {
  path: string;
  /** The language's name as people write it. */
  title: string;
  /** `sample`: an example or a benchmark. `generated` includes vendored code. */
  role: "product" | "test" | "sample" | "generated";
  analysis?: Analysis;
  /** Its parser counts branches, as that of an outline does not. */
  hasBranches: boolean;
  node: CodeSymbol;
  symbols: readonly CodeSymbol[];
  /** All that leave the file or its symbols, without open calls. */
  edges: Edge[];
  /** The same edges by source: the file's own, then those of each symbol. */
  edgesBySource: (readonly Edge[])[];
}

export interface Codebase {
  /** By path, sorted. Files of data and prose are left out. */
  files: ReadonlyMap<string, CodeFile>;
  /** By id, with the files' own nodes. */
  symbols: ReadonlyMap<string, CodeSymbol>;
  /** The tests that a language keeps in the file that they test. */
  inlineTests: ReadonlySet<CodeSymbol>;
}

/** Which files an analysis reports on. It always reads the whole project. */
export type Within = (path: string) => boolean;

const latest = untilIdle(new LRUCache<string, Codebase>({ max: 1 }));

const roleOf = perFile((project, { path }: Pick<CodeFile, "path" | "symbols">): CodeFile["role"] => {
  if (isTestPath(path)) return "test";
  if (isGeneratedPath(path)) return "generated";
  if (SAMPLE_PATH.test(path)) return "sample";
  const { text, syntax } = sourceOf(project, path);
  return hasGeneratedHeader(text, () => syntax) ? "generated" : "product";
});

export async function codebaseOf(project: Project): Promise<Codebase> {
  const key = `${project.root} ${project.generation}`;
  const graph = await project.graph();
  const known = latest.get(key);
  if (known) return known;
  const [files, symbols] = [new Map<string, CodeFile>(), new Map<string, CodeSymbol>()];
  const inlineTests = new Set<CodeSymbol>();
  for (const { path, language } of project.files.values()) {
    const [descriptor, node] = [languageNamed(language), project.symbol(path)];
    if (descriptor.tier === "data" || !node) continue;
    const analysis = await analysisOf(language);
    const own = project.symbolsIn(path);
    const edgesBySource = [node, ...own].map((symbol) => {
      symbols.set(symbol.id, symbol);
      if (descriptor.testing?.isInlineTest?.(symbol)) inlineTests.add(symbol);
      return graph.boundFrom(symbol.id);
    });
    const edges: Edge[] = [];
    for (const list of edgesBySource) for (const edge of list) edges.push(edge);
    const title = analysis?.titleOf(path) ?? language;
    files.set(path, {
      path,
      title,
      role: roleOf(project, { path, symbols: own }),
      analysis,
      hasBranches: descriptor.tier === "resolved",
      node,
      symbols: own,
      edges,
      edgesBySource,
    });
  }
  const base = { files, symbols, inlineTests };
  latest.set(key, base);
  return base;
}

const analyses = new Map<string, Analysis | undefined>();

async function analysisOf(language: string): Promise<Analysis | undefined> {
  if (!analyses.has(language)) analyses.set(language, await languageNamed(language).analysis?.());
  return analyses.get(language);
}

export const productFiles = ({ files }: Codebase, within: Within = () => true): CodeFile[] =>
  [...files.values()].filter(({ role, path }) => role === "product" && within(path));

export const isProduct = ({ files, inlineTests }: Codebase, symbol: CodeSymbol): boolean =>
  files.get(symbol.file)?.role === "product" && !inlineTests.has(symbol);

/** How many of `files` each language has, most first. */
export const byLanguage = (files: readonly CodeFile[]): { language: string; files: number }[] =>
  [...Map.groupBy(files, ({ title }) => title)]
    .map(([language, own]) => ({ language, files: own.length }))
    .sort((a, b) => b.files - a.files);

/** For each other file that this one imports or uses, on how many lines it uses that file's symbols. */
export function usesByFile(
  { symbols }: Codebase,
  { path, edges }: CodeFile,
  { withPossible = false } = {},
): Map<string, number> {
  const uses = new Map<string, number>();
  for (const { target, relation, certain, lines } of edges) {
    const file = (certain || withPossible) && symbols.get(target)?.file;
    if (file && file !== path) uses.set(file, (uses.get(file) ?? 0) + (relation === "imports" ? 0 : lines.length));
  }
  return uses;
}
