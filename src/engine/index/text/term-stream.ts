import { hashText } from "../../base/digest.ts";

/**
 * A file's text as 32-bit numbers: how many passages it has, where each ends, and then every term in the order of the
 * text. A term is its hash, shifted left to make room for the flags.
 */
export type TermStream = Int32Array;

export const FLAG_BITS = 3;
export const IN_NAME = 1;
export const IN_COMMENT = 2;
/** `timeOut` gives `time`, `out` and this term for the whole, which has no place of its own in a phrase. */
export const IS_COMPOUND = 4;

/** 27 bits of FNV-1a. A rare collision adds a term to a passage, but never to the postings that find its file. */
export function hashOf(term: string): number {
  const hash = hashText(term);
  return (hash ^ (hash >>> 27)) & (2 ** 27 - 1);
}
