import { digest } from "../../base/digest.ts";
import { Refusal } from "../../base/refusal.ts";
import { ANSWER_CHARS, clip, linesWithin } from "./budget.ts";

const CURSOR = /^(\d{1,9})-([0-9a-f]{8})-([0-9a-f]{8})$/;
/** Any one row fits a page, so paging always moves on. */
const MAX_ROW = ANSWER_CHARS / 4;

export interface PageRequest<Item> {
  /** The project's root, the tool and every argument that decides what the list holds. */
  query: unknown[];
  /** Changes when the list may have. */
  version: string;
  cursor: string | undefined;
  limit?: number;
  row(item: Item): string;
  /** Stands above each run of rows that share it. */
  heading?(item: Item): string;
  /** How the tool takes a cursor back, where that is not `cursor`. */
  argument?(cursor: string): string;
}

export interface Page<Item> {
  items: Item[];
  /** The rows, then what was shown and how to continue. */
  lines: string[];
  nextCursor: string | null;
}

/** A cursor holds an offset and two digests, so it needs no state and works in any process. */
export function pageOf<Item>(all: readonly Item[], request: PageRequest<Item>): Page<Item> {
  const [query, version] = [fingerprint(request.query), fingerprint(request.version)];
  const offset = request.cursor ? offsetOf(request.cursor, query, version) : 0;
  const candidates = all.slice(offset, offset + Math.min(request.limit ?? Number.POSITIVE_INFINITY, ANSWER_CHARS / 20));
  const lines = linesWithin(rowsOf(candidates, request), ANSWER_CHARS);
  const items = candidates.slice(0, lines.length);

  const end = offset + items.length;
  const nextCursor = end < all.length ? `${end}-${query}-${version}` : null;
  const shown = `Showing ${offset + 1}-${end} of ${all.length}.`;
  if (nextCursor) {
    const argument = request.argument?.(nextCursor) ?? `cursor: "${nextCursor}"`;
    lines.push(`${shown} For more, repeat the call with ${argument}.`);
  } else if (offset > 0) lines.push(shown);
  return { items, lines, nextCursor };
}

function rowsOf<Item>(items: Item[], { row, heading }: PageRequest<Item>): string[] {
  const headings = items.map((item) => heading?.(item));
  return items.map((item, index) => {
    const above = headings[index] === headings[index - 1] ? "" : `${headings[index]}\n`;
    return clip(`${above}${row(item)}`, MAX_ROW);
  });
}

const fingerprint = (value: unknown): string => digest(JSON.stringify(value)).slice(0, 8);

function offsetOf(cursor: string, query: string, version: string): number {
  const [, offset, itsQuery, itsVersion] = CURSOR.exec(cursor) ?? [];
  if (itsQuery !== query) {
    const message =
      "This cursor does not belong to this call. Send it with the tool, project and arguments that returned it, or leave it out to start again.";
    throw new Refusal("invalid_request", "cursor_foreign", message);
  }
  if (itsVersion !== version) {
    const message = "The project has changed since this cursor was made. Repeat the call without the cursor.";
    throw new Refusal("stale", "cursor_stale", message);
  }
  return Number(offset);
}
