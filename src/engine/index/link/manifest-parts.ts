/** The parts of a manifest that linkers ask for. The index keeps their digests, to tell which of them an edit changed. */
import { beforeMerge } from "../../base/conflicts.ts";
import { digest } from "../../base/digest.ts";
import { nameOf } from "../../base/folders.ts";
import { LANGUAGES } from "../../languages/registry.ts";

const READERS = new Map(LANGUAGES.flatMap(({ manifestParts: parts }) => (parts ? [[parts.name, parts.read]] : [])));

export const hasParts = (path: string): boolean => READERS.has(nameOf(path));

export const partsOf = (path: string, text: string): Record<string, unknown> =>
  READERS.get(nameOf(path))?.(beforeMerge(text)) ?? {};

export const digestOfPart = (part: unknown): string => digest(JSON.stringify(part ?? null));

export const digestsOfParts = (path: string, text: string): Record<string, string> =>
  Object.fromEntries(Object.entries(partsOf(path, text)).map(([key, part]) => [key, digestOfPart(part)]));
