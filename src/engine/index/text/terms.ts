import { stemmer } from "stemmer";

const IDENTIFIER = /[\p{L}\p{M}\p{N}_]+/gu;
/** Scripts that set no spaces between words, or that join endings to them, as Korean does. */
const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const UNSPACED_RUN = new RegExp(`([${UNSPACED}]+)`, "u");
const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+|\p{N}+/gu;
const LATIN_ACCENT = /(?<=[a-z])\p{M}+/gu;
/** Latin letters that Unicode does not write as a plain letter and an accent. */
const PLAIN_LETTERS: Record<string, string> = {
  ø: "o",
  ł: "l",
  đ: "d",
  ð: "d",
  ħ: "h",
  ı: "i",
  ß: "ss",
  æ: "ae",
  œ: "oe",
  þ: "th",
};
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join("")}]`, "g");
const ASCII = /^\w*$/;
const ASCII_WORD = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g;
/** Longer words are data, such as hashes. */
export const MAX_TERM = 64;
/** Stands in for stemming in the languages that have no stemmer here. */
const FOREIGN_STEM = 6;

export const identifiersIn = (text: string): string[] => text.match(IDENTIFIER) ?? [];

/** `parseHTTPHeader` gives `parse`, `http` and `header`. Unspaced text gives each character and each pair of them. */
export function wordsOf(identifier: string): string[] {
  if (ASCII.test(identifier)) return (identifier.match(ASCII_WORD) ?? []).map((word) => word.toLowerCase());
  return identifier
    .normalize("NFKC")
    .split(UNSPACED_RUN)
    .flatMap((run, index) => (index % 2 === 1 ? charactersAndPairs(run) : spacedWords(run)));
}

/** The form under which a lower-case word is indexed. */
export function stem(word: string): string {
  return /^[a-z0-9]*$/.test(word) ? stemmer(word) : [...word].slice(0, FOREIGN_STEM).join("");
}

/** The term for words that are written as one, so that `time_out`, `timeOut` and `timeout` meet. */
export function compound(words: readonly string[]): string | undefined {
  const joined = words.join("");
  return words.length > 1 && joined.length <= MAX_TERM && /^[a-z0-9]+$/.test(joined) ? stem(joined) : undefined;
}

export function termsOf(identifier: string): string[] {
  const words = wordsOf(identifier);
  const whole = compound(words);
  const terms = words.filter((word) => word.length <= MAX_TERM).map(stem);
  return whole ? [...terms, whole] : terms;
}

function spacedWords(text: string): string[] {
  return (text.match(WORD) ?? []).map((word) =>
    word
      .toLowerCase()
      .normalize("NFD")
      .replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter] as string)
      .replace(LATIN_ACCENT, "")
      .normalize(),
  );
}

function charactersAndPairs(run: string): string[] {
  const characters = [...run];
  return [...characters, ...characters.slice(1).map((character, index) => `${characters[index]}${character}`)];
}
