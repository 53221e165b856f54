/**
 * Before there is an index, a search of the text picks the files to parse. A lead may name a file needlessly, since the
 * parser and the resolver then decide, but it must miss none. Every file of a language without leads is parsed.
 */
import type { CodeSymbol } from "../../model/graph.ts";
import type { Lookups } from "./lookups.ts";

/** A name in a text, with the rest of its line. */
export interface Mention {
  offset: number;
  before: string;
  after: string;
}

/** The files of a `home` that pass `fits`. Either may be left out. */
export interface Lead {
  home?(home: string): boolean;
  fits?(text: string, path: string): boolean;
}

export interface Leads {
  mayDeclare(mention: Mention): boolean;
  /** Matches the names of most declarations. It only guesses how a file would rank, so it may miss some. */
  usualNames: RegExp;
  /** Whether a symbol in this text may be named after the file. */
  mayTakeFileName?(text: string): boolean;
  /** Whether the file at `path` may declare `name` without spelling it. */
  isNamedAfter?(path: string, name: string): boolean;
  /** Whether the text may use `name` in another spelling. Then all of the file is linked. */
  respells?(text: string, name: string): boolean;
  /** What many leads ask of a file, such as its package. It is worked out once. */
  homeOf?(path: string, text: string): string;
  /** The files whose extraction may `provide` this key. Nothing if none can. */
  providing(key: string): Lead | undefined;
  /** Whether it can be called without its name or one that stems from it, as a constructor can. `text` is its file's. */
  isCalledUnnamed(symbol: CodeSymbol, text: string): boolean;
  /** The names that an import or an export may give to what is mentioned. */
  aliasesAt?(mention: Mention, path: string, sources: Sources): string[];
  /** The names that a line may assign the mentioned value to. Nothing where what is mentioned is no value. */
  assignedAt(mention: Mention): string[] | undefined;
  /** Whether a function with this text may return what is mentioned in it, and the linker would follow that. */
  mayReturn?(mention: Mention, body: string): boolean;
}

export interface Sources {
  lookups: Lookups;
  textOf(path: string): string;
}

/** A line of a bundle may be megabytes long. */
const MAX_AROUND = 400;
const IS_WORD = /\w/;

/** A name is sought by its longest plain word, so that `valid?` and `#count` are found. An operator has none. */
const wordOf = (name: string): string =>
  /^\w+$/.test(name) ? name : (name.match(/\w+/g)?.sort((a, b) => b.length - a.length)[0] ?? name);

export function* mentionsIn(text: string, name: string): Generator<Mention> {
  const word = wordOf(name);
  const lead = name.indexOf(word);
  for (let offset = word ? text.indexOf(word) : -1; offset >= 0; offset = text.indexOf(word, offset + word.length)) {
    const isPart = IS_WORD.test(text.charAt(offset - 1)) || IS_WORD.test(text.charAt(offset + word.length));
    if (isPart && IS_WORD.test(word)) continue;
    const isWhole = text.startsWith(name, offset - lead);
    const start = isWhole ? offset - lead : offset;
    const end = start + (isWhole ? name : word).length;
    const before = text.slice(Math.max(0, start - MAX_AROUND), start);
    const after = text.slice(end, end + MAX_AROUND);
    yield { offset, before: before.slice(before.lastIndexOf("\n") + 1), after: after.split(/\r?\n/, 1)[0] as string };
  }
}

export const mentions = (text: string, name: string, fits: (mention: Mention) => boolean = () => true): boolean =>
  text.includes(wordOf(name)) && mentionsIn(text, name).some(fits);

/** Whether an assignment's sign follows on the line, and none precedes. */
export const isBeforeAssignment = ({ before, after }: Mention): boolean =>
  /(?<![=!<>])=(?!=)/.test(after) && !/(?<![=!<>])=(?!=)[^;{]*$/.test(before);

/** The first group of each match. */
export const namesMatching = (text: string, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern), ([, name]) => name as string);
