import type { CatalogEntry } from "../catalog/types.ts";
import { endOfPiece, retrieveCall, saveAnswer } from "../workspace/saved-answers.ts";
import type { Reply } from "./backend.ts";
import { isVital, type Token, tokensIn } from "./tokens.ts";

export const MAX_ANSWER_CHARS = 24_000;
export const CHARS_PER_TOKEN = 4;
const MIN_SHOWN_CHARS = 200;
const FOOTER_ALLOWANCE = 400;
const MAX_LISTED_TOKENS = 24;

/** The text for the model: notes, then as much of the answer as fits, then every handle that is not in sight. */
export function fitToBudget(reply: Reply, entry: CatalogEntry, root: string, budget: number): string {
  const { text, data, notes = [] } = reply;
  const room = budget - notes.join("\n").length;
  const end =
    text.length <= room ? text.length : endOfPiece(text, 0, Math.max(room - FOOTER_ALLOWANCE, MIN_SHOWN_CHARS));
  const shown = text.slice(0, end);
  const unseen = tokensIn(text, data).filter((token) => isVital(token) && !shown.includes(token.value));
  // An answer can list many receipts. Its own cursor or handle is never the one to go.
  const ranked = unseen.toSorted((a, b) => Number(isContinuation(b)) - Number(isContinuation(a)));
  const listed = [...new Set(ranked.map((token) => describeToken(token, entry)))].slice(0, MAX_LISTED_TOKENS);
  return [...notes, shown, ...(end < text.length ? [cutNotice(root, text, end)] : []), ...listed].join("\n");
}

const isContinuation = ({ key }: Token): boolean => /cursor|after|handle/.test(key);

function describeToken({ key, value }: Token, { policy }: CatalogEntry): string {
  const argument = key === "next_cursor" ? policy?.cursor_argument : undefined;
  return `${key}: ${value}${argument ? `\n(For the next page, repeat the call with that value as ${argument}.)` : ""}`;
}

function cutNotice(root: string, text: string, end: number): string {
  const shown = `Shown: the first ${end} of ${text.length} characters.`;
  try {
    const { handle, file } = saveAnswer(root, text);
    return `[${shown} Continue with ${retrieveCall(handle, end)}, or read ${file}]`;
  } catch (error) {
    return `[${shown} The rest could not be saved (${(error as Error).message}); ask again for less.]`;
  }
}
