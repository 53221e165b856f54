/** The one rule for what a secret is, and the one mask. Whatever shows or stores a user's text goes through here. */
import type { Span } from "../spans.ts";
import { textKindOf } from "./files.ts";
import { issuedSecrets, loginSecrets } from "./formats.ts";
import { namedSecrets } from "./named.ts";
import { kubernetesSecrets, storedSecrets } from "./stores.ts";

export const MASK = "[masked]";
export const MASK_NOTE = `${MASK} stands for the value of a secret. The file holds the real one.`;
/** A code point that Unicode keeps for a program's own use. */
const FILLER = "\uFDD0";
const FILLED = /\uFDD0+/g;

/** By start. They may overlap. `path` is that of the file whose whole text this is, if it is a file's. */
function secretsIn(text: string, path: string): Span[] {
  const kind = textKindOf(path);
  return [
    ...issuedSecrets(text),
    ...loginSecrets(text),
    ...(kind === "translations" ? [] : namedSecrets(text, kind === "store" ? "settings" : kind)),
    ...(kind === "store" ? storedSecrets(text) : []),
    ...(kind === "settings" ? kubernetesSecrets(text) : []),
  ].sort((a, b) => a.start - b.start);
}

/**
 * Overwrites the secrets and keeps every offset and line. An excerpt is cut from this and then `shown`, since a piece
 * of a secret, or one without its key, matches no rule.
 */
export function concealed(text: string, path = ""): string {
  let result = "";
  let done = 0;
  for (const { start, end } of secretsIn(text, path)) {
    if (end <= done) continue;
    const from = Math.max(start, done);
    result += text.slice(done, from) + text.slice(from, end).replace(/\S.*/g, (line) => FILLER.repeat(line.length));
    done = end;
  }
  return result + text.slice(done);
}

/** Puts the mask, which does not tell a secret's length, into a piece of concealed text. */
export const shown = (piece: string): string => piece.replace(FILLED, MASK);

/** What `hidden` conceals of `piece`, but for values so short that they stand in any text. */
export const concealedIn = (piece: string, hidden: string): string[] =>
  Array.from(hidden.matchAll(/\uFDD0{4,}/g), ({ 0: filled, index }) => piece.slice(index, index + filled.length));

export const masked = (text: string, path = ""): string => shown(concealed(text, path));

/** What an answer says if `pieces` of it hold a mask. */
export const maskNote = (...pieces: string[]): string | false =>
  pieces.some((piece) => piece.includes(MASK)) && MASK_NOTE;
