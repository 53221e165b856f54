import { compound, identifiersIn, stem, wordsOf } from "../../index/text/terms.ts";
import type { Concept, Question } from "./question.ts";

/** A file of such a name goes by its folder's. */
const STANDS_FOR_FOLDER = /\/(index|mod|__init__)$/;
const FORMAT = /\.(html|blade|text|json)$/;
const TEST_AFFIX = /^tests?_|[._-]?(tests?|spec)$/i;
/** More files than this are not named by a path's ending, only described. */
const MAX_NAMESAKES = 8;
const IN_SCOPE_FOLDER = 0.9;

const withoutEnding = (path: string): string => path.replace(/(?<=[^/])\.[^./]+$/, "");
const lastPart = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** `src/auth/index.ts` gives `src/auth`. */
export const modulePath = (path: string): string => withoutEnding(path).replace(STANDS_FOR_FOLDER, "");

/** The same for `form_mapping.go` and `FormMappingTest.java`. */
export const subjectOf = (path: string): string => folded(lastPart(modulePath(path)).replace(TEST_AFFIX, ""));

const folded = (name: string): string => stem(identifiersIn(name).flatMap(wordsOf).join(""));

type Concepts = ReadonlyMap<string, Concept>;

/** How fully the question spells out the name of the file, from 0 to 1. `show.html.erb` is named `show`. */
export const fileNameClue = (path: string, concepts: Concepts, question: Question): number =>
  nameClue(lastPart(modulePath(path)).replace(FORMAT, ""), concepts, question);

/** The same for its folder, which tells `slack/transport.py` from `signal/transport.py`. */
export const folderNameClue = (path: string, concepts: Concepts, question: Question): number =>
  nameClue(modulePath(path).split("/").at(-2) ?? "", concepts, question);

function nameClue(name: string, concepts: Concepts, { scopes }: Question): number {
  const words = identifiersIn(name).flatMap(wordsOf);
  // The scope has a clue of its own.
  const inScope = scopes.map(folded);
  const weightOf = (term = "") => (inScope.includes(term) ? 0 : Math.min(1, concepts.get(term)?.weight ?? 0));
  const mean = words.reduce((sum, word) => sum + weightOf(stem(word)), 0) / Math.max(1, words.length);
  return Math.max(weightOf(compound(words)), mean ** 2);
}

/** 1 for the file that a scope such as `fixtures:` names, and nearly as much for the files in a folder of that name. */
export function scopeClue(path: string, { scopes }: Question): number {
  if (scopes.length === 0) return 0;
  const own = foldedPath(path);
  const wanted = scopes.map(foldedPath);
  if (wanted.some((scope) => own.endsWith(scope))) return 1;
  return wanted.some((scope) => own.includes(scope)) ? IN_SCOPE_FOLDER : 0;
}

const foldedPath = (path: string): string => `/${withoutEnding(path).split("/").map(folded).join("/")}/`;

/** Finds files by the end of a path that may come from another machine, or by a dotted module name. */
export class PathFinder {
  readonly #byName = new Map<string, string[]>();

  constructor(paths: Iterable<string>) {
    for (const path of paths) {
      const name = lastPart(modulePath(path));
      const known = this.#byName.get(name);
      if (known) known.push(path);
      else this.#byName.set(name, [path]);
    }
  }

  /** The files whose paths share the longest ending with `path`. All of the shorter path must match, but for a source folder. */
  files(path: string): string[] {
    const given = path.split("/").filter((part) => part !== "." && part !== "");
    const matches = (this.#byName.get(lastPart(modulePath(path))) ?? []).map((file) => {
      const own = file.split("/");
      let shared = 0;
      while (shared < own.length && own.at(-1 - shared) === given.at(-1 - shared)) shared++;
      const isWhole = shared === given.length || shared === own.length || shared > 1;
      return { file, shared: isWhole ? shared : 0 };
    });
    const longest = matches.reduce((most, { shared }) => Math.max(most, shared), 1);
    const files = matches.filter(({ shared }) => shared === longest).map(({ file }) => file);
    return files.length > MAX_NAMESAKES ? [] : files;
  }

  /** The files of the longest module, two parts or more, that a name such as `app.auth.session.refresh` starts with. */
  modules(name: string): string[] {
    const parts = name.split(/::|[./]/);
    for (let length = Math.min(parts.length, MAX_NAMESAKES); length > 1; length--) {
      const ending = `/${parts.slice(0, length).join("/")}`;
      const named = this.#byName.get(parts[length - 1] as string) ?? [];
      const files = named.filter((file) => `/${modulePath(file)}`.endsWith(ending));
      if (files.length > 0) return files.length > MAX_NAMESAKES ? [] : files;
    }
    return [];
  }
}
