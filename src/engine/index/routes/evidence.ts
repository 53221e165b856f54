/** Finds the files that may declare routes. After a change it opens only the files that changed. */
import { cached } from "../../base/cached.ts";
import type { WebFramework } from "../../frameworks/api/framework.ts";
import { filesWithAny } from "../../index/text/holders.ts";
import { termsOf } from "../../index/text/terms.ts";
import { isTestPath } from "../../languages/test-code.ts";
import type { Project } from "../../model/project.ts";
import type { Gaps } from "./gaps.ts";

/** The files that each search found. */
export type Found = Record<string, string[]>;

/** The files that the text index has for any of these identifiers, and those that it does not know in this version. */
export function filesWith(project: Project, words: readonly string[]): string[] {
  const terms = words.map((word) => termsOf(word).at(-1) as string);
  return [...new Set([...filesWithAny(project.text, terms), ...project.replaced])];
}

export class Evidence {
  readonly found: Found = {};
  readonly #project: Project;
  readonly #before: Found;
  readonly #changed: ReadonlySet<string>;
  readonly #gaps: Gaps;
  readonly #texts = new Map<string, string>();

  /** `changed` holds the files that came, went or changed since `before`. */
  constructor(project: Project, before: Found, changed: ReadonlySet<string>, gaps: Gaps) {
    this.#project = project;
    this.#before = before;
    this.#changed = changed;
    this.#gaps = gaps;
  }

  /** The files that show a framework to be in use. */
  of(framework: WebFramework): string[] {
    const { evidence } = framework.routes;
    if ("path" in evidence) {
      // Tests are not left out here, since a folder named `test` may be part of a URL.
      return this.#search(framework, "path", this.#allFiles, (path) => evidence.path.test(path));
    }
    const word = new RegExp(`\\b(${evidence.words.join("|")})\\b`);
    const candidates = () => filesWith(this.#project, evidence.words);
    return this.#search(framework, "text", candidates, (path) => this.#matches(path, word, evidence.text));
  }

  /** The other files that may add to its routers. */
  declaring(framework: WebFramework): string[] {
    const { declares } = framework.routes;
    return declares ? this.#search(framework, "declares", this.#allFiles, (path) => this.#matches(path, declares)) : [];
  }

  readonly #allFiles = () => [...this.#project.files.keys()];

  #search(
    { name, languages }: WebFramework,
    kind: string,
    candidates: () => string[],
    test: (path: string) => boolean,
  ) {
    const key = `${name} ${kind}`;
    const before = this.#before[key];
    const isOwn = (path: string) => languages.includes(this.#project.files.get(path)?.language ?? "");
    const kept = before?.filter((path) => !this.#changed.has(path)) ?? [];
    const added = (before ? [...this.#changed] : candidates()).filter((path) => isOwn(path) && test(path));
    this.found[key] = [...kept, ...added].sort();
    return this.found[key];
  }

  #matches(path: string, ...patterns: RegExp[]): boolean {
    if (isTestPath(path)) return false;
    const text = cached(this.#texts, path, () => this.#gaps.attempt(path, () => this.#project.read(path)) ?? "");
    return patterns.every((pattern) => pattern.test(text));
  }
}
