/** Kotlin that is newer than the grammar, such as `fun interface`, rewritten at the same offsets. */

/** What can be left out without changing what a name means. */
const NEWER_SYNTAX = [
  /\bfun(?= +interface\b)/,
  /\b(?:data|value)(?= +object\b)/,
  /(?<=\.\.)</,
  // A multi-dollar string.
  /(?<![\w"$])\$\$+(?=")/,
  // Context parameters, and `T & Any`.
  /(?<=^[ \t]*)context\([^()\n]*\)(?=\s+[@a-z])/,
  /(?<=\w) & Any\b/,
];
const NEWER = new RegExp(NEWER_SYNTAX.map(({ source }) => source).join("|"), "gm");
const TRAILING_COMMA = /,(?=\s{1,200}(?:[)>\]]|->))/g;

const blank = (text: string) => " ".repeat(text.length);

export function* readings(text: string): Iterable<string> {
  const older = text.replace(NEWER, blank);
  yield older;
  yield older.replace(TRAILING_COMMA, blank);
}
