/** Ties a fact to code, and finds that code again after it has changed, moved or been renamed. */
import { posix } from "node:path";
import { pathInside } from "../../../workspace/paths.ts";
import { cached } from "../../base/cached.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Project } from "../../model/project.ts";
import { symbolsMeant } from "../graph/find-symbol.ts";
import { type Code, Digests } from "./digests.ts";
import { type Anchor, hasFormerDigests } from "./fact.ts";

export type { Code };

export interface Whereabouts {
  /** Nothing when it is gone. */
  code?: Code;
  isChanged: boolean;
}

const fileAt = (path: string): Code => {
  return { id: path, name: posix.basename(path), kind: "file", file: path, start: 0, end: Infinity, signature: "" };
};

/** The symbols of each kind by the digest of their signatures, for the last state of a project that needed them. */
let headers: { state: string; byKind: Map<string, Map<string, string[]>> } | undefined;

/** For one call: it remembers what it has found. */
export class CodeFinder {
  readonly digests: Digests;
  readonly #project: Project;
  readonly #found = new Map<string, Promise<Whereabouts>>();

  constructor(project: Project) {
    this.#project = project;
    this.digests = new Digests(project);
  }

  /** All the code that an entity's text may mean. */
  meant(text: string): Code[] {
    const path = pathInside(this.#project.root, text);
    if (path && this.#project.allPaths.includes(path)) return [fileAt(path)];
    try {
      return symbolsMeant(this.#project, text).map((symbol) => (symbol.kind === "file" ? fileAt(symbol.id) : symbol));
    } catch (error) {
      if (error instanceof Refusal) return [];
      throw error;
    }
  }

  async anchorOf(code: Code): Promise<Anchor> {
    const { id, name, kind } = code;
    const anchor = { id, name, kind, ...(await this.digestsOf(code)), lookalikes: [], laterIds: [] };
    const { namesakes, twins } = await this.#candidates(anchor);
    return {
      ...anchor,
      lookalikes: [...new Set([...namesakes, ...twins].map((other) => other.id))].filter((other) => other !== id),
    };
  }

  async digestsOf(code: Code): Promise<Pick<Anchor, "code" | "header">> {
    return { code: await this.digests.code(code), header: this.digests.header(code) };
  }

  locate(anchor: Anchor): Promise<Whereabouts> {
    return cached(this.#found, JSON.stringify(anchor), () => this.#search(anchor));
  }

  /** Where `locate` finds it. Code that has one place and is still there need not be read. */
  async idOf(anchor: Anchor): Promise<string | undefined> {
    const inPlace = this.#inPlace(anchor);
    return (inPlace.length === 1 ? inPlace[0] : (await this.locate(anchor)).code)?.id;
  }

  async #search(anchor: Anchor): Promise<Whereabouts> {
    const inPlace = this.#inPlace(anchor);
    for (const code of inPlace) if (await this.digests.matches(code, anchor)) return { code, isChanged: false };
    if (inPlace[0]) return { code: inPlace[0], isChanged: true };
    // With two equally good successors, following either would be a guess.
    const only = (found: Code[]) => (found.length === 1 ? found[0] : undefined);
    const { namesakes, twins } = await this.#candidates(anchor);
    const moved = only(await this.digests.matching(namesakes, anchor)) ?? only(twins);
    if (moved) return { code: moved, isChanged: false };
    // Code that gains an overload gets another id, and its signature tells the two apart.
    const sameHeader = namesakes.filter(
      (code) => this.digests.header(code, hasFormerDigests(anchor)) === anchor.header,
    );
    return { code: only(namesakes) ?? only(sameHeader), isChanged: true };
  }

  #inPlace({ id, laterIds, kind }: Anchor): Code[] {
    return [id, ...laterIds].flatMap((one) => this.#at(one, kind) ?? []);
  }

  #at(id: string, kind: string): Code | undefined {
    if (kind !== "file") return this.#project.symbol(id);
    return this.#project.files.has(id) || this.#project.allPaths.includes(id) ? fileAt(id) : undefined;
  }

  /** Code of the same kind that has the anchor's name, and code that is the same but for its name. */
  async #candidates(anchor: Anchor): Promise<{ namesakes: Code[]; twins: Code[] }> {
    const { name, kind, header, lookalikes } = anchor;
    const project = this.#project;
    const isFile = kind === "file";
    const named = isFile
      ? project.allPaths.filter((path) => posix.basename(path) === name).map(fileAt)
      : project.symbolsNamed(name).filter((symbol) => symbol.kind === kind);
    const alike = isFile
      ? [...project.files.values()].filter(({ bytes }) => `${bytes}` === header).map(({ path }) => fileAt(path))
      : (this.#headersOf(kind, hasFormerDigests(anchor)).get(header) ?? []).flatMap((id) => project.symbol(id) ?? []);
    const known = new Set(lookalikes);
    return {
      namesakes: named.filter(({ id }) => !known.has(id)),
      twins: await this.digests.matching(
        alike.filter(({ id }) => !known.has(id)),
        anchor,
      ),
    };
  }

  #headersOf(kind: string, isFormer: boolean): Map<string, string[]> {
    const project = this.#project;
    const state = `${project.root} ${project.generation}`;
    if (headers?.state !== state) headers = { state, byKind: new Map() };
    return cached(headers.byKind, `${kind} ${isFormer}`, () => {
      const symbols = project.files
        .keys()
        .flatMap((path) => project.symbolsIn(path).filter((symbol) => symbol.kind === kind));
      const groups = Map.groupBy(symbols, (symbol) => this.digests.header(symbol, isFormer));
      return new Map(groups.entries().map(([header, group]) => [header, group.map(({ id }) => id)]));
    });
  }
}
