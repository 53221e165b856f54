/** Lists of words as tables spell them, and words as they stand in a text. */

export const wordList = (text = ""): string[] => text.split(/\s+/).filter(Boolean);

export const words = (text: string): ReadonlySet<string> => new Set(wordList(text));

export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

/** What `ContentID`, `content_id` and `contentId` have in common. */
export const spellingKey = (name: string): string => name.replace(/[-_]/g, "").toLowerCase();

/** A regular expression's source that matches `text` alone, with or without the `u` flag. */
export const escapedForPattern = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

/** Where `name` stands as a whole word, and is not followed by the pattern `suffix`. */
export function offsetsOfWord(text: string, name: string, suffix = "(?!)"): number[] {
  if (!text.includes(name)) return [];
  const pattern = new RegExp(`(?<!\\p{ID_Continue})${escapedForPattern(name)}(?!\\p{ID_Continue}|${suffix})`, "gu");
  return Array.from(text.matchAll(pattern), ({ index }) => index);
}
