/** What a draft and the index share: the processor, and the files that the draft has parsed. */
import type { ParsedFile } from "./parse/parse-file.ts";

export type ParsedEarly = [key: string, file: ParsedFile][];

const parsed = new Map<string, ParsedFile>();
let drafting: Promise<unknown> = Promise.resolve();

export const keyOfContent = (path: string, hash: string): string => `${hash} ${path}`;

export function handOver(files: ParsedEarly): void {
  for (const [key, file] of files) parsed.set(key, file);
}

export function takeParsed(path: string, hash: string): ParsedFile | undefined {
  const key = keyOfContent(path, hash);
  const file = parsed.get(key);
  parsed.delete(key);
  return file;
}

export const forgetParsed = (): void => parsed.clear();

/** The index hands out no more work until `answer` has settled, since somebody is waiting for that. */
export function giveWayTo(answer: Promise<unknown>): void {
  drafting = Promise.allSettled([drafting, answer]).then(() => {});
}

export const whileDrafting = (): Promise<unknown> => drafting;
