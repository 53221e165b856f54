import type { ToolDefinition } from "@earendil-works/pi-coding-agent";
import { type Component, Text, truncateToWidth } from "@earendil-works/pi-tui";
import { isObject } from "../../runtime/json.ts";
import { argumentLines } from "../argument-lines.ts";
import { printable } from "../printable.ts";

const COLLAPSED_ROWS = 5;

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
      const pairs = Object.entries(isObject(args) ? args : {}).map(([key, value]) => `${key}=${JSON.stringify(value)}`);
      const summary = theme.fg("accent", printable(pairs.join(" ").slice(0, 1000)));
      return clipped(changedRoot ? [title, summary] : [`${title} ${summary}`]);
    },
    renderResult({ content }, { expanded }, theme, { isError, keyHint }) {
      const text = content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");
      const lines = printable(text).trimEnd().split("\n");
      const paint = (line: string) => theme.fg(isError ? "error" : "toolOutput", line);
      if (expanded || (isError && lines.length <= COLLAPSED_ROWS)) return new Text(lines.map(paint).join("\n"), 0, 0);
      const hidden = lines.length - COLLAPSED_ROWS;
      const more = `${theme.fg("muted", `… ${hidden} more line${hidden > 1 ? "s" : ""},`)} ${keyHint("app.tools.expand", "to expand")}`;
      return clipped([...lines.slice(0, COLLAPSED_ROWS).map(paint), ...(hidden > 0 ? [more] : [])]);
    },
  };
}
