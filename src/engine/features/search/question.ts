import { posix } from "node:path";
import { compound, identifiersIn, stem, wordsOf } from "../../index/text/terms.ts";
import { type Frame, splitFrames } from "../failures/frames.ts";
import { synonymsOf } from "./synonyms.ts";
import { ABOUT_THE_CHANGE, FILLER } from "./vocabulary.ts";
import { WORDS } from "./weights.ts";

export const MAX_QUESTION = 20_000;
const MAX_CONCEPTS = 64;
const MAX_NAMES = 40;
const INNER_FRAMES = 6;
const MIN_PREFIX = 4;

/** `refresh`, `Session.refresh`, `Session::refresh` or `auth/session-store.ts` */
const NAME = /[\p{L}\p{M}\p{N}_$]+(?:(?:[./#-]|::)[\p{L}\p{M}\p{N}_$]+)*/gu;
const LOOKS_LIKE_CODE = /[_$#./:]|[\p{L}\p{N}]\p{Lu}\p{Ll}|\p{Ll}\p{Lu}/u;
/** `fix(binding):`, `fixtures:`, `time,sync:` or `[router]` */
const SCOPE = /^(?:\w+ ?\(([^()]{1,60})\)!?:|([\w./-]{1,60}(?:, ?[\w./-]{1,30}){0,3}):(?!:)|\[([^\]]{1,60})\])/;
const ABOUT_TESTS = /\b(tests|specs|tested|test (cases?|files?|suites?|for|that|of)|(unit|which|a|the) test)\b/i;
const ABOUT_DATA = /\b(readme|changelog|guide|docs|documented|documentation|workflow|ci|manifest|yaml|toml)s?\b/i;
/** `what is the upload limit`, but not `what calls upload`. */
const ABOUT_A_VALUE =
  /^(?!.*\b(functions?|methods?|class(es)?|code|tests?|happens?|calls?|uses|reads|handles)\b)(what|which|how (many|much|long|large|big|often)|where\b.*\b(set|configured?|settings?))\b/i;
const BEFORE_A_NAME = /(\b(the|an?|our) |[`"(/])$/i;
const AFTER_A_NAME = /^( (page|screen|dialog|modal|view|tab|section|component|route|endpoint|command)\b|[:(]|\.\w)/i;
/** A host or the number of an issue is in no file, and would pass for the rarest word of the task. */
const REFERENCE = /https?:\/\/[^\s/]*|(?<![\w#&])#\d{1,7}\b/g;

/** One thing that a question asks for, and the terms that may stand for it in code, each with a weight. */
export interface Concept {
  term: string;
  weight: number;
  variants: Map<string, number>;
  /** A word of the first line that says what the task is about. */
  isSubject: boolean;
}

/** What may be the name of a symbol or file, as it was typed. */
export interface Mention {
  text: string;
  weight: number;
}

export interface Question {
  /** The first line. */
  title: string;
  concepts: Concept[];
  mentions: Mention[];
  /** The terms of each line in order, to find the same words in a row. */
  lines: string[][];
  /** What a prefix such as `fix(binding):` names. */
  scopes: string[];
  frames: Frame[];
  /** The question, when it is nothing but a name. */
  onlyName?: string;
  asksForTests: boolean;
  asksForData: boolean;
  asksForValue: boolean;
}

interface Line {
  text: string;
  prose: number;
  code: number;
}

/**
 * The first line is the subject, and the rest a report about it. `anchors` count as names in the subject. `isName` tells
 * whether the project has something of that name.
 */
export function parseQuestion(whole: string, anchors: readonly string[], isName: (word: string) => boolean): Question {
  const text = whole.slice(0, MAX_QUESTION).trim().normalize();
  const { frames, rest } = splitFrames(text.replace(REFERENCE, " ").split(/\r?\n/));
  const [title = "", ...body] = rest.filter((line) => line.trim() !== "");
  const inTitle = [title, ...anchors.map((anchor) => `\`${anchor.slice(0, MAX_QUESTION)}\``)];
  // Only files that hold a term are looked into, so the inner frames lend theirs.
  const framed = frames.slice(0, INNER_FRAMES).map(({ name = "", path }) => `${name} ${posix.parse(path).name}`);
  const lines: Line[] = [
    ...inTitle.map((text) => ({ text, prose: 1, code: 1 })),
    ...[...body, ...framed].map((text) => ({ text, prose: WORDS.bodyProse, code: WORDS.bodyCode })),
  ];
  const scope = SCOPE.exec(title)?.slice(1).find(Boolean) ?? "";
  return {
    title,
    concepts: conceptsIn(lines, FILLER.difference(new Set(fillersAsNouns(title).filter(isName)))),
    mentions: mentionsIn(lines),
    lines: lines.map(({ text }) => identifiersIn(text).flatMap(wordsOf).map(stem)),
    scopes: scope.split(/, ?/).filter((part) => part && !ABOUT_THE_CHANGE.has(stem(part.toLowerCase()))),
    frames,
    onlyName: /^\S+$/.test(text) ? text.replace(/^`(.+)`$/, "$1") : undefined,
    asksForTests: ABOUT_TESTS.test(title),
    asksForData: ABOUT_DATA.test(title),
    asksForValue: ABOUT_A_VALUE.test(title),
  };
}

/** Keeps the highest weight of each key, and raises it for repeats. */
class Tally<Item extends { weight: number }> {
  readonly #items = new Map<string, { item: Item; count: number }>();

  add(key: string, item: Item): void {
    const known = this.#items.get(key);
    const best = known && known.item.weight >= item.weight ? known.item : item;
    this.#items.set(key, { item: best, count: (known?.count ?? 0) + 1 });
  }

  heaviest(limit: number): Item[] {
    return [...this.#items.values()]
      .map(({ item, count }) => ({ ...item, weight: item.weight * (1 + WORDS.repeat * Math.log2(count)) }))
      .sort((a, b) => b.weight - a.weight)
      .slice(0, limit);
  }
}

/** `about` in "the about text", "about page" and "open About". */
function fillersAsNouns(title: string): string[] {
  return [...title.matchAll(/[a-z]{2,}/gi)].flatMap(({ 0: word, index }) => {
    if (!FILLER.has(word.toLowerCase())) return [];
    const before = title.slice(0, index);
    const isCapitalized = /^[A-Z][a-z]/.test(word) && /[a-z,] $/.test(before);
    const isNoun = isCapitalized || BEFORE_A_NAME.test(before) || AFTER_A_NAME.test(title.slice(index + word.length));
    return isNoun ? word.toLowerCase() : [];
  });
}

function conceptsIn(lines: Line[], filler: ReadonlySet<string>): Concept[] {
  const split = lines.map((line) => ({ ...line, identifiers: identifiersIn(line.text).map(wordsOf) }));
  const hasSubstance = split.some(({ identifiers }) => identifiers.flat().some((word) => !filler.has(word)));
  const isFiller = (words: string[]) => hasSubstance && words.every((word) => filler.has(word));
  const tally = new Tally<{ term: string; weight: number; word: string; isSubject: boolean }>();
  function add(term: string | undefined, weight: number, word = "", isSubject = false): void {
    if (term) tally.add(term, { term, weight, word, isSubject });
  }
  for (const { identifiers, prose, code } of split) {
    const isTitle = prose === 1;
    for (const [index, words] of identifiers.entries()) {
      const [word = ""] = words;
      if (words.length > 1) {
        add(compound(words), code);
        for (const part of words) add(stem(part), code * WORDS.partOfIdentifier, "", isTitle && !isFiller([part]));
      } else if (!isFiller(words)) {
        const term = stem(word);
        if (ABOUT_THE_CHANGE.has(term)) add(term, prose * WORDS.aboutTheChange);
        else add(term, prose, isTitle ? word : "", isTitle);
      }
      const pair = [...(identifiers[index - 1] ?? []), ...words];
      if (isTitle && index > 0 && !isFiller(pair)) add(compound(pair), WORDS.adjacentWords);
    }
  }
  return tally
    .heaviest(MAX_CONCEPTS)
    .map(({ word, ...concept }) => ({ ...concept, variants: variantsOf(concept.term, word) }));
}

function variantsOf(term: string, word: string): Map<string, number> {
  const variants = new Map(word ? synonymsOf(term).map((synonym) => [synonym, WORDS.synonym]) : []);
  // Code shortens words, as in `config` and `init`.
  const longestPrefix = /^[a-z]{1,20}$/.test(word) ? word.length - 3 : 0;
  for (let length = MIN_PREFIX; length <= longestPrefix; length++)
    variants.set(stem(word.slice(0, length)), WORDS.prefix);
  return variants.set(term, 1);
}

function mentionsIn(lines: Line[]): Mention[] {
  const tally = new Tally<Mention>();
  for (const { text: line, code } of lines) {
    for (const { 0: text, index } of line.matchAll(NAME)) {
      const [before = "", after] = [line[index - 1], line[index + text.length]];
      const isCapitalized =
        /^\p{Lu}\p{Ll}/u.test(text) && /[\p{Ll},] $/u.test(line.slice(Math.max(0, index - 2), index));
      const isCode = LOOKS_LIKE_CODE.test(text) || /[`.]/.test(before) || after === "(" || isCapitalized;
      if (isCode) tally.add(text, { text, weight: code });
      else if (code === 1 && !FILLER.has(text.toLowerCase())) tally.add(text, { text, weight: WORDS.plainName });
    }
  }
  return tally.heaviest(MAX_NAMES);
}
