/** Line breaks and terminal controls, which a file name or a JSON key may hold. */
const oneLine = (text: string) => text.replace(/[\p{Cc}\u2028\u2029]/gu, " ");

/** `text` as a code span, inside which Markdown and HTML mean nothing. */
export function code(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const fence = "`".repeat(longestRun + 1);
  const padding = longestRun > 0 || text === "" ? " " : "";
  return `${fence}${padding}${oneLine(text)}${padding}${fence}`;
}

export function table(headings: string[], rows: (string | number)[][]): string {
  // A bar ends a cell even inside a code span.
  const line = (cells: (string | number)[]) =>
    `| ${cells.map((cell) => `${cell}`.replaceAll("|", "\\|")).join(" | ")} |`;
  return [headings, headings.map(() => "---"), ...rows].map(line).join("\n");
}

export const bullets = (items: string[]) => items.map((item) => `- ${item}`).join("\n");
