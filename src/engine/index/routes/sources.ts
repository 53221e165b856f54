/** Keeps what was read of a file until it changes. */
import { LRUCache } from "lru-cache";
import { untilIdle } from "../../base/idle.ts";
import { LineMap } from "../../base/line-map.ts";
import type { Code } from "../../languages/api/routing/code.ts";
import type { ReadCode } from "../../languages/api/routing/routing.ts";

const CACHED_CHARS = 8_000_000;

export interface Source {
  text: string;
  /** The text without its secrets, once a piece of it has been quoted. */
  concealed?: string;
  lines: LineMap;
  code: Code[];
}

export const NO_SOURCE: Source = { text: "", lines: new LineMap(""), code: [] };

const sources = untilIdle(
  new LRUCache<string, Source>({ maxSize: CACHED_CHARS, sizeCalculation: ({ text }) => text.length + 1 }),
);

export function sourceOf(path: string, text: string, read: ReadCode): Source {
  const known = sources.get(path);
  if (known?.text === text) return known;
  const source = { text, lines: new LineMap(text), code: read(path, text) };
  sources.set(path, source);
  return source;
}
