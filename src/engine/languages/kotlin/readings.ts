/** Kotlin that the grammar cannot read, such as `fun interface`, rewritten at the same offsets. */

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

/** A branch of `when` that starts with `in` is taken to continue the line before it. */
const BEFORE_RANGE_TEST = /[ \t](?=!?in )(?<=^[ \t]+)/gm;
/** The first letter of a modifier that is used as a name. Names are read from the real text. */
const MODIFIER_AS_NAME =
  /\b(?=(?:open|final|inline|internal|override|operator|sealed|abstract|external|suspend|const|annotation|out)\b *[=.,)?:])\w/g;

const blank = (text: string) => " ".repeat(text.length);

export function* readings(text: string): Iterable<string> {
  const older = text.replace(NEWER, blank);
  yield older;
  yield older.replace(TRAILING_COMMA, blank).replace(BEFORE_RANGE_TEST, ";").replace(MODIFIER_AS_NAME, "_");
}
