import { LIMITS } from "../../base/limits.ts";
import type { Descriptor } from "../../languages/api/descriptor.ts";
import { decode } from "../scan/read-file.ts";

/** Enough of a file to hold its `#!` line. */
export const HEAD_BYTES = 256;
const SAMPLE_BYTES = 4096;
/** Source may hold the odd NUL in a string. */
const MAX_NULS = 8;

export const whyTooLarge = (bytes: number): string | undefined =>
  bytes > LIMITS.fileBytes ? `is too large: ${bytes} bytes, and the limit is ${LIMITS.fileBytes}` : undefined;

/** Why a file with a source file's name is not worth parsing. */
export function whyNotSource(language: Descriptor, path: string, content: Uint8Array): string | undefined {
  const isBinary = decode(content.subarray(0, SAMPLE_BYTES)).split("\0").length - 1 > MAX_NULS;
  if (isBinary) return "is binary, or UTF-16 without a byte order mark";
  return whyTooLarge(content.length) ?? language.whyNotSource?.(path, content);
}
