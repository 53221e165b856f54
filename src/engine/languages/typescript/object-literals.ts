/** The object literals among a file's tokens, with their keys. A spread counts as the key `...`. */
import type { Token } from "../../model/syntax.ts";

const BEFORE_VALUE = /^([(=,:[?]|\?\?|\|\||&&|return|default)$/;
/** What follows a pattern, or a type that is written in place. */
const AFTER_PATTERN = /^(=|:|\) (=>|\{|:))( |$)/;

export function objectLiteralsIn(text: string, tokens: Token[]): { start: number; keys: Set<string> }[] {
  const words = tokens.map(({ start, end }) => text.slice(start, end));
  const open: { at: number; keys: Set<string> }[] = [];
  return tokens.flatMap(({ kind }, at) => {
    const word = words[at] as string;
    if (/^[{,]$/.test(words[at - 1] ?? "")) open.at(-1)?.keys.add(word.replace(/^["']|["']$/g, ""));
    if (kind === "open") open.push({ at, keys: new Set() });
    const group = kind === "close" && open.pop();
    if (!group || word !== "}" || !BEFORE_VALUE.test(words[group.at - 1] ?? "")) return [];
    const isPattern = AFTER_PATTERN.test(words.slice(at + 1, at + 3).join(" "));
    return isPattern ? [] : { start: tokens[group.at]?.start ?? 0, keys: group.keys };
  });
}
