/** A column or a field of a contract passes through every layer under a name of its own: `ContentID`, `content_id`, `contentId`. */
import { LineMap } from "../../base/line-map.ts";
import { isMigration } from "../../base/migrations.ts";
import { compareText } from "../../base/order.ts";
import { spanAt } from "../../base/spans.ts";
import { escapedForPattern } from "../../base/words.ts";
import { filesWithAll } from "../../index/text/holders.ts";
import { stem, wordsOf } from "../../index/text/terms.ts";
import { languageOf } from "../../languages/registry.ts";
import { isTestPath } from "../../languages/test-code.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";

export interface Layer {
  /** A language, or `tests` or `migrations`. */
  name: string;
  spellings: string[];
  /** The first place in each file, those with the most first. */
  places: string[];
}

const MAX_FILES = 400;
const LAST_LAYERS = ["tests", "migrations"];

/** The places that spell it and have no certain edge to it. Nothing for any other symbol. */
export function spellingsByLayer(project: Project, graph: Graph, symbol: CodeSymbol): Layer[] {
  const facts = graph.names?.definitions.filter(
    (one) => one.symbol === symbol.id && /^(column|field|graphql)$/.test(one.kind),
  );
  if (!facts?.length && !(symbol.kind === "field" && languageOf(symbol.file)?.tier === "data")) return [];
  const column = facts?.find(({ kind }) => kind === "column")?.name.split(".") ?? [];
  const owner = project.symbol(symbol.parent ?? "");
  const ownerWord = wordsOf(owner?.kind === "file" ? (column[0] ?? "") : (owner?.name ?? "")).slice(-1);
  const names = [symbol.name, ...column.slice(1)].map(wordsOf).filter(({ length }) => length > 0);
  if (names.length === 0) return [];
  // One word, such as `title`, says something only beside its owner.
  const files = new Set(
    names.flatMap((words) =>
      filesWithAll(project.text, (words.length > 1 ? words : [...words, ...ownerWord]).map(stem)),
    ),
  );
  const spelled = names.map((words) => words.map(escapedForPattern).join("[_-]?")).join("|");
  const pattern = new RegExp(
    `(?<![\\p{L}\\p{N}]|[\\p{L}\\p{N}]_)(?:get|set)?(?:${spelled})(?![\\p{L}\\p{N}]|_[\\p{L}\\p{N}])`,
    "giu",
  );
  const certain = graph.sitesOf(symbol.id).filter((site) => site.certain);
  const known = new Set([symbol, ...certain].map(({ file, line }) => `${file}:${line}`));

  const found = [...files]
    .sort(compareText)
    .slice(0, MAX_FILES)
    .flatMap((file) => {
      const text = project.read(file);
      const lines = new LineMap(text);
      const { comments } = project.syntaxOf(file);
      const hits = [...text.matchAll(pattern)]
        .map(({ 0: spelling, index }) => ({ spelling, index, place: `${file}:${lines.lineAt(index)}` }))
        .filter(({ index, place }) => !spanAt(comments, index) && !known.has(place));
      const language = project.files.get(file)?.language ?? "";
      const layer = isMigration(file) ? "migrations" : isTestPath(file) ? "tests" : language;
      return hits.length > 0 && language !== "markdown" ? { layer, hits } : [];
    });
  return [
    ...Map.groupBy(
      found.sort((a, b) => b.hits.length - a.hits.length),
      ({ layer }) => layer,
    ),
  ]
    .map(([name, own]) => ({
      name,
      spellings: [...new Set(own.flatMap(({ hits }) => hits.map(({ spelling }) => spelling)))],
      places: own.map(({ hits }) => hits[0]?.place ?? ""),
    }))
    .sort((a, b) => LAST_LAYERS.indexOf(a.name) - LAST_LAYERS.indexOf(b.name));
}
