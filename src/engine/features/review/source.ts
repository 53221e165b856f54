/** One version of a file, with what a review needs of its parser's record. It keeps no tokens, so thousands fit in memory. */
import { conflictLine } from "../../base/conflicts.ts";
import { type FileLine, LineMap } from "../../base/line-map.ts";
import { spanAt } from "../../base/spans.ts";
import { type ReadSyntax, readSyntax } from "../../index/parse/parse-one.ts";
import { fileNode } from "../../index/project-files.ts";
import type { Descriptor } from "../../languages/api/descriptor.ts";
import type { Checks } from "../../languages/api/uses.ts";
import { languageOf } from "../../languages/registry.ts";
import type { Problem } from "../../model/graph.ts";
import type { CallSyntax, ImportSyntax } from "../../model/syntax.ts";
import { canonicalTokens, unbalancedBracket } from "../../syntax/tokens.ts";
import { type Declaration, declarationsIn } from "./declarations.ts";
import { checksOf } from "./uses.ts";

/** How many tokens before and after a use may name the error that is expected of it. */
const NEARBY_TOKENS = 40;

export interface WrittenCall extends CallSyntax {
  /** The same for the same name and arguments, however they are laid out. */
  code: string;
}

export class Source {
  readonly path: string;
  readonly text: string;
  /** Nothing for a file that no parser reads. */
  readonly language?: Descriptor;
  readonly checks: Checks;
  /** It has a language, and its parser refused it. */
  readonly isUnread: boolean;
  /** The file's own node and its symbols, by id. None for a file that holds no code. */
  readonly declarations = new Map<string, Declaration>();
  readonly calls: WrittenCall[] = [];
  readonly imports: ImportSyntax[] = [];
  /** The imports that bring in names without listing them. */
  readonly wildcards: string[] = [];
  readonly importedNames = new Set<string>();
  /** The offsets of the names that stand before a `=`. */
  readonly assigned = new Set<number>();
  /** The first thing that its parser could not read. It is `certain` if the language would reject it too. */
  readonly fault?: Problem & { certain: boolean; count: number };
  readonly #lines: LineMap;
  readonly #isBalanced: boolean = true;
  /** Where the code says that it expects a failure. */
  readonly #excused: { first: number; last: number }[] = [];

  /** `earlier` tells whether brackets that do not pair are this version's doing. */
  static async of(path: string, text: string, earlier?: Source): Promise<Source> {
    return new Source(path, text, await checksOf(path, text), await readSyntax(path, text), earlier);
  }

  private constructor(path: string, text: string, checks: Checks, read?: ReadSyntax, earlier?: Source) {
    this.path = path;
    this.text = text;
    this.checks = checks;
    this.language = languageOf(path, text);
    this.isUnread = this.language !== undefined && !read;
    this.#lines = new LineMap(text);
    if (!read) return;
    const lone = unbalancedBracket(text, read.tokens);
    const mayBeLone = this.language?.tier !== "resolved" || checks.hasLoneBrackets || (earlier && !earlier.#isBalanced);
    this.#isBalanced = !lone;
    this.fault = this.#faultIn(read, mayBeLone ? undefined : lone?.start);
    if (this.language?.tier === "data" && !this.language.isSchema) return;

    for (const each of declarationsIn(fileNode({ path }), text, read)) this.declarations.set(each.symbol.id, each);
    for (const call of read.calls) {
      this.calls.push({
        ...call,
        code: canonicalTokens(text, read.tokens, { start: call.at, end: call.end }).join("\0"),
      });
    }
    this.imports = read.imports;
    for (const { from, names } of read.imports) {
      if (names.every(({ local }) => local === "*")) this.wildcards.push(from);
      for (const { local } of names) this.importedNames.add(local);
    }
    this.#readExcuses(read);
  }

  get isLenient(): boolean {
    return this.checks.lenientFiles?.test(this.path) === true;
  }

  placeOf(at: number): FileLine {
    return { file: this.path, line: this.#lines.lineAt(at) };
  }

  expectsFailure(at: number): boolean {
    return this.#excused.some(({ first, last }) => first <= at && at < last);
  }

  #readExcuses({ tokens, comments }: ReadSyntax): void {
    const { text } = this;
    const { silencingComment, expectedErrors, isDynamic } = this.checks;
    for (const { start, end } of comments) {
      if (!silencingComment?.test(text.slice(start, end))) continue;
      const line = this.#lines.lineAt(end);
      this.#excused.push({ first: this.#lines.startOf(line) ?? 0, last: this.#lines.startOf(line + 2) ?? text.length });
    }
    for (const [at, { kind, start, end }] of isDynamic ? tokens.entries() : []) {
      if (kind !== "name") continue;
      const next = tokens[at + 1]?.start ?? end;
      if (text[next] === "=" && !"=>~".includes(text[next + 1] ?? "")) this.assigned.add(start);
      if (!expectedErrors?.test(text.slice(start, end))) continue;
      const first = tokens[at - NEARBY_TOKENS]?.start ?? 0;
      this.#excused.push({ first, last: tokens[at + NEARBY_TOKENS]?.start ?? text.length });
    }
  }

  #faultIn(read: ReadSyntax, loneBracket: number | undefined): Source["fault"] {
    const [error] = read.syntaxErrors;
    const count = read.syntaxErrors.length;
    const line = conflictLine(this.text);
    const marker = this.#lines.startOf(line) ?? -1;
    const isQuoted = spanAt(read.strings, marker) ?? spanAt(read.comments, marker);
    if (line > 0 && (count > 0 || this.language?.tier !== "data") && !isQuoted)
      return { line, message: "the markers of a merge conflict remain", certain: true, count };
    if (!error || read.errorsAreExact) return error && { ...error, certain: true, count };
    if (loneBracket === undefined) return { ...error, certain: false, count };
    const message = `the brackets do not pair at \`${this.text[loneBracket]}\``;
    return { line: this.#lines.lineAt(loneBracket), message, certain: true, count };
  }
}
