import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { storeDirectory } from "./home.ts";
import { shortDigest } from "./short-digest.ts";
import { writeAtomically } from "./write-atomically.ts";

const LIFETIME_MS = 24 * 60 * 60 * 1000;
const HANDLE = /^rh_[0-9a-f]{24}$/;
const PAGE_CHARS = 12_000;
const MAX_PAGE_CHARS = 20_000;

export interface PageRequest {
  handle: string;
  offset?: number | null;
  max_chars?: number | null;
}

const fileOf = (root: string, handle: string): string =>
  join(storeDirectory("answers"), `${shortDigest(root)}-${handle}.txt`);
const isFresh = (file: string): boolean =>
  Date.now() - (statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0) < LIFETIME_MS;

/** Keeps a long answer of one project for a day, under a handle in TraceDecay's form. */
export function saveAnswer(root: string, text: string): { handle: string; file: string } {
  const handle = `rh_${shortDigest(text)}`;
  const file = fileOf(root, handle);
  writeAtomically(file, text);
  const directory = storeDirectory("answers");
  for (const other of readdirSync(directory).map((name) => join(directory, name))) {
    if (!isFresh(other)) rmSync(other, { force: true });
  }
  return { handle, file };
}

/** Where a piece of at most `chars` should end: at a line if it can, and never inside an id that would fit whole. */
export function endOfPiece(text: string, start: number, chars: number): number {
  const limit = start + chars;
  if (limit >= text.length) return text.length;
  const piece = text.slice(start, limit);
  const lineEnd = piece.lastIndexOf("\n") + 1;
  if (lineEnd > chars / 2) return start + lineEnd;
  const wordEnd = Math.max(lineEnd, piece.lastIndexOf(" ") + 1, piece.lastIndexOf(",") + 1);
  if (wordEnd > 0) return start + wordEnd;
  return /[\uD800-\uDBFF]$/.test(piece) ? limit + 1 : limit;
}

export const retrieveCall = (handle: string, offset: number): string =>
  `tracedecay_retrieve ${JSON.stringify({ handle, offset })}`;

/** One page of a saved answer, in the fields of TraceDecay's `retrieve`; nothing if the handle is unknown or expired. */
export function readSavedAnswer(root: string, { handle, offset, max_chars }: PageRequest) {
  if (!HANDLE.test(handle) || !isFresh(fileOf(root, handle))) return undefined;
  const whole = readFileSync(fileOf(root, handle), "utf8");
  const start = Math.min(offset ?? 0, whole.length);
  const end = endOfPiece(whole, start, Math.min(max_chars || PAGE_CHARS, MAX_PAGE_CHARS));
  const content = whole.slice(start, end);
  const has_more = end < whole.length;
  const next = has_more ? `Continue with ${retrieveCall(handle, end)}` : "That is the end.";
  return {
    text: `${content}\n[Characters ${start} to ${end} of ${whole.length}. ${next}]`,
    data: { handle, content, offset: start, next_offset: has_more ? end : null, has_more, total_chars: whole.length },
  };
}
