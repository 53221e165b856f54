/** The parts of Pi's session entries that are searched. A line may hold anything, so nothing about it is assumed. */

import { isRecord } from "../../../workspace/json.ts";
import { masked } from "../../base/secrets/mask.ts";

export type Entry = Record<string, unknown>;

export interface ToolCall {
  id: string;
  /** A path or a node id, as the model wrote it. */
  target: string;
  /** One of this package's tools took it, and not one of Pi's. */
  isNodeId: boolean;
  action: "read" | "changed";
  /** The code that an edit took out and put in. */
  texts: string[];
}

const TARGET_ARGUMENTS = ["node_id", "symbol", "path", "file"];
const OWN_EDITS = /^tracedecay_(.*replace.*|insert_at.*|rename_symbol|move_symbol)$/;
/** These preview unless told otherwise. */
const PREVIEWS_BY_DEFAULT = /_(rename|move)_symbol$/;
const OWN_READS = /^tracedecay_(source_body|source_outline|callers|callees|impact)$/;

export function parseEntry(line: string): Entry | undefined {
  try {
    const entry: unknown = JSON.parse(line);
    return isRecord(entry) ? entry : undefined;
  } catch {
    return undefined;
  }
}

const messageIn = ({ message }: Entry): Entry => (isRecord(message) ? message : {});
const blocksIn = ({ content }: Entry): Entry[] => (Array.isArray(content) ? content.filter(isRecord) : []);
const stringsIn = (value: unknown): string[] =>
  typeof value === "string"
    ? [value]
    : typeof value === "object" && value
      ? Object.values(value).flatMap(stringsIn)
      : [];

/** What the user or the model said, or a summary of that, with secrets masked. Tool output is left out. */
export function speechIn(entry: Entry): { role: string; text: string } | undefined {
  if (typeof entry.summary === "string") return { role: "summary", text: masked(entry.summary) };
  const message = messageIn(entry);
  const { role, content } = message;
  if (role !== "user" && role !== "assistant") return undefined;
  const said = blocksIn(message).flatMap(({ type, text }) => (type === "text" && typeof text === "string" ? text : []));
  const text = typeof content === "string" ? content : said.join("\n");
  return text ? { role, text: masked(text) } : undefined;
}

export function toolCallsIn(entry: Entry): ToolCall[] {
  return blocksIn(messageIn(entry)).flatMap(({ type, id, name, arguments: args }) => {
    if (type !== "toolCall" || typeof name !== "string" || !isRecord(args)) return [];
    const target = TARGET_ARGUMENTS.map((key) => args[key]).find((value) => typeof value === "string");
    const isEdit = name === "edit" || name === "write" || OWN_EDITS.test(name);
    if (!target || !(isEdit || name === "read" || OWN_READS.test(name))) return [];
    const isApplied = isEdit && !(args.dry_run ?? PREVIEWS_BY_DEFAULT.test(name));
    const texts = isApplied ? stringsIn(args).filter((text) => text !== target) : [];
    return {
      id: String(id),
      target,
      isNodeId: name.startsWith("tracedecay_"),
      action: isApplied ? "changed" : "read",
      texts,
    };
  });
}

/** The id of the tool call that this entry reports as failed or denied. */
export function failedCallIn(entry: Entry): string | undefined {
  const { role, isError, toolCallId } = messageIn(entry);
  return role === "toolResult" && isError ? String(toolCallId) : undefined;
}
