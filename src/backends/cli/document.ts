import { type JsonObject, parseObject, stringAt, valueAt } from "../../runtime/json.ts";
import { isRecord } from "../../workspace/json.ts";

/** What `tool --json` printed, whichever generation printed it. */
export interface Document {
  text: string;
  data: JsonObject | undefined;
  isError: boolean;
  /** Stale-index warnings. */
  warnings: string[];
}

const STALE_TRAILER = "code_graph_freshness:";
const ACCOUNTING_TRAILER = /^tracedecay_(?:metrics|cost):/;

export const staleWarningsIn = (lines: string[]): string[] =>
  lines.map((line) => line.trim()).filter((line) => line.startsWith(STALE_TRAILER));

export function readDocument(stdout: string): Document | undefined {
  const printed = parseObject(stdout);
  if (!printed) return undefined;
  if (!Array.isArray(printed.content)) return { text: compact(printed), data: printed, isError: false, warnings: [] };

  const blocks = printed.content.flatMap((block) => stringAt(block, "text") ?? []);
  // The first block is the answer, even if the code that it quotes looks like a trailer.
  const isTrailer = (block: string, index: number) =>
    index > 0 && (ACCOUNTING_TRAILER.test(block.trim()) || block.trim().startsWith(STALE_TRAILER));
  const body = blocks.filter((block, index) => !isTrailer(block, index));
  const parsed = body.map(parseObject);
  const data = isRecord(printed.structuredContent) ? printed.structuredContent : parsed.find(Boolean);
  const text = body.map((block, index) => (parsed[index]?.contract ? compact(parsed[index]) : block)).join("\n\n");
  return {
    text: text.trim() || !data ? text : compact(data),
    data,
    isError: printed.isError === true,
    warnings: staleWarningsIn(blocks.slice(1)),
  };
}

/** Leaves out an envelope's bookkeeping and indentation, which cost tokens and tell the model nothing. */
function compact(document: JsonObject): string {
  const value = valueAt(document, "outcome.value");
  if (!isRecord(value)) return JSON.stringify(document);
  const { execution, ...rest } = value;
  return JSON.stringify(rest);
}
