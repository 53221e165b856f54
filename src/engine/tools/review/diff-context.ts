import type { DiffContextArgs } from "../../../generated/builtin-types.ts";
import { affectedTests, changedFiles, IMPORT_DEPTH, testLines } from "../../queries/affected-tests.ts";
import { dependentsOf } from "../../queries/dependents.ts";
import { dependentCounts, dependentLine, dependentNotes, summarizeDependent } from "../graph/impact.ts";
import { count, object, PATHS } from "../schema.ts";
import { cutWithHandle } from "../shared/answer-store.ts";
import { counted, someOf, summarize, symbolLine, textOf } from "../shared/format.ts";
import { notCovered } from "../shared/not-covered.ts";
import { defineTool } from "../tool.ts";
import type { FileChanges } from "./changed-symbols.ts";

const DEFAULT_DEPTH = 2;
const MAX_SYMBOLS_PER_FILE = 20;

export const diffContext = defineTool<DiffContextArgs>({
  name: "tracedecay_diff_context",
  description: "For changed files: the symbols that differ from git HEAD, what depends on them, and the tests to run.",
  parameters: object({ files: PATHS, depth: count(DEFAULT_DEPTH) }, "files"),
  read_only: true,
  group: "git & review",
  policy: { everyday: true },
  async run({ files, depth = DEFAULT_DEPTH }, context) {
    const { project } = context;
    const changed = changedFiles(context, files);
    // Loaded late, as the library that starts git is slow to load.
    const { changesSinceHead } = await import("./changed-symbols.ts");
    const changes = await changesSinceHead(project, changed.indexed);
    const graph = await project.graph();
    const modified = changes.flatMap((change) => change.modified).filter(({ kind }) => kind !== "file");
    const removed = changes.flatMap((change) => change.removed);
    const dependents = dependentsOf(project, graph, modified, depth);
    const tests = affectedTests(project, graph, changed.indexed, IMPORT_DEPTH);

    const { found } = dependents;
    const { text, handle } = cutWithHandle(
      project,
      textOf(
        changes.map(changeLines),
        testLines(tests),
        found.length > 0 && "Dependents, nearest first:",
        found.map(dependentLine),
      ),
    );
    const unseen = notCovered(project, modified);
    return {
      text: textOf(
        `${counted(modified.length, "changed symbol")}: ${dependentCounts(found)}`,
        text,
        dependentNotes(dependents, "depth", depth),
        removed.length > 0 && "Uses of removed symbols are not listed. tracedecay_grep finds those that remain.",
        changed.note,
        unseen.text,
      ),
      data: {
        changed_files: changed.indexed,
        modified_symbols: modified.map(summarize),
        removed_symbols: removed,
        impacted_symbols: found.map(summarizeDependent),
        impact_complete: !dependents.goesDeeper,
        ...unseen.data,
        affected_tests: tests.tests.map(({ path }) => path),
        ...(handle && { handle }),
      },
    };
  },
});

function changeLines({ path, modified, removed, isWhole }: FileChanges): string {
  if (isWhole)
    return `${path}: no difference from git HEAD is known, so every symbol in it counts (${modified.length}).`;
  const labels = modified.map((symbol) => (symbol.kind === "file" ? "top-level code" : symbolLine(symbol)));
  return textOf(
    `${path}, against git HEAD:`,
    labels.length > 0 && `  changed: ${someOf(labels, MAX_SYMBOLS_PER_FILE)}`,
    removed.length > 0 && `  removed: ${someOf(removed, MAX_SYMBOLS_PER_FILE)}`,
  );
}
