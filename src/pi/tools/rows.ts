import type { ToolDefinition } from "@earendil-works/pi-coding-agent";
import { type Component, Text, truncateToWidth } from "@earendil-works/pi-tui";
import { stringsAt } from "../../runtime/json.ts";
import { isRecord } from "../../workspace/json.ts";
import { argumentLines } from "../argument-lines.ts";
import { printable } from "../printable.ts";

const COLLAPSED_ROWS = 5;
/** Identities that only a program reads. They wait for the expanded view. */
const BOOKKEEPING = /idempotency_key|_state\b|effect_id|_digest|accepted_preview|sha256:[0-9a-f]{64}/;

/** Kept with a result in Pi's session file. */
export interface RowDetails {
  format: 1;
  files: string[];
}

const namesFile = (key: string): boolean => key === "path" || key === "file";

const clipped = (lines: string[]): Component => ({
  render: (width) => lines.map((line) => truncateToWidth(line, width, "…")),
  invalidate() {},
});

/** How a call and its result look in the terminal: a few rows, and everything when expanded. */
export function rowsFor(
  name: string,
  changedRoot: string | undefined,
): Pick<ToolDefinition, "renderCall" | "renderResult"> {
  return {
    renderCall(args, theme, { expanded }) {
      const where = changedRoot ? theme.fg("muted", ` in ${printable(changedRoot)}`) : "";
      const title = theme.fg("toolTitle", theme.bold(name)) + where;
      if (expanded)
        return new Text([title, ...argumentLines(args).map((line) => theme.fg("accent", line))].join("\n"), 0, 0);
      const pairs = Object.entries(isRecord(args) ? args : {})
        .filter(([key]) => !changedRoot || !BOOKKEEPING.test(key))
        .sort(([a], [b]) => Number(namesFile(b)) - Number(namesFile(a)))
        .map(([key, value]) => `${key}=${JSON.stringify(value)}`);
      const summary = theme.fg("accent", printable(pairs.join(" ").slice(0, 1000)));
      return clipped(changedRoot ? [title, summary] : [`${title} ${summary}`]);
    },
    renderResult({ content, details }, { expanded }, theme, { isError, keyHint }) {
      const text = content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
      const lines = printable(text).trimEnd().split("\n");
      const paint = (line: string) => theme.fg(isError ? "error" : "toolOutput", line);
      if (expanded || (isError && lines.length <= COLLAPSED_ROWS)) return new Text(lines.map(paint).join("\n"), 0, 0);
      const files = stringsAt(details, "files");
      const heading = files.length > 0 ? [theme.fg("accent", printable(files.join(", ")).replaceAll("\n", " "))] : [];
      const readable = changedRoot && !isError ? lines.filter((line) => line && !BOOKKEEPING.test(line)) : lines;
      const shown = readable.slice(0, COLLAPSED_ROWS - heading.length);
      const hidden = lines.length - shown.length;
      // Pi before 1.5 gives no `keyHint`.
      const more = `${theme.fg("muted", `… ${hidden} more line${hidden > 1 ? "s" : ""},`)} ${keyHint?.("app.tools.expand", "to expand") ?? "expand to see"}`;
      return clipped([...heading, ...shown.map(paint), ...(hidden > 0 ? [more] : [])]);
    },
  };
}
