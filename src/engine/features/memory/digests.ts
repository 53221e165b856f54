/** What a fact keeps of its code, so that it can tell later whether code is the same. Layout and the code's own name are left out. */
import { cached } from "../../base/cached.ts";
import { digest } from "../../base/digest.ts";
import { Refusal } from "../../base/refusal.ts";
import { type ReadSyntax, readSyntax } from "../../index/parse/parse-one.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { Lexed } from "../../syntax/prose.ts";
import { canonicalTokens } from "../../syntax/tokens.ts";
import { type Anchor, hasFormerDigests, sketchOf } from "./fact.ts";
import { formerDigest } from "./former-digests.ts";

/** A symbol, or a file whether it is indexed or not. */
export type Code = Pick<CodeSymbol, "id" | "name" | "kind" | "file" | "start" | "end" | "signature">;

const WORD = /[\p{L}\p{M}\p{N}_$]+/gu;
const WORD_OR_SIGN = /[\p{L}\p{M}\p{N}_$]+|\S/gu;

const ownNameOf = ({ kind, name }: Code) => (kind === "file" ? undefined : name);
const digestOfTokens = (tokens: readonly string[], code: Code): string =>
  digest(tokens.map((token) => (token === ownNameOf(code) ? "\0" : token)).join(" "));

/** For one call: it remembers the files that it has read. */
export class Digests {
  readonly #project: Project;
  readonly #texts = new Map<string, string>();
  readonly #lexed = new Map<string, Lexed>();
  readonly #parsed = new Map<string, Promise<ReadSyntax | undefined>>();

  constructor(project: Project) {
    this.#project = project;
  }

  /** Its sketch, a dot, and the digest of its tokens. Of a text that no parser reads, only the spacing is left out. */
  async code(code: Code): Promise<string> {
    const text = this.#textOf(code.file);
    const read = await cached(this.#parsed, code.file, () => readSyntax(code.file, text));
    const tokens = read ? canonicalTokens(text, read.tokens, code) : (this.#sourceOf(code).match(WORD_OR_SIGN) ?? []);
    return `${this.sketch(code)}.${digestOfTokens(tokens, code)}`;
  }

  /** Of the names in its code alone. It needs no parse, so it picks the few candidates that are worth one. */
  sketch(code: Code): string {
    const { file, start, end } = code;
    const lexed = cached(this.#lexed, file, () => new Lexed(this.#textOf(file), this.#project.syntaxOf(file)));
    const names = lexed
      .tokensIn({ start, end: Math.min(end, lexed.text.length) })
      .filter(({ kind }) => kind === "name");
    return digestOfTokens(
      names.map((name) => lexed.textOf(name)),
      code,
    );
  }

  former(code: Code): string {
    return formerDigest(code.file, this.#sourceOf(code), ownNameOf(code));
  }

  /** What finds a twin without reading files. For a file, that is its size. */
  header(code: Code, isFormer = false): string {
    const { kind, file, signature, name } = code;
    if (kind === "file") return `${this.#project.files.get(file)?.bytes}`;
    return isFormer ? formerDigest(file, signature, name) : digestOfTokens(signature.match(WORD) ?? [], code);
  }

  /** Whether `code` is what the anchor was made of. */
  async matches(code: Code, anchor: Anchor): Promise<boolean> {
    if (hasFormerDigests(anchor)) return this.former(code) === anchor.code;
    const tokensPart = (both: string) => both.slice(both.indexOf("."));
    return tokensPart(await this.code(code)) === tokensPart(anchor.code);
  }

  /** Those of many candidates that match. */
  async matching(codes: readonly Code[], anchor: Anchor): Promise<Code[]> {
    const found: Code[] = [];
    for (const code of codes) {
      const mayMatch = hasFormerDigests(anchor) || this.sketch(code) === sketchOf(anchor);
      if (mayMatch && (await this.matches(code, anchor))) found.push(code);
    }
    return found;
  }

  #sourceOf({ file, start, end }: Code): string {
    return this.#textOf(file).slice(start, end);
  }

  #textOf(file: string): string {
    return cached(this.#texts, file, () => {
      try {
        return this.#project.read(file);
      } catch (error) {
        if (error instanceof Refusal) return "";
        throw error;
      }
    });
  }
}
