import { isRecord } from "../workspace/json.ts";

/** An opaque value that a later call hands back. */
export interface Token {
  key: string;
  value: string;
}

/** Keys of values that continue an answer or identify a mutation. Losing one loses work. */
const VITAL_KEYS =
  "next_cursor|after_cursor|next_after|next_after_fact_id|handle|expected_state|committed_state|idempotency_key|" +
  "effect_id|input_digest|preview_id|preview_digest|plan_digest|graph_revision";
const VITAL_KEY = new RegExp(`^(?:${VITAL_KEYS})$`);
const TOKEN_KEY = /(?:^|_)(?:id|cursor|handle|after|digest|symbol)$|_state$/;
// `handle` is too common a word in source code to be read as a label.
const LABELLED = new RegExp(`\\b(?!handle)(${VITAL_KEYS})[\`*"]*:\\** ?(?:"([^"\\n]+)"|\`([^\`\\n]+)\`|(\\S+)$)`, "gm");
const RESPONSE_HANDLE = /\brh_[0-9a-f]{24}\b/g;
const NODE_ID = /\b(?:symbol\.v\d+\.sha256:[0-9a-f]{64}|[a-z_]+:[0-9a-f]{32})\b/g;

export const isVital = ({ key }: Token): boolean => VITAL_KEY.test(key);

/** The tokens in an answer, or in a call's arguments when `text` is empty. */
export function tokensIn(text: string, data: unknown): Token[] {
  const tokens: Token[] = [];
  collect("", data, tokens);
  for (const [, key = "", quoted, ticked, bare = ""] of text.matchAll(LABELLED)) {
    if (bare !== "null") tokens.push({ key, value: quoted ?? ticked ?? bare });
  }
  for (const [value] of text.matchAll(RESPONSE_HANDLE)) tokens.push({ key: "handle", value });
  for (const [value] of text.matchAll(NODE_ID)) tokens.push({ key: "node_id", value });
  return tokens;
}

function collect(key: string, value: unknown, tokens: Token[]): void {
  if (typeof value === "string") {
    if (value && (TOKEN_KEY.test(key) || VITAL_KEY.test(key))) tokens.push({ key, value });
  } else if (Array.isArray(value)) {
    for (const item of value) collect(key, item, tokens);
  } else if (isRecord(value)) {
    if (key === "next_after" || key === "after") tokens.push({ key, value: JSON.stringify(value) });
    else for (const name in value) collect(name, value[name], tokens);
  }
}
