import { existsSync } from "node:fs";
import { join } from "node:path";
import { languageOf } from "../../languages/registry.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import { changesSinceHead } from "../../queries/changed-symbols.ts";
import { remainingUses } from "../../queries/remaining-uses.ts";
import type { Change } from "../../queries/tests/tests-to-run.ts";
import { someOf, textOf } from "../shared/format.ts";
import { notCovered } from "../shared/not-covered.ts";
import { filesWithin, projectPath } from "../shared/paths.ts";
import type { ToolContext } from "../tool.ts";

/**
 * What differs from git HEAD in the given files. A folder stands for its files. A path that is not indexed is no error,
 * since a diff also names deleted files and documents.
 */
export async function changeIn(context: ToolContext, given: readonly string[]) {
  const { project } = context;
  const paths = [...new Set(given.map((path) => projectPath(context, path)))];
  const held = paths.map((path) => filesWithin(project, path));
  const indexed = [...new Set(held.flat())];
  const notIndexed = paths.filter((_, index) => held[index]?.length === 0);
  const missing = notIndexed.filter((path) => languageOf(path) && !existsSync(join(project.root, path)));
  const deleted = (await changesSinceHead(project, missing)).filter(({ whyWhole }) => !whyWhole);
  const changes = [...(await changesSinceHead(project, indexed)), ...deleted];

  const graph = await project.graph();
  const modified = changes.flatMap((file) => file.modified);
  const gone = changes.flatMap(({ removed, hidden }) => [...removed, ...hidden]);
  const remaining = gone.length > 0 ? await remainingUses(project, graph, gone) : [];
  const broken = remaining.filter(({ isLikely }) => isLikely).map(({ user }) => user);
  // A changed import beside a changed function says nothing more, and would lead to every importer.
  const withSymbols = new Set(modified.filter(({ kind }) => kind !== "file").map(({ file }) => file));
  const isTelling = ({ kind, file }: CodeSymbol) => kind !== "file" || !withSymbols.has(file);
  const change: Change = {
    files: [...new Set([...indexed, ...broken.map(({ file }) => file)])],
    symbols: [...modified, ...broken].filter(isTelling),
  };

  const subjects = changes.flatMap(({ path, whyWhole, modified }) =>
    whyWhole ? (project.symbol(path) ?? []) : modified.filter(isTelling),
  );
  const unknown = notIndexed.filter((path) => !deleted.some((file) => file.path === path));
  const unresolved = indexed.filter((path) => (languageOf(path)?.tier ?? "resolved") !== "resolved");
  const note = textOf(
    unknown.length > 0 && `Not covered, being missing, ignored or not source: ${someOf(unknown, 5)}.`,
    unresolved.length > 0 && `Not all that reads or uses these files is known: ${someOf(unresolved, 5)}.`,
  );
  return {
    indexed,
    notIndexed,
    changes,
    remaining,
    change,
    graph,
    note,
    unseen: notCovered(project, [...subjects, ...gone]),
  };
}
