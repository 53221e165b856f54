/** Asks the text index which files hold some terms. */
import type { Project } from "../../model/project.ts";

type Text = Project["text"];

const keysOf = (text: Text, term: string) => new Set(text.postings(term).flatMap(({ keys }) => keys));

function pathsOf(text: Text, keys: Set<number> | undefined): string[] {
  if (!keys?.size) return [];
  const files = text.files();
  return [...keys].flatMap((key) => files.get(key)?.path ?? []);
}

export const filesWithAny = (text: Text, terms: readonly string[]): string[] =>
  pathsOf(text, new Set(terms.flatMap((term) => [...keysOf(text, term)])));

export function filesWithAll(text: Text, terms: readonly string[]): string[] {
  const holders = terms.map((term) => keysOf(text, term));
  return pathsOf(text, holders[0] && holders.reduce((all, keys) => all.intersection(keys)));
}
