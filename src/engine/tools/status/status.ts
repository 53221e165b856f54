import { LIMITS } from "../../base/limits.ts";
import { unreadKinds } from "../../features/coverage/gaps.ts";
import { brokenManifests } from "../../features/coverage/manifests.ts";
import { type Unsettled, unsettledEdits } from "../../features/edit/recover.ts";
import type { Project } from "../../model/project.ts";
import * as is from "../results.ts";
import { NO_ARGUMENTS } from "../schema.ts";
import { counted, someOf } from "../shared/format.ts";
import { defineTool } from "../tool.ts";

const MAX_SKIPPED_SHOWN = 30;
const MAX_FOLDERS_SHOWN = 10;
const MAX_KINDS_SHOWN = 12;

export const status = defineTool<unknown>({
  name: "tracedecay_status",
  description:
    "Report what the index holds: counts by language, the files that were skipped and why, and the engine's limits.",
  parameters: NO_ARGUMENTS,
  read_only: true,
  group: "project",
  policy: { everyday: true, summary: "What the index holds, and which files it skipped." },
  result: is.object({ project_root: is.text, skipped: is.unread }),
  run(_args, { project }) {
    const { root, generation, files, skipped, links, state } = project;
    const manifests = brokenManifests(project).map(({ path, reason }) => `Manifest ${path} ${reason}`);
    const byLanguage = [...Map.groupBy(files.values(), (file) => file.language)];
    const languages = byLanguage.map(([name, list]) => [name, list.length] as const).sort((a, b) => b[1] - a[1]);
    const symbols = files.values().reduce((sum, file) => sum + file.symbolCount, 0);
    const perLanguage = languages.map(([name, count]) => `${name} ${count}`).join(", ") || "no source files found";
    const unread = unreadKinds(project);
    const kinds = unread.map(({ ending, count }) => `${ending} ${count}`);
    const unsettled = unsettledEdits(root);
    const text = [
      `Project: ${root}`,
      `Index: current, generation ${generation}; the last refresh parsed ${state.parsed} files`,
      `Indexed: ${files.size} files (${perLanguage}), ${symbols} symbols`,
      ...(state.storageProblem
        ? [`The index is kept in memory, as its file cannot be used: ${state.storageProblem}`]
        : []),
      ...unsettled.map(unsettledLine),
      ...(kinds.length > 0 ? [`Not read, being in no indexed language: ${someOf(kinds, MAX_KINDS_SHOWN)}`] : []),
      ...describeLeftOut(project),
      ...firstOf(manifests, MAX_FOLDERS_SHOWN),
      ...(links.length > 0 ? [`Symbolic links, which are not followed: ${someOf(links, MAX_FOLDERS_SHOWN)}`] : []),
      `Limits: ${LIMITS.fileBytes} bytes and ${LIMITS.parseSeconds} s per file, ${LIMITS.sourceFiles} source files`,
    ];
    const data = {
      project_root: root,
      code_index_freshness: { status: "current" },
      generation,
      files: files.size,
      bytes: files.values().reduce((sum, file) => sum + file.bytes, 0),
      symbols,
      languages: Object.fromEntries(languages),
      parsed: state.parsed,
      skipped,
      unread: Object.fromEntries(unread.map(({ ending, count }) => [ending, count])),
      absent: project.absent.length,
      unsettled_edits: unsettled,
      excluded_folders: state.excludedFolders,
      index_file: state.file ?? null,
      storage_problem: state.storageProblem ?? null,
      limits: {
        file_bytes: LIMITS.fileBytes,
        parse_seconds: LIMITS.parseSeconds,
        source_files: LIMITS.sourceFiles,
        entries: LIMITS.entries,
      },
    };
    return { text: text.join("\n"), data };
  },
});

function unsettledLine({ title, idempotency_key, blocks_edits }: Unsettled): string {
  const effect = blocks_edits ? "It blocks all other edits. " : "";
  const argument = idempotency_key === undefined ? "" : ` with idempotency_key ${JSON.stringify(idempotency_key)}`;
  return `Half-done edit: ${title}. ${effect}Call tracedecay_source_edit_reconcile${argument}.`;
}

function describeLeftOut({ skipped, absent, state: { excludedFolders } }: Project): string[] {
  const files = firstOf(
    skipped.map(({ path, reason }) => `${path} ${reason}`),
    MAX_SKIPPED_SHOWN,
  );
  const folders = firstOf(excludedFolders, MAX_FOLDERS_SHOWN).join(", ");
  return [
    `Skipped in whole or in part: ${skipped.length}`,
    ...files.map((line) => `  ${line}`),
    ...[...Map.groupBy(absent, ({ reason }) => reason)].map(
      ([reason, group]) =>
        `Not on disk: ${counted(group.length, "tracked path")}, such as ${group[0]?.path} (${reason})`,
    ),
    ...(folders ? [`Left out as dependencies, generated code or another worktree: ${folders}`] : []),
  ];
}

const firstOf = (items: readonly string[], count: number): readonly string[] =>
  items.length > count
    ? [...items.slice(0, count), `and ${items.length - count} more (see \`pi-tracedecay status --json\`)`]
    : items;
