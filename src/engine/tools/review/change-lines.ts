/** The parts of a review that tell what changed and what breaks. */
import type { Break } from "../../features/review/break.ts";
import type { Comparison } from "../../features/review/compare.ts";
import { filesWithCodeChanges } from "../../features/review/consequences.ts";
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import { languageOf } from "../../languages/registry.ts";
import { isTestPath } from "../../languages/test-code.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import { counted, someOf, summarize, textOf } from "../shared/format.ts";

const MAX_PLACES = 8;
const MAX_DOUBTFUL = 3;
const MAX_OTHER_FILES = 6;

/** `3 files: 2 symbols modified, 1 added` */
export function countsOf(comparison: Comparison): string {
  const kinds = (["modified", "added", "removed", "renamed", "moved"] as const).filter(
    (kind) => comparison[kind].length > 0,
  );
  const counts = kinds.map(
    (kind, index) => `${index === 0 ? counted(comparison[kind].length, "symbol") : comparison[kind].length} ${kind}`,
  );
  return `${counted(comparison.files.length, "changed file")}, ${counts.join(", ") || "no changed symbol"}`;
}

export function breakLines({ breaking }: Pick<Comparison, "breaking">): string {
  const rowOf = ({ symbol, message, sites, certain }: Break) => {
    const places = sites.map(({ file, line }) => `${file}:${line}`);
    return `  ${symbol.id} ${message}: ${someOf(places, certain ? MAX_PLACES : 3)}`;
  };
  const { sure, doubtful } = Object.groupBy(breaking, ({ certain }) => (certain ? "sure" : "doubtful"));
  const rest = doubtful?.slice(MAX_DOUBTFUL) ?? [];
  return textOf(
    sure && ["What breaks:", ...sure.map(rowOf)],
    doubtful && ["What may break, for a compiler or the tests to tell:", ...doubtful.slice(0, MAX_DOUBTFUL).map(rowOf)],
    rest.length > 0 && `  and likewise ${rest.map(({ symbol }) => symbol.id).join(", ")}`,
  );
}

/** Says what was checked, and where nothing was. */
export function allClear({ files }: Comparison): string {
  const unbound = files.filter((path) => languageOf(path)?.tier === "outline");
  const gap = unbound.length > 0 ? ` Uses of ${someOf(unbound, 3)} are not bound, and were not checked.` : "";
  return `No break was found in syntax, imports, uses of changed names, the number and names of arguments, or required members. Types were not checked: no compiler ran.${gap}`;
}

/** A line for each file, with tests last. A member that came or went with its container is not named. */
export function changeLines(comparison: Comparison): string {
  const { added, removed, modified, renamed, moved, topLevel } = comparison;
  const outermost = (symbols: CodeSymbol[]) => {
    const ids = new Set(symbols.map(({ id }) => id));
    return symbols.filter(({ parent = "" }) => !ids.has(parent));
  };
  const entry = (verb: string, symbol: CodeSymbol, label = qualifiedName(symbol)) => ({
    verb,
    file: symbol.file,
    label,
  });
  const entries = [
    ...modified.map((symbol) => entry("modified", symbol)),
    ...topLevel.map((file) => entry("modified", file, "top-level code")),
    ...outermost(added).map((symbol) => entry("added", symbol)),
    ...outermost(removed).map((symbol) => entry("removed", symbol)),
    ...renamed.map(({ old, now }) =>
      entry("renamed", now, `${old.file === now.file ? qualifiedName(old) : old.id} to ${now.name}`),
    ),
    ...moved.map(({ old, now }) => entry(`moved from ${old.parent}`, now)),
  ];
  const rows = [...Map.groupBy(entries, ({ file }) => file)]
    .sort(([a], [b]) => Number(isTestPath(a)) - Number(isTestPath(b)))
    .map(([file, own]) => {
      const parts = [...Map.groupBy(own, ({ verb }) => verb)].map(
        ([verb, group]) => `${verb} ${group.map(({ label }) => label).join(", ")}`,
      );
      return `  ${file}: ${parts.join("; ")}`;
    });
  return textOf(rows.length > 0 && "Changes:", rows);
}

export function otherFileLines(comparison: Comparison): string {
  const { files, otherFiles, notCompared } = comparison;
  const withSymbols = filesWithCodeChanges(comparison);
  const others = otherFiles.filter((path) => !withSymbols.has(path));
  const told = new Set([...withSymbols, ...otherFiles, ...notCompared.map(({ path }) => path)]);
  const cosmetic = files.filter((path) => !told.has(path));
  const unseen = notCompared.map(({ path, reason }) => `${path} ${reason}`);
  return textOf(
    others.length > 0 && `Also changed, with no symbols to follow: ${someOf(others, MAX_OTHER_FILES)}.`,
    cosmetic.length > 0 && `No code differs in ${someOf(cosmetic, 3)}: only comments, layout or order.`,
    unseen.length > 0 && `Not compared in full: ${someOf(unseen, 3)}.`,
  );
}

export function comparisonData(comparison: Comparison) {
  const succession = ({ old, now }: Comparison["moved"][number]) => ({ ...summarize(now), from: old.id });
  return {
    changed_files: comparison.files,
    added: comparison.added.map(summarize),
    removed: comparison.removed.map(summarize),
    modified: comparison.modified.map(summarize),
    renamed: comparison.renamed.map(succession),
    moved: comparison.moved.map(succession),
    breaking: comparison.breaking.map((found) => ({
      ...summarize(found.symbol),
      change: found.kind,
      certain: found.certain,
      reason: found.message,
      sites: found.sites,
    })),
    not_compared: comparison.notCompared,
  };
}
