/** `dead_code`: what can be deleted, and what was not judged. */
import type { DeadCodeArgs } from "../../../generated/builtin-types.ts";
import { type DeadCode, deadCode } from "../../features/dead-code/dead-code.ts";
import { codebaseOf } from "../../features/structure/codebase.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import * as is from "../results.ts";
import { flag, object } from "../schema.ts";
import { counted, skippedNote, someOf, summarize, symbolLine, textOf, withRange } from "../shared/format.ts";
import { describeGaps } from "../shared/not-covered.ts";
import { defineTool } from "../tool.ts";
import { ANALYSIS_TOOL, languageCounts, listing, ONLY_PRODUCT, PAGED, pageFor, withinOf } from "./listing.ts";

const DEFAULT_LIMIT = 50;
const HEADINGS = {
  files: "Unused files:",
  symbols: "Unused symbols, largest first:",
  test_only: "Only tests use or name these, so deleting one may break a test:",
  exports: "Used only in their own file, so the export can go:",
};

interface Finding {
  list: keyof typeof HEADINGS;
  path: string;
  symbol?: CodeSymbol;
  usedBy?: CodeSymbol;
  forwardedBy?: string[];
}

export const deadCodeTool = defineTool<DeadCodeArgs>({
  name: "tracedecay_dead_code",
  description:
    "Finds dead code: unused symbols, files and exports, and what only tests use. Entry points, public API, overrides and registered code are kept.",
  parameters: object({
    include_public: flag("Also judge a library's public symbols, which other projects may use"),
    ...listing(DEFAULT_LIMIT),
  }),
  ...ANALYSIS_TOOL,
  ...PAGED,
  result: is.aboutUses({
    symbols: is.symbols,
    test_only: is.symbols,
    exports: is.symbols,
    files: is.paths,
    next_cursor: is.textOrNull,
  }),
  async run(args, context) {
    const { project } = context;
    const options = { within: withinOf(args, context), includePublic: args.include_public };
    const dead = deadCode(project, await codebaseOf(project), options);
    const inList = (list: Finding["list"]) => (symbol: CodeSymbol) => ({ list, path: symbol.file, symbol });
    const findings: Finding[] = [
      ...dead.files.map((path) => ({ list: "files" as const, path })),
      ...dead.symbols.map(({ symbol, ...ties }) => ({ ...inList("symbols")(symbol), ...ties })),
      ...dead.testOnly.map(inList("test_only")),
      ...dead.needlessExports.map(inList("exports")),
    ];
    const page = pageFor(findings, { limit: DEFAULT_LIMIT, ...args, tool: "dead_code" }, project, {
      heading: ({ list }) => HEADINGS[list],
      row: ({ path, symbol, usedBy, forwardedBy = [] }) =>
        `${symbol ? symbolLine(symbol) : path}${usedBy ? `, used by the unused ${usedBy.id}` : ""}${forwardedBy.length > 0 ? `, re-exported by ${someOf(forwardedBy, 3)}` : ""}`,
    });
    const shown = Object.groupBy(page.items, ({ list }) => list);
    const symbolsOf = (list: Finding["list"]) => shown[list]?.flatMap(({ symbol }) => symbol ?? []) ?? [];
    const unseen = describeGaps(findings.length > 0 ? dead.unsearched : []);
    const text = textOf(
      `${deadCounts(dead)}.`,
      page.lines,
      args.include_public
        ? "Public symbols were judged too: check that no other project uses them."
        : "A library's public symbols count as used; include_public: true judges them too.",
      `An import, or a path in a string or settings file, counts as a use; a name built wholly at run time is not seen. Delete a symbol from export lists too. ${ONLY_PRODUCT}`,
      dead.unknownApis.length > 0 &&
        `Some exports were not judged in ${someOf(
          dead.unknownApis.map((folder) => (folder === "." ? "the root package" : folder)),
          3,
        )}, whose entry points could not be traced to sources.`,
      dead.notJudged.length > 0 &&
        `Not judged, as their entry points and hooks are unknown: ${languageCounts(dead.notJudged)}.`,
      skippedNote(project),
      unseen.text,
    );
    const data = {
      symbols: symbolsOf("symbols").map(withRange),
      test_only: symbolsOf("test_only").map(summarize),
      exports: symbolsOf("exports").map(summarize),
      files: shown.files?.map(({ path }) => path) ?? [],
      total: findings.length,
      not_judged: dead.notJudged,
      ...unseen.data,
      next_cursor: page.nextCursor,
    };
    return { text, data };
  },
});

export const deadCounts = ({ symbols, files, testOnly, needlessExports }: DeadCode): string =>
  `${counted(symbols.length, "unused symbol")}, ${counted(files.length, "unused file")}, ${testOnly.length} used only by tests, ${counted(needlessExports.length, "needless export")}`;
