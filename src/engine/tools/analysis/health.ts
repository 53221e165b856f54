/** `health`: one line from each analysis. */
import type { HealthArgs } from "../../../generated/builtin-types.ts";
import { deadCode } from "../../features/dead-code/dead-code.ts";
import {
  complexities,
  coupledFiles,
  highestFirst,
  hotspots,
  largestSymbols,
  type Ranked,
} from "../../features/metrics/rankings.ts";
import { testRisks } from "../../features/metrics/test-risk.ts";
import { todosIn } from "../../features/metrics/todos.ts";
import { codebaseOf, productFiles } from "../../features/structure/codebase.ts";
import { importCycles } from "../../features/structure/cycles.ts";
import { count, object } from "../schema.ts";
import { NARROWING } from "../search/narrowing.ts";
import { counted, textOf } from "../shared/format.ts";
import { defineTool } from "../tool.ts";
import { deadCounts } from "./dead-code.ts";
import { ANALYSIS_TOOL, languageCounts, ONLY_PRODUCT, unreadNote, withinOf } from "./listing.ts";
import { todoCounts } from "./todos.ts";

const DEFAULT_LIMIT = 2;
const MAX_LIMIT = 10;
const HIGH_COMPLEXITY = 15;

export const health = defineTool<HealthArgs>({
  name: "tracedecay_health",
  description:
    "Sums up code quality on one short page: dead code, import cycles, complexity, size, coupling, hot spots, untested code and TODOs.",
  parameters: object({ path: NARROWING.path, limit: { ...count(DEFAULT_LIMIT), maximum: MAX_LIMIT } }),
  ...ANALYSIS_TOOL,
  async run({ path, limit = DEFAULT_LIMIT }, context) {
    const { project } = context;
    const [within, base] = [withinOf({ path }, context), await codebaseOf(project)];
    const [dead, circular] = [deadCode(project, base, { within }), importCycles(project, base, within)];
    const [complex, risks] = [complexities(project, base, within), await testRisks(project, base, within)];
    const coupled = highestFirst(
      coupledFiles(base, within).map(({ symbol, fanIn, fanOut }) => ({ symbol, score: fanIn + fanOut })),
    );
    const todos = todosIn(project, base, within);
    const data = {
      files: productFiles(base, within).length,
      functions: complex.length,
      complex_functions: complex.filter(({ score }) => score > HIGH_COMPLEXITY).length,
      unreached_functions: risks.filter(({ reached }) => reached === "never").length,
      dead_symbols: dead.symbols.length,
      dead_files: dead.files.length,
      cycles: circular.cycles.length,
      todos: todos.length,
    };
    const top = (ranking: Ranked[]) =>
      ranking
        .slice(0, limit)
        .map(({ symbol, score }) => `${symbol.id} (${score})`)
        .join(", ") || "none";
    const except = (languages: typeof dead.notJudged) =>
      languages.length > 0 ? `; not judged: ${languageCounts(languages)}` : "";
    const text = textOf(
      `${counted(data.files, "file")}, ${counted(data.functions, "measured function")}. ${ONLY_PRODUCT} Each tool gives its list and method.`,
      `tracedecay_dead_code: ${deadCounts(dead)}${except(dead.notJudged)}`,
      `tracedecay_circular: ${counted(data.cycles, "import cycle")}${except(circular.notJudged)}`,
      `tracedecay_complexity: ${data.complex_functions} above ${HIGH_COMPLEXITY}; most: ${top(complex)}`,
      `tracedecay_largest: ${top(largestSymbols(project, base, within))}`,
      `tracedecay_coupling: ${top(coupled)}`,
      `tracedecay_hotspots: ${top(await hotspots(project, base, within))}`,
      `tracedecay_test_risk: no test reaches ${counted(data.unreached_functions, "function")}; riskiest: ${top(risks)}`,
      `tracedecay_todos: ${todoCounts(todos) || "none"}`,
      unreadNote(project),
    );
    return { text, data };
  },
});
