import type { DiffContextArgs } from "../../../generated/builtin-types.ts";
import type { FileChanges } from "../../queries/changed-symbols.ts";
import { type Dependent, dependentsOf } from "../../queries/dependents.ts";
import type { RemainingUse } from "../../queries/remaining-uses.ts";
import { testsToRun } from "../../queries/tests/tests-to-run.ts";
import { dependentCounts, dependentLine, dependentNotes, summarizeDependent } from "../graph/impact.ts";
import { count, object, PATHS } from "../schema.ts";
import { cutWithHandle } from "../shared/answer-store.ts";
import { counted, someOf, summarize, symbolLine, textOf } from "../shared/format.ts";
import { defineTool } from "../tool.ts";
import { changeIn } from "./changed-files.ts";
import { describeTests } from "./test-lines.ts";

const DEFAULT_DEPTH = 2;
const MAX_SYMBOLS_PER_FILE = 20;
const MAX_TEST_FILES = 20;
const MAX_PLACES = 10;

export const diffContext = defineTool<DiffContextArgs>({
  name: "tracedecay_diff_context",
  description: "For changed files: the symbols that differ from git HEAD, what depends on them, and the tests to run.",
  parameters: object({ files: PATHS, depth: count(DEFAULT_DEPTH) }, "files"),
  read_only: true,
  group: "git & review",
  policy: { everyday: true },
  async run({ files, depth = DEFAULT_DEPTH }, context) {
    const { project } = context;
    const { changes, remaining, change, graph, indexed, note, unseen } = await changeIn(context, files);
    const modified = changes.flatMap((file) => file.modified).filter(({ kind }) => kind !== "file");
    const removed = changes.flatMap((file) => file.removed);
    const broken = remaining.filter(({ isLikely }) => isLikely).map(asDependent);
    const dependents = dependentsOf(project, graph, modified, depth, broken);
    const tests = describeTests(testsToRun(project, graph, change), MAX_TEST_FILES);

    const { found } = dependents;
    const { text, handle } = cutWithHandle(
      project,
      textOf(
        remainingLines(remaining),
        changes.map(changeLines),
        tests.text,
        found.length > 0 && "Dependents, nearest first:",
        found.map(dependentLine),
      ),
    );
    return {
      text: textOf(
        `${counted(modified.length, "changed symbol")}${removed.length > 0 ? ` and ${removed.length} removed` : ""}: ${dependentCounts(found)}`,
        text,
        dependentNotes(dependents, "depth", depth),
        note,
        unseen.text,
      ),
      data: {
        changed_files: indexed,
        modified_symbols: modified.map(summarize),
        removed_symbols: removed.map(({ id }) => id),
        impacted_symbols: found.map(summarizeDependent),
        impact_complete: !dependents.goesDeeper && unseen.text === "",
        ...tests.data,
        ...unseen.data,
        ...(handle && { handle }),
      },
    };
  },
});

const asDependent = ({ user, removed, line }: RemainingUse): Dependent => ({
  symbol: user,
  depth: 1,
  edge: { source: user.id, target: removed.id, relation: "references", certain: true, lines: [line] },
});

function remainingLines(remaining: readonly RemainingUse[]): string[] {
  return [...Map.groupBy(remaining, ({ removed }) => removed.id)].map(([id, uses]) => {
    const places = (isLikely: boolean) =>
      uses.filter((use) => use.isLikely === isLikely).map(({ user, line }) => `${user.file}:${line}`);
    const [likely, other] = [places(true), places(false)];
    return textOf(
      likely.length > 0 && `${id} is removed or no longer exported, and still named at ${someOf(likely, MAX_PLACES)}.`,
      other.length > 0 &&
        `The name of ${id} ${likely.length > 0 ? "also" : "still"} occurs, perhaps as a namesake, at ${someOf(other, 3)}.`,
    );
  });
}

function changeLines({ path, modified, removed, whyWhole }: FileChanges): string {
  if (whyWhole) return `${path}: ${whyWhole}, so every symbol in it counts (${modified.length}).`;
  const labels = modified.map((symbol) => (symbol.kind === "file" ? "top-level code" : symbolLine(symbol)));
  return textOf(
    `${path}, against git HEAD:`,
    labels.length > 0 && `  changed: ${someOf(labels, MAX_SYMBOLS_PER_FILE)}`,
    removed.length > 0 &&
      `  removed: ${someOf(
        removed.map(({ id }) => id),
        MAX_SYMBOLS_PER_FILE,
      )}`,
  );
}
