import { languageOf } from "../languages/registry.ts";

const SAMPLE_BYTES = 4096;
/** Source may hold the odd NUL in a string. */
const MAX_NULS = 8;

/** Why a file with a source file's name is not worth parsing. */
export function whyNotSource(path: string, content: Uint8Array): string | undefined {
  if (holdsMore(content.subarray(0, SAMPLE_BYTES), 0, MAX_NULS))
    return "is binary or UTF-16; only UTF-8 text is indexed";
  return languageOf(path)?.whyNotSource?.(path, content);
}

function holdsMore(content: Uint8Array, byte: number, limit: number): boolean {
  let count = 0;
  for (let at = content.indexOf(byte); at >= 0 && count <= limit; at = content.indexOf(byte, at + 1)) count++;
  return count > limit;
}
