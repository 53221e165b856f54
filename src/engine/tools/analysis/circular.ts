/** `circular`: the import cycles, each with its cheapest cut. */
import type { CircularArgs } from "../../../generated/builtin-types.ts";
import { codebaseOf } from "../../features/structure/codebase.ts";
import { type Cycle, importCycles } from "../../features/structure/cycles.ts";
import * as is from "../results.ts";
import { object } from "../schema.ts";
import { counted, textOf } from "../shared/format.ts";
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

const DEFAULT_LIMIT = 15;

export const circular = defineTool<CircularArgs>({
  name: "tracedecay_circular",
  description: "Finds circular imports that exist at run time, each with the cheapest import to cut.",
  parameters: object(listing(DEFAULT_LIMIT)),
  ...ANALYSIS_TOOL,
  ...PAGED,
  result: is.object({
    cycles: is.list(
      is.object({
        members: is.paths,
        cut: is.object({ from: is.text, to: is.text, line: is.number, uses: is.number }),
      }),
    ),
    next_cursor: is.textOrNull,
  }),
  async run(args, context) {
    const { project } = context;
    const { cycles, notJudged } = importCycles(project, await codebaseOf(project), withinOf(args, context));
    const page = pageFor(cycles, { limit: DEFAULT_LIMIT, ...args, tool: "circular" }, project, { row: cycleLines });
    const tangle = cycles.reduce((most, cycle) => Math.max(most, cycle.tangle), 0);
    const text = textOf(
      cycles.length > 0
        ? `${counted(cycles.length, "import cycle")}, the least used cut first. Making every cut leaves none. The largest tangle has ${tangle} files.`
        : "No import cycle was found.",
      page.lines,
      `Imports of types alone, and those that wait for a call, do not count. ${ONLY_PRODUCT}`,
      notJudged.length > 0 && `Not judged, as no order of loading is known for them: ${languageCounts(notJudged)}.`,
      unreadNote(project),
    );
    return {
      text,
      data: { cycles: page.items, total: cycles.length, not_judged: notJudged, next_cursor: page.nextCursor },
    };
  },
});

const cycleLines = ({ members, cut }: Cycle): string =>
  `${[...members, cut.from].join(" → ")}\n  cut the first, at L${cut.line} (${counted(cut.uses, "use")})`;
