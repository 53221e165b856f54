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

export const FNV_BASIS = 0x811c9dc5 | 0;
export const FNV_PRIME = 0x01000193;

/** 27 bits of FNV-1a. A rare collision adds a term to a passage, but never to the postings that find its file. */
export function hashOf(term: string): number {
  let hash = FNV_BASIS;
  for (let at = 0; at < term.length; at++) hash = Math.imul(hash ^ term.charCodeAt(at), FNV_PRIME);
  return (hash ^ (hash >>> 27)) & (2 ** 27 - 1);
}
