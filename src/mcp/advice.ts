/** Answers advise tools by name. A client's model can call only what is listed, so the advice is fitted to the list. */
import { genericCall } from "./generic.ts";
import type { Reach } from "./tools.ts";

/** As a word of a sentence. In a signature, a name stands in quotes or before a bracket. */
const TOOL_NAME = /(?<!\S)(?:tracedecay|mindplace)_[a-z_]+(?=[.,:;]?(?:\s|$))/g;
const BETWEEN_SENTENCES = /(\n|(?<=\.) )/;
const EDITS_ARE_OFF = "This server changes nothing unless the user starts it with --allow-edits.";

/** A name that is also in `quoted` is the project's or the caller's own text, and stays as it is. */
export function fitAdvice(text: string, reach: ReadonlyMap<string, Reach>, quoted?: unknown): string {
  const unlisted = [...new Set(text.match(TOOL_NAME))].filter((name) => (reach.get(name) ?? "listed") !== "listed");
  if (unlisted.length === 0) return text;
  const quotedText = JSON.stringify(quoted ?? "");
  const advised = new Set(unlisted.filter((name) => !quotedText.includes(name)));
  const isOff = (name: string) => advised.has(name) && reach.get(name) === "off";
  return text
    .split(BETWEEN_SENTENCES)
    .map((sentence) => (sentence.match(TOOL_NAME)?.some(isOff) ? EDITS_ARE_OFF : sentence))
    .join("")
    .replace(TOOL_NAME, (name) => (advised.has(name) ? genericCall(name) : name));
}
