import { LIMITS } from "../../base/limits.ts";
import type { Descriptor } from "../../languages/api/descriptor.ts";

/** Enough of a file to hold its `#!` line. */
export const HEAD_BYTES = 256;
const SAMPLE_BYTES = 4096;
/** Source may hold the odd NUL in a string. */
const MAX_NULS = 8;

export const whyTooLarge = (bytes: number): string | undefined =>
  bytes > LIMITS.fileBytes ? `is too large: ${bytes} bytes, and the limit is ${LIMITS.fileBytes}` : undefined;

/** Why a file with a source file's name is not worth parsing. */
export function whyNotSource(language: Descriptor, path: string, content: Uint8Array): string | undefined {
  const sample = content.subarray(0, SAMPLE_BYTES);
  const isBinary = sample.includes(0) && sample.filter((byte) => byte === 0).length > MAX_NULS;
  if (isBinary) return "is binary or UTF-16; only UTF-8 text is indexed";
  return whyTooLarge(content.length) ?? language.whyNotSource?.(path, content);
}
