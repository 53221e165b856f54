import type { TestMapArgs } from "../../../generated/builtin-types.ts";
import { Refusal } from "../../base/refusal.ts";
import { membersOf } from "../../features/graph/enclosing.ts";
import { findNode } from "../../features/graph/find-symbol.ts";
import { casesIn } from "../../features/tests/cases.ts";
import { commandsFor } from "../../features/tests/commands.ts";
import { inRankOrder } from "../../features/tests/rank.ts";
import { type ReachingTest, testsReaching } from "../../features/tests/reach.ts";
import { TOP_TESTS } from "../../features/tests/tests-to-run.ts";
import { type Tie, tiesTo } from "../../features/tests/ties.ts";
import { isInlineTest } from "../../languages/test-code.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import { isCallable } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import * as is from "../results.ts";
import { name, object } from "../schema.ts";
import { cutWithHandle } from "../shared/answer-store.ts";
import { counted, someOf, summarize, textOf } from "../shared/format.ts";
import { notCovered } from "../shared/not-covered.ts";
import { indexedFile } from "../shared/paths.ts";
import { defineTool, type ToolContext } from "../tool.ts";
import { commandLines, titleOf } from "./test-lines.ts";

const TEST_DEPTH = 8;
const TESTS_PER_SYMBOL = 2;
const TESTS_FOR_ONE_SYMBOL = 25;

export const testMap = defineTool<TestMapArgs>({
  name: "tracedecay_test_map",
  description:
    "Shows which tests reach a symbol, or each function of a file, and what none reaches. Give file or node_id.",
  parameters: object({ file: name(), node_id: name() }),
  read_only: true,
  group: "code analysis & tests",
  policy: { everyday: true },
  result: is.aboutUses({ coverage: is.symbols, uncovered: is.symbols, test_files: is.paths }),
  async run(args, context) {
    const { project } = context;
    const subject = await subjectOf(args, context);
    const graph = await project.graph();
    const ties = tiesTo(project, [subject.file], []);
    const mapped = unitsOf(project, subject).map((symbol) => ({
      symbol,
      tests: testsOf(project, graph, symbol, ties),
    }));
    const covered = mapped.filter(({ tests }) => tests.length > 0);
    const uncovered = mapped.filter(({ tests }) => tests.length === 0).map(({ symbol }) => symbol);

    const limit = covered.length > 1 ? TESTS_PER_SYMBOL : TESTS_FOR_ONE_SYMBOL;
    const rows = covered.map(({ symbol, tests }) => `${symbol.id}: ${someOf(tests.map(placeOf), limit)}`);
    const best = bestOf(covered.map(({ tests }) => tests));
    const toRun = commandsFor(project, graph, best);
    const gaps = uncovered.length > 0 && ["No test reaches:", ...uncovered.map(({ id, line }) => `${id} L${line}`)];
    const { text, handle } = cutWithHandle(project, textOf(gaps, rows.length > 0 && "Reached from:", rows));
    const unseen = notCovered(
      project,
      mapped.map(({ symbol }) => symbol),
    );
    return {
      text: textOf(
        `${subject.id}: tests reach ${covered.length} of ${counted(mapped.length, "symbol")}.`,
        text,
        commandLines(toRun, `the best ${counted(best.length, "test")}`),
        `This follows certain calls and references up to ${TEST_DEPTH} steps. It runs nothing, so it is no proof of coverage or of its absence.`,
        unseen.text,
      ),
      data: {
        coverage: covered.map(({ symbol, tests }) => ({ ...summarize(symbol), tests: tests.map(summarizeTest) })),
        uncovered: uncovered.map(summarize),
        test_files: [...new Set(covered.flatMap(({ tests }) => tests.map(({ file }) => file)))],
        commands: toRun.commands,
        covered_symbols: covered.length,
        uncovered_symbols: uncovered.length,
        ...unseen.data,
        ...(handle && { handle }),
      },
    };
  },
});

function subjectOf({ file, node_id }: TestMapArgs, context: ToolContext): Promise<CodeSymbol> {
  const wanted = node_id ?? (file && indexedFile(context, file));
  if (wanted) return findNode(context.project, wanted);
  throw new Refusal("invalid_request", "missing_subject", "Give file (a path) or node_id (a symbol's id or name).");
}

/** What a test can aim at: the symbol asked for, and the code inside it that is not local to a function. */
function unitsOf(project: Project, subject: CodeSymbol): CodeSymbol[] {
  const members = membersOf(project, subject);
  const callables = new Set([subject, ...members].filter(isCallable).map(({ id }) => id));
  const isUnit = (symbol: CodeSymbol) =>
    isCallable(symbol) || symbol.kind === "class" || (symbol.kind === "variable" && symbol.exported);
  const units = members.filter(
    (symbol) =>
      isUnit(symbol) &&
      !casesIn(project, symbol.file).some(({ line }) => line === symbol.line) &&
      !callables.has(symbol.parent ?? "") &&
      !isInlineTest(symbol),
  );
  return subject.kind === "file" ? units : [subject, ...units];
}

function testsOf(project: Project, graph: Graph, unit: CodeSymbol, ties: Map<string, Tie>): ReachingTest[] {
  return inRankOrder(
    project,
    testsReaching(project, graph, [unit, ...membersOf(project, unit)], { certainSteps: TEST_DEPTH }),
    ties,
  );
}

/** `test/a.test.ts:7 "adds" (2 steps away)` */
const placeOf = (test: ReachingTest): string =>
  `${test.file}:${test.line}${titleOf(test)}${test.steps > 1 ? ` (${test.steps} steps away)` : ""}`;

/** `line` is that of the use. */
const summarizeTest = ({ file, useLine, steps, testCase }: ReachingTest) => ({
  file,
  line: useLine,
  depth: steps,
  name: testCase?.name ?? null,
});

/** Takes each symbol's best test before any symbol's second. */
function bestOf(lists: ReachingTest[][]): ReachingTest[] {
  const placed = lists.flatMap((tests) => tests.slice(0, TOP_TESTS).map((test, place) => ({ test, place })));
  const distinct = new Map(
    placed.sort((a, b) => a.place - b.place).map(({ test }) => [`${test.file}:${test.testCase?.line}`, test]),
  );
  return [...distinct.values()].slice(0, TOP_TESTS);
}
