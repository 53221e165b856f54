/** A file's words are kept as hashes, to find the files that may use a name without reading them. */

const WORD = /[\p{L}\p{M}\p{N}_]+/gu;
const HASH_BYTES = 4;

/** FNV-1a. A collision only links a file that did not need it. */
function hashOf(word: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), 0x01000193);
  return hash >> 2;
}

export function hashWords(text: string): Uint8Array {
  return new Uint8Array(Int32Array.from(new Set(text.match(WORD)), hashOf).buffer);
}

/** A name such as `#size` or `empty?` is looked for by its longest word. One with no word may be anywhere. */
export function hashName(name: string): number | undefined {
  const longest = name.match(WORD)?.reduce((best, word) => (word.length > best.length ? word : best));
  return longest === undefined ? undefined : hashOf(longest);
}

export function holdsAny(words: Uint8Array, hashes: ReadonlySet<number>): boolean {
  const view = new DataView(words.buffer, words.byteOffset, words.length);
  for (let at = 0; at < words.length; at += HASH_BYTES) {
    if (hashes.has(view.getInt32(at, true))) return true;
  }
  return false;
}
