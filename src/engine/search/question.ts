import { synonymsOf } from "./synonyms.ts";
import { compound, identifiersIn, stem, wordsOf } from "./terms.ts";

/** A longer question is a pasted document, whose start says what it is about. */
const MAX_CHARS = 4000;
const MAX_CONCEPTS = 48;
const MIN_PREFIX = 4;
/** Beside a word of the question, which weighs 1. */
const WEIGHTS = { partOfIdentifier: 0.7, adjacentWords: 0.6, prefix: 0.4, synonym: 0.35 };

const FILLER = new Set(
  `a about after all also an and any are as at be because been before being but by can code could did do does doing
  done each find for from function get gets had has have happen happens how i if implement implementation implemented
  implements in instead into is it its just like logic make me my need no not of on one only or other our out over please
  really s seem seems should show so some such t than that the their them then there these they this those through to too
  up us use used uses using want was way we were what when where whether which while who whose why will with work works
  would you`.split(/\s+/),
);
/** `refresh`, `Session.refresh`, `Session::refresh` or `session-store.ts` */
const NAME = /[\p{L}\p{N}_$]+(?:(?:[.-]|::)[\p{L}\p{N}_$]+)*/gu;
const ABOUT_TESTS = /\b(tests|specs|tested|test (cases?|files?|suites?|for|that|of)|(unit|which|a|the) test)\b/i;

/** One thing that a question asks for, and the terms that may stand for it in code, each with a weight. */
export interface Concept {
  weight: number;
  variants: Map<string, number>;
}

export interface Question {
  concepts: Concept[];
  /** What may be the name of a symbol or file, as it was typed. */
  names: Set<string>;
  asksForTests: boolean;
}

export function parseQuestion(whole: string): Question {
  const text = whole.slice(0, MAX_CHARS);
  const identifiers = identifiersIn(text).map(wordsOf);
  const hasSubstance = identifiers.flat().some((word) => !FILLER.has(word));
  const isFiller = (words: string[]) => hasSubstance && words.every((word) => FILLER.has(word));

  const concepts = new Map<string, Concept>();
  function add(term: string | undefined, weight: number, word = ""): void {
    if (term && weight > (concepts.get(term)?.weight ?? 0))
      concepts.set(term, { weight, variants: variantsOf(term, word) });
  }
  for (const words of identifiers.filter((words) => words.length > 1 || !isFiller(words))) {
    add(compound(words), 1);
    for (const word of words) add(stem(word), words.length > 1 ? WEIGHTS.partOfIdentifier : 1, word);
  }
  for (const [index, words] of identifiers.slice(1).entries()) {
    const pair = [...(identifiers[index] as string[]), ...words];
    if (!isFiller(pair)) add(compound(pair), WEIGHTS.adjacentWords);
  }
  return {
    concepts: [...concepts.values()].slice(0, MAX_CONCEPTS),
    names: new Set(text.match(NAME)),
    asksForTests: ABOUT_TESTS.test(text),
  };
}

function variantsOf(term: string, word: string): Map<string, number> {
  const variants = new Map(synonymsOf(term).map((synonym) => [synonym, WEIGHTS.synonym]));
  // Code shortens words, as in `config` and `init`.
  const longestPrefix = /^[a-z]{1,20}$/.test(word) ? word.length - 3 : 0;
  for (let length = MIN_PREFIX; length <= longestPrefix; length++)
    variants.set(stem(word.slice(0, length)), WEIGHTS.prefix);
  return variants.set(term, 1);
}
