import type { CodeSymbol } from "../../model/graph.ts";

/** More than this beside a symbol on its first or last line is other code, as in a minified file. */
const MAX_MARGIN = 120;

/** A symbol's whole lines and the lines above them from `lead` on, with `\n` line ends. */
export function sourceOf(symbol: CodeSymbol, text: string, lead = symbol.start): { comment: string; body: string } {
  const lineStart = text.slice(0, symbol.start).lastIndexOf("\n") + 1;
  const start = symbol.start - lineStart <= MAX_MARGIN ? lineStart : symbol.start;
  const last = text.slice(0, symbol.end).trimEnd().length;
  const margin = text.slice(last, last + MAX_MARGIN + 1).split(/\r?\n/)[0] as string;
  const end = margin.length <= MAX_MARGIN ? last + margin.length : last;
  const comment = start === lineStart ? text.slice(text.slice(0, lead).lastIndexOf("\n") + 1, start) : "";
  return { comment: comment.replaceAll("\r\n", "\n"), body: text.slice(start, end).replaceAll("\r\n", "\n") };
}
