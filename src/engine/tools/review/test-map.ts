import type { TestMapArgs } from "../../../generated/builtin-types.ts";
import { Refusal } from "../../base/refusal.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { dependentsOf } from "../../queries/dependents.ts";
import { membersOf } from "../../queries/enclosing.ts";
import { findSymbol } from "../../queries/find-symbol.ts";
import { isInlineTest, isTestFile } from "../../search/test-code.ts";
import { name, object } from "../schema.ts";
import { cutWithHandle } from "../shared/answer-store.ts";
import { counted, someOf, summarize, textOf } from "../shared/format.ts";
import { notCovered } from "../shared/not-covered.ts";
import { indexedFile } from "../shared/paths.ts";
import { defineTool, type ToolContext } from "../tool.ts";

const TEST_DEPTH = 4;
const TESTS_PER_SYMBOL = 4;

export const testMap = defineTool<TestMapArgs>({
  name: "tracedecay_test_map",
  description:
    "Shows which tests reach a symbol, or each function of a file, and what none reaches. Give file or node_id.",
  parameters: object({ file: name(), node_id: name() }),
  read_only: true,
  group: "code analysis & tests",
  policy: { everyday: true },
  async run(args, context) {
    const { project } = context;
    const subject = subjectOf(args, context);
    const graph = await project.graph();
    const mapped = unitsOf(project, subject).map((symbol) => ({
      symbol,
      tests: testsReaching(project, graph, symbol),
    }));
    const covered = mapped.filter(({ tests }) => tests.length > 0);
    const uncovered = mapped.filter(({ tests }) => tests.length === 0).map(({ symbol }) => symbol);

    const limit = covered.length > 1 ? TESTS_PER_SYMBOL : Number.POSITIVE_INFINITY;
    const rows = covered.map(({ symbol, tests }) => {
      const places = tests.map(
        ({ file, line, depth }) => `${file}:${line}${depth > 1 ? ` (${depth} steps away)` : ""}`,
      );
      return `${symbol.id}: ${someOf(places, limit)}`;
    });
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
        `This follows certain calls and references up to ${TEST_DEPTH} steps. It runs nothing, so it is no proof of coverage or of its absence.`,
        unseen.text,
      ),
      data: {
        coverage: covered.map(({ symbol, tests }) => ({ ...summarize(symbol), tests })),
        uncovered: uncovered.map(summarize),
        test_files: [...new Set(covered.flatMap(({ tests }) => tests.map(({ file }) => file)))],
        covered_symbols: covered.length,
        uncovered_symbols: uncovered.length,
        ...unseen.data,
        ...(handle && { handle }),
      },
    };
  },
});

function subjectOf({ file, node_id }: TestMapArgs, context: ToolContext): CodeSymbol {
  const wanted = node_id ?? (file && indexedFile(context, file));
  if (wanted) return findSymbol(context.project, wanted);
  throw new Refusal("invalid_request", "missing_subject", "Give file (a path) or node_id (a symbol's id or name).");
}

/** What a test can aim at: the symbol asked for, and the code inside it that is not local to a function. */
function unitsOf(project: Project, subject: CodeSymbol): CodeSymbol[] {
  const members = membersOf(project, subject);
  const isCallable = (symbol?: CodeSymbol) => symbol?.kind === "function" || symbol?.kind === "method";
  const callables = new Set([subject, ...members].filter(isCallable).map(({ id }) => id));
  const isUnit = (symbol: CodeSymbol) =>
    isCallable(symbol) || symbol.kind === "class" || (symbol.kind === "variable" && symbol.exported);
  const units = members.filter(
    (symbol) => isUnit(symbol) && !callables.has(symbol.parent ?? "") && !isInlineTest(symbol),
  );
  return subject.kind === "file" ? units : [subject, ...units];
}

/** The nearest use in each test file. */
function testsReaching(project: Project, graph: Graph, unit: CodeSymbol) {
  const { found } = dependentsOf(project, graph, [unit, ...membersOf(project, unit)], TEST_DEPTH);
  const byFile = Map.groupBy(found, ({ symbol }) => symbol.file);
  return [...byFile].flatMap(([file, uses]) => {
    const use = isTestFile(file) ? uses[0] : uses.find(({ symbol }) => isInlineTest(symbol));
    return use ? { file, line: use.edge.lines[0] ?? use.symbol.line, depth: use.depth } : [];
  });
}
