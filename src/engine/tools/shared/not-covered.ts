import { type Gap, gapsFor, namesOf } from "../../features/coverage/gaps.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import type { Answer } from "../tool.ts";
import { clip } from "./budget.ts";
import { someOf, textOf } from "./format.ts";

const MAX_IN_TEXT = 3;
const MAX_IN_DATA = 200;
const MAX_REASON = 70;

/** What an answer about the uses of `symbols` could not see. Text and data are empty when there is nothing to say. */
export const notCovered = (project: Project, symbols: readonly CodeSymbol[]): Answer =>
  describeGaps(gapsFor(project, namesOf(project, symbols)));

/** At most two lines. They give paths and never what a file holds. */
export function describeGaps(gaps: readonly Gap[]): Answer {
  if (gaps.length === 0) return { text: "", data: {} };
  const { found, unsearched } = Object.groupBy(gaps, ({ names }) => (names.length > 0 ? "found" : "unsearched"));
  const names = [...new Set(found?.flatMap((gap) => gap.names))];
  const text = textOf(
    found &&
      `Not covered: ${someOf(names, MAX_IN_TEXT)} also ${names.length > 1 ? "occur" : "occurs"} in ${byReason(found)}. Check with tracedecay_grep.`,
    unsearched && `Not searched, so they may hold uses: ${byReason(unsearched)}.`,
  );
  const listed = gaps.slice(0, MAX_IN_DATA).map(({ path, reason }) => ({ path, reason }));
  return { text, data: { not_covered: listed, not_covered_total: gaps.length } };
}

/** `a.ejs, b.ejs and 4 more (in no indexed language); big.js (minified)` */
function byReason(gaps: readonly Gap[]): string {
  const groups = Map.groupBy(gaps, ({ reason }) => clip(reason.replace(/^is |: .*/g, ""), MAX_REASON));
  const parts = [...groups].map(([reason, group]) => {
    const paths = group.map(({ path }) => path);
    return `${someOf(paths, MAX_IN_TEXT)} (${reason})`;
  });
  const rest = [...groups.values()].slice(MAX_IN_TEXT).flat().length;
  return parts.slice(0, MAX_IN_TEXT).join("; ") + (rest > 0 ? `; and ${rest} more` : "");
}
