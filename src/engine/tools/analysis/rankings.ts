/** The tools that rank symbols or files by one score. */
import type { ComplexityArgs, CouplingArgs } from "../../../generated/builtin-types.ts";
import {
  complexities,
  coupledFiles,
  highestFirst,
  hotspots,
  largestSymbols,
  type Ranked,
} from "../../features/metrics/rankings.ts";
import { EXPOSURE, testRisks } from "../../features/metrics/test-risk.ts";
import { byLanguage, type Codebase, codebaseOf, productFiles, type Within } from "../../features/structure/codebase.ts";
import type { Project } from "../../model/project.ts";
import * as is from "../results.ts";
import { choice, object } from "../schema.ts";
import { counted, summarize, symbolLine, textOf } from "../shared/format.ts";
import { defineTool } from "../tool.ts";
import {
  ANALYSIS_TOOL,
  languageCounts,
  listing,
  ONLY_PRODUCT,
  PAGED,
  pageFor,
  unreadNote,
  withinOf,
} from "./listing.ts";

const RANKING = is.object({
  ranking: is.list(is.object({ ...is.SYMBOL, score: is.number })),
  total: is.number,
  next_cursor: is.textOrNull,
});

const DEFAULT_LIMIT = 15;

interface Ranking<Args, Item> {
  name: string;
  description: string;
  more?: Parameters<typeof object>[0];
  /** The answer's first line, which says what a score is. */
  method(args: Args, items: Item[]): string;
  rank(project: Project, base: Codebase, within: Within, args: Args): Item[] | Promise<Item[]>;
  detail?(item: Item): string;
  /** It can rank only languages that describe their branches. */
  countsBranches?: boolean;
}

function rankingTool<Args extends ComplexityArgs, Item extends Ranked>(ranking: Ranking<Args, Item>) {
  const { name, description, detail } = ranking;
  return defineTool<Args>({
    name,
    description,
    parameters: object({ ...ranking.more, ...listing(DEFAULT_LIMIT) }),
    ...ANALYSIS_TOOL,
    ...PAGED,
    result: RANKING,
    async run(args, context) {
      const { project } = context;
      const [within, base] = [withinOf(args, context), await codebaseOf(project)];
      const all = await ranking.rank(project, base, within, args);
      const page = pageFor(all, { ...args, limit: args.limit ?? DEFAULT_LIMIT, tool: name }, project, {
        row: (item) => `${item.score} ${symbolLine(item.symbol)}${detail ? `: ${detail(item)}` : ""}`,
      });
      const unmeasured = byLanguage(
        productFiles(base, within).filter(({ hasBranches }) => ranking.countsBranches && !hasBranches),
      );
      return {
        text: textOf(
          `${ranking.method(args, all)} ${ONLY_PRODUCT}`,
          all.length > 0 ? page.lines : "There is nothing to rank.",
          unmeasured.length > 0 && `Not measured: ${languageCounts(unmeasured)}.`,
          unreadNote(project),
        ),
        data: {
          ranking: page.items.map(({ symbol, ...figures }) => ({ ...summarize(symbol), ...figures })),
          total: all.length,
          next_cursor: page.nextCursor,
        },
      };
    },
  });
}

export const complexity = rankingTool({
  name: "tracedecay_complexity",
  description: "Ranks functions by cyclomatic complexity, to find the code that is hardest to follow.",
  method: () => "Functions by 1 + their conditions, loops, cases, handlers and boolean operators.",
  rank: complexities,
  countsBranches: true,
});

export const largest = rankingTool({
  name: "tracedecay_largest",
  description: "Ranks functions, classes and other declarations by their lines of code.",
  method: () => "Declarations by lines of code, without blank lines and comments.",
  rank: largestSymbols,
});

const COUPLED_BY = { fan_in: "use them", fan_out: "they use", both: "use them plus those that they use" };

export const coupling = rankingTool({
  name: "tracedecay_coupling",
  description: "Ranks files by how many files depend on them (fan_in), how many they depend on (fan_out), or both.",
  more: { direction: { ...choice("both", "fan_in", "fan_out"), default: "both" } },
  method: ({ direction = "both" }: CouplingArgs) => `Files by the number of files that ${COUPLED_BY[direction]}.`,
  rank: (_, base, within, { direction }) =>
    highestFirst(
      coupledFiles(base, within).map(({ symbol, fanIn, fanOut }) => ({
        symbol,
        score: (direction === "fan_out" ? 0 : fanIn) + (direction === "fan_in" ? 0 : fanOut),
        fan_in: fanIn,
        fan_out: fanOut,
      })),
    ),
  detail: ({ fan_in, fan_out }) => `${fan_in} in, ${fan_out} out`,
});

export const hotspotsTool = rankingTool({
  name: "tracedecay_hotspots",
  description: "Ranks symbols by their connections and their file's git churn, to find where changes are riskiest.",
  rank: hotspots,
  method: (_, items) =>
    items.some(({ commits }) => commits > 0)
      ? "Symbols by (users + uses) × (1 + log2(1 + recent commits to their file)), sweeping commits aside."
      : "Symbols by users + uses alone: git gave no recent commits to their files, sweeping commits aside.",
  detail: ({ users, uses, commits }) =>
    `${counted(users, "user")}, uses ${uses}${commits > 0 ? `, ${counted(commits, "commit")}` : ""}`,
});

const WEIGHTS = Object.entries(EXPOSURE).map(([reached, weight]) => `${weight} ${reached}`);

export const testRisk = rankingTool({
  name: "tracedecay_test_risk",
  description: "Ranks functions that are complex, much used and far from any test, to choose what to test next.",
  rank: testRisks,
  method: () =>
    `Functions by complexity × (1 + log2(1 + users)) × how tests reach them (${WEIGHTS.join(", ")}). Reach is read from calls, and is not measured coverage.`,
  detail: ({ complexity, users, reached }) => `complexity ${complexity}, ${counted(users, "user")}, ${reached} reached`,
  countsBranches: true,
});
