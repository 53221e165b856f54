/** Ties a fact to code, and finds that code again after it has changed, moved or been renamed. */
import { posix } from "node:path";
import { pathInside } from "../../../workspace/paths.ts";
import { digest } from "../../base/digest.ts";
import { Refusal } from "../../base/refusal.ts";
import { languageOf } from "../../languages/registry.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { symbolsMeant } from "../graph/find-symbol.ts";
import { tokensOf } from "../review/tokens.ts";
import type { Anchor } from "./fact.ts";

/** A symbol, or a file whether it is indexed or not. */
export type Code = Pick<CodeSymbol, "id" | "name" | "kind" | "file" | "start" | "end" | "signature">;

export interface Whereabouts {
  /** Nothing when it is gone. */
  code?: Code;
  isChanged: boolean;
}

const TOKEN = /[\p{L}\p{M}\p{N}_$]+|\S/gu;

/** Code is taken as a formatter cannot change it. Of any other text only the spacing is left out. */
function shapeOf(file: string, text: string, ownName?: string): string {
  const language = languageOf(file);
  const isCode = language && (language.tier !== "data" || language.indentationMatters);
  const tokens = isCode ? tokensOf(text, language.indentationMatters) : (text.match(TOKEN) ?? []);
  return digest(tokens.map((token) => (token === ownName ? "\0" : token)).join(" "));
}

const fileAt = (path: string): Code => {
  return { id: path, name: posix.basename(path), kind: "file", file: path, start: 0, end: Infinity, signature: "" };
};

/** The symbols of each kind by the digest of their signatures, for the last state of a project that needed them. */
let headers: { state: string; byKind: Map<string, Map<string, string[]>> } | undefined;

/** For one call: it remembers the files that it has read. */
export class CodeFinder {
  readonly #project: Project;
  readonly #texts = new Map<string, string>();
  readonly #found = new Map<string, Whereabouts>();

  constructor(project: Project) {
    this.#project = project;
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

  anchorOf(code: Code): Anchor {
    const { id, name, kind } = code;
    const anchor = {
      id,
      name,
      kind,
      code: this.digestOf(code),
      header: this.#headerOf(code),
      lookalikes: [],
      laterIds: [],
    };
    const { namesakes, twins } = this.#candidates(anchor);
    return {
      ...anchor,
      lookalikes: [...new Set([...namesakes, ...twins].map((other) => other.id))].filter((other) => other !== id),
    };
  }

  digestOf({ file, start, end, name, kind }: Code): string {
    if (!this.#texts.has(file)) this.#texts.set(file, this.#read(file));
    const text = this.#texts.get(file) as string;
    return kind === "file" ? shapeOf(file, text) : shapeOf(file, text.slice(start, end), name);
  }

  locate(anchor: Anchor): Whereabouts {
    const key = JSON.stringify(anchor);
    const known = this.#found.get(key) ?? this.#search(anchor);
    this.#found.set(key, known);
    return known;
  }

  #search(anchor: Anchor): Whereabouts {
    const inPlace = [anchor.id, ...anchor.laterIds].flatMap((id) => this.#at(id, anchor.kind) ?? []);
    const same = inPlace.find((code) => this.digestOf(code) === anchor.code);
    if (same ?? inPlace[0]) return { code: same ?? inPlace[0], isChanged: !same };
    // With two equally good successors, following either would be a guess.
    const only = (found: Code[]) => (found.length === 1 ? found[0] : undefined);
    const { namesakes, twins } = this.#candidates(anchor);
    const moved = only(namesakes.filter((code) => this.digestOf(code) === anchor.code)) ?? only(twins);
    if (moved) return { code: moved, isChanged: false };
    // Code that gains an overload gets another id, and its signature tells the two apart.
    const sameHeader = namesakes.filter((code) => this.#headerOf(code) === anchor.header);
    return { code: only(namesakes) ?? only(sameHeader), isChanged: true };
  }

  #at(id: string, kind: string): Code | undefined {
    if (kind !== "file") return this.#project.symbol(id);
    return this.#project.files.has(id) || this.#project.allPaths.includes(id) ? fileAt(id) : undefined;
  }

  /** Code of the same kind that has the anchor's name, and code that is the same but for its name. */
  #candidates({ name, kind, code, header, lookalikes }: Anchor): { namesakes: Code[]; twins: Code[] } {
    const project = this.#project;
    const isFile = kind === "file";
    const named = isFile
      ? project.allPaths.filter((path) => posix.basename(path) === name).map(fileAt)
      : project.symbolsNamed(name).filter((symbol) => symbol.kind === kind);
    const alike = isFile
      ? [...project.files.values()].filter(({ bytes }) => `${bytes}` === header).map(({ path }) => fileAt(path))
      : (this.#headersOf(kind).get(header) ?? []).flatMap((id) => project.symbol(id) ?? []);
    const known = new Set(lookalikes);
    return {
      namesakes: named.filter(({ id }) => !known.has(id)),
      twins: alike.filter((other) => !known.has(other.id) && this.digestOf(other) === code),
    };
  }

  /** What finds a twin without reading files. For a file, that is its size. */
  #headerOf({ kind, file, signature, name }: Code): string {
    return kind === "file" ? `${this.#project.files.get(file)?.bytes}` : shapeOf(file, signature, name);
  }

  #headersOf(kind: string): Map<string, string[]> {
    const project = this.#project;
    const state = `${project.root} ${project.generation}`;
    if (headers?.state !== state) headers = { state, byKind: new Map() };
    let byHeader = headers.byKind.get(kind);
    if (!byHeader) {
      const symbols = project.files
        .keys()
        .flatMap((path) => project.symbolsIn(path).filter((symbol) => symbol.kind === kind));
      const groups = Map.groupBy(symbols, (symbol) => this.#headerOf(symbol));
      byHeader = new Map(groups.entries().map(([header, group]) => [header, group.map(({ id }) => id)]));
      headers.byKind.set(kind, byHeader);
    }
    return byHeader;
  }

  #read(file: string): string {
    try {
      return this.#project.read(file);
    } catch (error) {
      if (error instanceof Refusal) return "";
      throw error;
    }
  }
}
