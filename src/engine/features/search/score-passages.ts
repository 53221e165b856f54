import { FLAG_BITS, hashOf, IN_COMMENT, IN_NAME, IS_COMPOUND, type TermStream } from "../../index/text/term-stream.ts";
import { saturate } from "./bm25.ts";
import { termsIn } from "./plain-text.ts";
import type { WeighedConcept } from "./score-files.ts";
import { PASSAGES } from "./weights.ts";

/** In terms. A constant, so that a passage's score does not depend on which others are read. */
const USUAL_LENGTH = 80;
const MIN_PHRASE = 3;
const MAX_PHRASE = 10;
/** In terms. Two words this close speak of one thing, in whichever order. */
const PAIR_REACH = 2;
const MAX_PAIRED = 30;
const FILTER_SIZE = 2 ** 14;

export interface ScoredPassage {
  /** 0 for the file's own passage, and then in `inPassageOrder`. */
  place: number;
  /** BM25F */
  score: number;
  /** The summed rarity of the best run of words that the question has in the same order, as in a quoted message. */
  phrase: number;
  /** The share of the question's subject that it or its path holds, by rarity. */
  coverage: number;
}

interface PathWords {
  /** By concept. */
  inPath: boolean[];
  /** The summed rarity of those in the subject. */
  ofPath: number;
}

/** A term that the question holds, or that may stand for one. */
interface Sought {
  uses: { concept: number; share: number }[];
  rarity: number;
  /** The terms that stand right before it in the question. */
  follows: Set<Sought>;
  /** Tells it from the subject's other words. */
  bit?: number;
}

/** Scores the passages of one file at a time. */
export class PassageScorer {
  readonly #concepts: readonly WeighedConcept[];
  readonly #sought = new Map<number, Sought>();
  /** Rules out nearly every term of a stream faster than the map can. */
  readonly #filter = new Uint8Array(FILTER_SIZE);
  readonly #counts: Float64Array;
  readonly #subject: number;

  constructor(concepts: readonly WeighedConcept[], lines: readonly string[][]) {
    this.#concepts = concepts;
    this.#counts = new Float64Array(concepts.length);
    this.#subject = concepts.reduce((sum, { isSubject, rarity }) => sum + (isSubject ? rarity : 0), 0);
    for (const [concept, { term: own, variants, rarity }] of concepts.entries()) {
      for (const [term, share] of variants) this.#seek(term).uses.push({ concept, share });
      this.#seek(own).rarity = rarity;
    }
    const subject = concepts.filter(({ isSubject }) => isSubject).slice(0, MAX_PAIRED);
    for (const [place, { term }] of subject.entries()) this.#seek(term).bit = 1 << place;
    for (const line of lines) {
      const sought = line.map((term) => this.#seek(term));
      for (const [index, term] of sought.slice(1).entries()) term.follows.add(sought[index] as Sought);
    }
  }

  /** The passages that hold any term, best first, and a number for each pair of the subject's words that stand together. */
  score(stream: TermStream, path: string): { passages: ScoredPassage[]; pairs: Set<number> } {
    const pairs = new Set<number>();
    const terms = new Set(termsIn(path));
    const inPath = this.#concepts.map(({ term }) => terms.has(term));
    const ofPath = this.#concepts.reduce(
      (sum, { isSubject, rarity }, at) => sum + (isSubject && inPath[at] ? rarity : 0),
      0,
    );
    const scored: ScoredPassage[] = [];
    const passages = stream[0] as number;
    for (let place = 0, start = passages + 1; place < passages; place++) {
      const end = stream[place + 1] as number;
      const held: number[] = [];
      const phrase = this.#count(stream, start, end, held, pairs);
      if (held.length > 0) scored.push(this.#settle(place, phrase, held, { inPath, ofPath }));
      start = end;
    }
    return { passages: scored.sort((a, b) => b.score - a.score), pairs };
  }

  /** Counts the concepts in a passage, lists them in `held`, and returns the score of its best phrase. */
  #count(stream: TermStream, start: number, end: number, held: number[], pairs: Set<number>): number {
    const filter = this.#filter;
    const counts = this.#counts;
    const inCode = 1 / (1 - PASSAGES.b + (PASSAGES.b * (end - start)) / USUAL_LENGTH);
    let previous: Sought | undefined;
    let words = 0;
    let run = 0;
    let best = 0;
    let previousAt = -1;
    for (let at = skipOthers(stream, start, end, filter); at < end; at = skipOthers(stream, at + 1, end, filter)) {
      const entry = stream[at] as number;
      const sought = this.#sought.get(entry >> FLAG_BITS);
      if (!sought) continue;
      if ((entry & IS_COMPOUND) === 0) {
        const wordBefore = (stream[at - 1] as number) & IS_COMPOUND ? at - 2 : at - 1;
        if (!previous || previousAt !== wordBefore || !sought.follows.has(previous)) words = run = 0;
        if (++words <= MAX_PHRASE) run += sought.rarity;
        if (words >= MIN_PHRASE && run > best) best = run;
        if (previous?.bit && sought.bit && previous !== sought && at - previousAt <= PAIR_REACH)
          pairs.add(previous.bit | sought.bit);
        previous = sought;
        previousAt = at;
      }
      const factor = entry & IN_NAME ? PASSAGES.name : entry & IN_COMMENT ? inCode * PASSAGES.comment : inCode;
      for (const { concept, share } of sought.uses) {
        if (counts[concept] === 0) held.push(concept);
        (counts[concept] as number) += share * factor;
      }
    }
    return best;
  }

  #settle(place: number, phrase: number, held: number[], { inPath, ofPath }: PathWords): ScoredPassage {
    let score = 0;
    let covered = ofPath;
    for (const index of held) {
      const { weight, rarity, isSubject } = this.#concepts[index] as WeighedConcept;
      score += weight * rarity * saturate(this.#counts[index] as number, PASSAGES.k1);
      if (isSubject && !inPath[index]) covered += rarity;
      this.#counts[index] = 0;
    }
    return { place, score, phrase, coverage: this.#subject > 0 ? covered / this.#subject : 0 };
  }

  #seek(term: string): Sought {
    const hash = hashOf(term);
    const sought = this.#sought.get(hash) ?? { uses: [], rarity: 0, follows: new Set<Sought>() };
    this.#sought.set(hash, sought);
    this.#filter[hash & (FILTER_SIZE - 1)] = 1;
    return sought;
  }
}

/** The next place that may hold a sought term. Nearly all the time goes here, and a function this small is compiled early. */
function skipOthers(stream: TermStream, from: number, end: number, filter: Uint8Array): number {
  let at = from;
  while (at < end && filter[((stream[at] as number) >> FLAG_BITS) & (FILTER_SIZE - 1)] === 0) at++;
  return at;
}
