import type { Comparison } from "../../features/review/compare.ts";
import { changeOf, dependentsOfChange, untestedIn } from "../../features/review/consequences.ts";
import { testsToRun } from "../../features/tests/tests-to-run.ts";
import { isTestCode } from "../../languages/test-code.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { dependentCounts, dependentLine, dependentNotes, summarizeDependent } from "../graph/impact.ts";
import { cutWithHandle } from "../shared/answer-store.ts";
import { someOf, summarize, textOf } from "../shared/format.ts";
import { notCovered } from "../shared/not-covered.ts";
import type { Answer } from "../tool.ts";
import { allClear, breakLines, changeLines, comparisonData, countsOf, otherFileLines } from "./change-lines.ts";
import { describeTests } from "./test-lines.ts";

export const DEFAULT_DEPTH = 2;
/** Each part has room of its own, in characters, so that a long one cannot push out the next. */
const ROOM = { breaks: 3000, changes: 1200, dependents: 700 };
const MAX_UNTESTED = 6;
const MAX_TEST_FILES = 4;

export interface ReviewOptions {
  depth?: number;
  /** Symbols that count as changed although they do not differ. */
  assumed?: CodeSymbol[];
}

/** The names to look for outside the graph: nothing can have used a new symbol, or the inside of a test. */
export const exposedBy = ({ modified, removed, renamed }: Comparison): CodeSymbol[] =>
  [...modified, ...removed, ...renamed.map(({ old }) => old)].filter(
    (symbol) => symbol.kind !== "field" && !isTestCode(symbol),
  );

/** What breaks, what changed, what depends on it, and the tests. `head` is the version under review. */
export async function review(
  comparison: Comparison,
  head: Project,
  { depth = DEFAULT_DEPTH, assumed = [] }: ReviewOptions = {},
): Promise<Answer> {
  const graph = await head.graph();
  const dependents = dependentsOfChange(head, graph, comparison, depth, assumed);
  const change = changeOf(head, comparison, assumed);
  const tests = describeTests(await testsToRun(head, graph, change), MAX_TEST_FILES);
  const untested = untestedIn(head, graph, comparison);
  const unseen = notCovered(head, [...exposedBy(comparison), ...assumed.filter(({ parent, file }) => parent === file)]);

  const handles: string[] = [];
  function within(room: number, whole: string): string {
    const { text, handle } = cutWithHandle(head, whole, room);
    if (handle) handles.push(handle);
    return text;
  }
  const { found } = dependents;
  const inCode = found.filter(({ symbol }) => !isTestCode(symbol)).map((dependent) => `  ${dependentLine(dependent)}`);
  const hasCode = change.symbols.length + comparison.removed.length > 0;
  const text = textOf(
    `${comparison.title}: ${countsOf(comparison)}.`,
    within(ROOM.breaks, breakLines(comparison)),
    comparison.breaking.length === 0 && comparison.files.length > 0 && hasCode && allClear(comparison),
    within(ROOM.changes, changeLines(comparison)),
    otherFileLines(comparison),
    hasCode && `${dependentCounts(found)}${inCode.length > 0 ? " Outside tests, nearest first:" : ""}`,
    within(ROOM.dependents, inCode.join("\n")),
    dependentNotes(dependents, "depth", depth),
    untested.length > 0 &&
      `No test is seen to reach: ${someOf(
        untested.map(({ id }) => id),
        MAX_UNTESTED,
      )}.`,
    (hasCode || tests.hasTests) && tests.text,
    hasCode && unseen.text,
  );
  const data = {
    ...comparisonData(comparison),
    impacted_symbols: found.map(summarizeDependent),
    impact_complete: !dependents.goesDeeper && unseen.text === "",
    untested: untested.map(summarize),
    ...tests.data,
    ...unseen.data,
    ...(handles.length > 0 && { handle: handles[0], handles }),
  };
  return { text, data };
}
