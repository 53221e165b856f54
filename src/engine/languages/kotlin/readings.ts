/** Kotlin that the grammar cannot read, such as `fun interface`, rewritten at the same offsets. */

import { blank } from "../../base/spans.ts";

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
const BEFORE_RANGE_TEST = /[ \t](?=!?in )(?<=[^{\s]\s*\n[ \t]+)/g;
/** The first letter of a modifier that is used as a name. Names are read from the real text. */
const MODIFIER_AS_NAME =
  /\b(?=(?:open|final|inline|internal|override|operator|sealed|abstract|external|suspend|const|annotation|out)\b *[=.,)?:])\w/g;

/** The grammar ends a statement before a word in `e` that is not `else`, as in `return empty()` and `a eq b`. */
const WORD_IN_E = /(?<=[\w)\]"] )e(?!(?:lse|num|xternal|xpect)\b)/g;
/** It also ends a class at a line break before its primary constructor. */
const CLASS_HEADER =
  /\bclass \w+(?:<[^\n{(]{1,200}>)?(?:\s+(?:@[\w.]+(?:\([^()]{0,200}\))?|private|internal|protected|public)){0,8}\s+(?=constructor\()/g;

export function* readings(text: string): Iterable<string> {
  const older = text
    .replace(NEWER, blank)
    .replace(WORD_IN_E, "_")
    .replace(CLASS_HEADER, (header) => header.replace(/\s/g, " "));
  yield older;
  yield older.replace(TRAILING_COMMA, blank).replace(BEFORE_RANGE_TEST, ";").replace(MODIFIER_AS_NAME, "_");
}
