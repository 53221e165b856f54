/** What each language needs to write its commands: folders, arguments, and the batching of tests. */
import { shellWord } from "../../../../workspace/shell-word.ts";
import { foldersAround } from "../../../base/folders.ts";
import type { Command, ProjectFiles, Test, TestCase } from "./testing.ts";

/** The folders around a file that hold a file whose name matches, innermost first. */
export const foldersWith = (files: ProjectFiles, path: string, name: RegExp): string[] =>
  foldersAround(path).filter((folder) => files.namesIn(folder).some((held) => name.test(held)));

/** A path as an argument to a program that runs in `cwd`. It is never read as an option. */
export function argumentFor(cwd: string, path: string): string {
  const relative = cwd === "." ? path : path.slice(cwd.length + 1);
  return /^[-@]/.test(relative) ? `./${relative}` : relative;
}

export const distinct = <Item>(items: Item[]): Item[] => [...new Set(items)];

/** Tests that one command can run together. */
export interface Batch<Place> {
  place: Place;
  tests: Test[];
  files: string[];
  /** Empty if any of the tests is a whole file. */
  cases: TestCase[];
}

/** One command for each distinct place. `wordsFor` gives its arguments, which are quoted here. */
export function commandsBy<Place extends { cwd: string }>(
  tests: Test[],
  placeOf: (test: Test) => Place | undefined,
  wordsFor: (batch: Batch<Place>) => string[],
): Command[] {
  const batches = new Map<string, { place: Place; tests: Test[] }>();
  for (const test of tests) {
    const place = placeOf(test);
    if (!place) continue;
    const batch = batches.get(JSON.stringify(place)) ?? { place, tests: [] };
    batch.tests.push(test);
    batches.set(JSON.stringify(place), batch);
  }
  return [...batches.values()].map(({ place, tests }) => {
    const files = distinct(tests.map(({ file }) => file));
    const named = tests.flatMap(({ testCase }) => testCase ?? []);
    const words = wordsFor({ place, tests, files, cases: named.length === tests.length ? named : [] });
    return { cwd: place.cwd, command: words.map(quoted).join(" "), files };
  });
}

/** Leaves an option's name outside the quotes: `-Dtest='A#b'`. */
function quoted(word: string): string {
  const option = /^--?[\w.-]+=/.exec(word)?.[0] ?? "";
  return option + shellWord(word.slice(option.length));
}

/** Whether a path lies in or below a folder. */
export const isBelow = (folder: string, path: string): boolean => folder === "." || path.startsWith(`${folder}/`);
