/** The parts of a manifest that linkers ask for. The index keeps their digests, to tell which of them an edit changed. */
import { beforeMerge } from "../../base/conflicts.ts";
import { digest } from "../../base/digest.ts";
import { nameOf } from "../../base/folders.ts";
import { untilIdle } from "../../base/idle.ts";
import { StampCache } from "../../base/stamp-cache.ts";
import { LANGUAGES } from "../../languages/registry.ts";

const CACHED_MANIFESTS = 500;
const READERS = new Map(LANGUAGES.flatMap(({ manifestParts: parts }) => (parts ? [[parts.name, parts.read]] : [])));

export const hasParts = (path: string): boolean => READERS.has(nameOf(path));

/** Each edit is linked by a new linker, which would parse the same manifests again. */
const recent = untilIdle(new StampCache<Record<string, unknown>>(CACHED_MANIFESTS));

export const partsOf = (path: string, text: string): Record<string, unknown> =>
  recent.get(path, text, () => READERS.get(nameOf(path))?.(beforeMerge(text)) ?? {});

export const digestOfPart = (part: unknown): string => digest(JSON.stringify(part ?? null));

export const digestsOfParts = (path: string, text: string): Record<string, string> =>
  Object.fromEntries(Object.entries(partsOf(path, text)).map(([key, part]) => [key, digestOfPart(part)]));
