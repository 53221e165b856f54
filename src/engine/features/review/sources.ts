/** The files that one comparison reads. Each version of a file is parsed once, and one that did not change serves both. */
import { cached } from "../../base/cached.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import type { Declaration } from "./declarations.ts";
import { Source } from "./source.ts";

export class Sources {
  readonly #byPath = new Map<string, { text: string; source: Promise<Source> }[]>();
  readonly #byHash = new Map<string, Promise<Source>>();

  ofText(path: string, text: string, earlier?: Source): Promise<Source> {
    const versions = cached(this.#byPath, path, () => []);
    const known = versions.find((version) => version.text === text);
    if (known) return known.source;
    const source = Source.of(path, text, earlier);
    versions.push({ text, source });
    return source;
  }

  /** `path` is an indexed file of that version. */
  in(project: Project, path: string): Promise<Source> {
    return cached(this.#byHash, `${project.hashOf(path)} ${path}`, () => this.ofText(path, project.read(path)));
  }

  async declarationOf(project: Project, { id, file }: CodeSymbol): Promise<Declaration | undefined> {
    return (await this.in(project, file)).declarations.get(id);
  }
}
