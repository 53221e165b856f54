/** The members of a type with what their parser saw, wherever in its package they are declared. */
import { posix } from "node:path";
import { cached } from "../../base/cached.ts";
import { syntaxDetailOf } from "../../index/parse/parse-one.ts";
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import { type CodeSymbol, isMember } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { tokensIn } from "../../syntax/tokens.ts";
import type { Declaration } from "./declarations.ts";
import { lastName } from "./uses.ts";

export type Member = Pick<Declaration, "symbol" | "syntax" | "headers">;

/** A member without a body, which each type behind the interface or abstract class must supply. */
export function isRequired({ symbol, syntax, headers }: Member, type: CodeSymbol): boolean {
  const marks = [...(syntax?.modifiers ?? []), ...(syntax?.decorators ?? []).map(({ name }) => lastName(name))];
  if (marks.some((mark) => /^abstract(method)?$/.test(mark))) return true;
  if (type.kind !== "interface" || marks.some((mark) => /^(static|optional|const)$/.test(mark))) return false;
  if (symbol.kind === "method") return headers.length > 0 && headers.every(({ body }) => !body);
  return marks.includes("required");
}

export class Members {
  readonly #project: Project;
  readonly #files = new Map<string, ReturnType<typeof syntaxDetailOf>>();
  readonly #held = new Map<string, Promise<Member[]>>();
  /** By folder: the methods that stand apart from their type, by its name. */
  readonly #apart = new Map<string, Map<string | undefined, CodeSymbol[]>>();
  #folders: Map<string, string[]> | undefined;

  constructor(project: Project) {
    this.#project = project;
  }

  async read(symbol: CodeSymbol) {
    const read = await cached(this.#files, symbol.file, () => syntaxDetailOf(this.#project, symbol.file));
    const at = read?.declared.findIndex(({ id }) => id === symbol.id) ?? -1;
    if (!read || at < 0) return undefined;
    const spells = (word: string) =>
      tokensIn(read.tokens, symbol).some(({ start, end }) => read.text.slice(start, end) === word);
    return { symbol, syntax: read.symbols[at], headers: read.headers[at] ?? [], spells };
  }

  of(type: CodeSymbol): Promise<Member[]> {
    return cached(this.#held, type.id, async () => {
      const inside = this.#project.symbolsIn(type.file).filter((each) => each.parent === type.id && isMember(each));
      const symbols = new Set([...inside, ...(this.#apartIn(posix.dirname(type.file)).get(type.name) ?? [])]);
      return (await Promise.all([...symbols].map((symbol) => this.read(symbol)))).filter((each) => each !== undefined);
    });
  }

  #apartIn(folder: string) {
    const project = this.#project;
    this.#folders ??= Map.groupBy(project.files.keys(), (path) => posix.dirname(path));
    const symbols = () => (this.#folders?.get(folder) ?? []).flatMap((path) => project.symbolsIn(path));
    return cached(this.#apart, folder, () =>
      Map.groupBy(
        symbols().filter((each) => isMember(each) && each.parent === each.file),
        (each) => qualifiedName(each).split(".").at(-2),
      ),
    );
  }
}
