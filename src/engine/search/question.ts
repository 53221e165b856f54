import { compound, identifiersIn, stem, wordsOf } from "./terms.ts";

/** A longer question is a pasted document, whose start says what it is about. */
const MAX_CHARS = 4000;
const MAX_CONCEPTS = 64;

export const Q = { pair: 0.6, prefix: 0.4, minPrefix: 4, filler: 0, whole: 1, part: 0.7 };

const FILLER = new Set(
  `a about after all also an and any are as at be because been before being but by can code could did do does doing
  done each find for from function get gets had has have happen happens how i if implement implementation implemented
  implements in instead into is it its just like logic make me my need no not of on one only or other our out over please
  really seem seems should show so some such than that the their them then there these they this those through to too up us
  use used uses using want was way we were what when where whether which while who whose why will with work works would you`.split(
    /\s+/,
  ),
);

/** One thing that a question asks for, and the terms that may stand for it in code, each with a weight. */
export interface Concept {
  weight: number;
  variants: Map<string, number>;
}

export interface Question {
  concepts: Concept[];
  /** The identifiers as they were typed. */
  names: Set<string>;
  asksForTests: boolean;
}

export function parseQuestion(text: string): Question {
  const identifiers = identifiersIn(text.slice(0, MAX_CHARS));
  const concepts = new Map<string, Concept>();
  function add(term: string | undefined, weight: number, shortForms: string[] = []): void {
    if (!term || weight <= (concepts.get(term)?.weight ?? 0)) return;
    const variants = new Map(shortForms.map((form) => [form, Q.prefix]));
    concepts.set(term, { weight, variants: variants.set(term, 1) });
  }

  const split = identifiers.map(wordsOf);
  const onlyFiller = split.flat().every((word) => FILLER.has(word));
  for (const words of split) {
    add(compound(words), Q.whole);
    for (const word of words)
      add(
        stem(word),
        FILLER.has(word) && !onlyFiller && words.length === 1 ? Q.filler : words.length > 1 ? Q.part : 1,
        prefixesOf(word),
      );
  }
  for (const [index, words] of split.slice(1).entries()) {
    const pair = [...(split[index] as string[]), ...words];
    if (!pair.every((word) => FILLER.has(word))) add(compound(pair), Q.pair);
  }
  return {
    concepts: [...concepts.values()].slice(0, MAX_CONCEPTS),
    names: new Set(identifiers),
    asksForTests: /\b(tests|specs|tested|test (case|file|suite|for|that|of)|(unit|which|a|the) test)\b/i.test(text),
  };
}

/** Code shortens words, as in `config` and `init`. */
function prefixesOf(word: string): string[] {
  if (!/^[a-z]{6,20}$/.test(word)) return [];
  return Array.from({ length: Math.max(0, word.length - 2 - Q.minPrefix) }, (_, extra) =>
    stem(word.slice(0, Q.minPrefix + extra)),
  );
}
