/** The reader's only view of the project. It records each question, so that routes are read again only when an answer changes. */
import { digest } from "../../base/digest.ts";
import type { Files } from "../../frameworks/api/routing.ts";
import type { ModuleFinder } from "../../languages/api/routing/routing.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import type { Bindings } from "./bindings.ts";

/** What the questions of one link group are put to. */
export interface Answerers {
  project: Project;
  bindings: Bindings;
  finder?: ModuleFinder;
}

/** By question, which is a key of `ANSWERS` and its arguments, with NUL between. */
export type Answers = Record<string, string>;

/** Without places, since an edit to a handler's body changes no route. */
const summaryOf = (symbols: readonly CodeSymbol[]) =>
  digest(symbols.map(({ id, kind, exported }) => `${id} ${kind} ${exported}`).join("\n"));

const ANSWERS = {
  has: ({ project }, path) => String(project.files.has(path)),
  content: ({ project }, path) => project.hashOf(path),
  symbol: ({ project }, id) => project.symbol(id)?.id ?? "",
  symbolsIn: ({ project }, path) => summaryOf(project.symbolsIn(path)),
  symbolsNamed: ({ project }, name) => summaryOf(project.symbolsNamed(name)),
  method: ({ bindings }, type, name) => bindings.methodOf(type, name)?.id ?? "",
  callers: ({ bindings }, id) => JSON.stringify(bindings.callersOf(id)),
  bindings: ({ bindings }, path) => digest(bindings.describe(path)),
  module: ({ finder }, specifier, from) => finder?.find(specifier, from) ?? "",
  submodule: ({ finder }, path, name) => finder?.inside?.(path, name) ?? "",
} satisfies Record<string, (to: Answerers, first: string, second: string) => string>;

type Kind = keyof typeof ANSWERS;

function answerTo(question: string, to: Answerers): string {
  const [kind, first = "", second = ""] = question.split("\0");
  return ANSWERS[kind as Kind](to, first, second);
}

/** Whether the files that were read are as they were. It needs neither the graph nor a resolver. */
export const filesHold = (answers: Answers, project: Project): boolean =>
  Object.entries(answers).every(
    ([question, answer]) =>
      !/^(has|content)\0/.test(question) || answerTo(question, { project } as Answerers) === answer,
  );

export const allHold = (answers: Answers, to: Answerers): boolean =>
  Object.entries(answers).every(([question, answer]) => answerTo(question, to) === answer);

export class Inputs implements Files {
  readonly answers: Answers = {};
  readonly #to: Answerers;

  constructor(to: Answerers) {
    this.#to = to;
  }

  has(path: string): boolean {
    return this.#ask("has", path) === "true";
  }

  read(path: string): string {
    this.#ask("content", path);
    return this.#to.project.read(path);
  }

  symbol(id: string): CodeSymbol | undefined {
    this.#ask("symbol", id);
    return this.#to.project.symbol(id);
  }

  symbolsIn(path: string): readonly CodeSymbol[] {
    this.#ask("symbolsIn", path);
    return this.#to.project.symbolsIn(path);
  }

  symbolsNamed(name: string): readonly CodeSymbol[] {
    this.#ask("symbolsNamed", name);
    return this.#to.project.symbolsNamed(name);
  }

  methodOf(type: CodeSymbol | undefined, name: string): CodeSymbol | undefined {
    return type && this.#to.project.symbol(this.#ask("method", type.id, name));
  }

  /** The symbol that the graph binds `name` to, which ends at `end`. */
  symbolAt(...[scope, name, end]: Parameters<Bindings["symbolAt"]>): CodeSymbol | undefined {
    this.#ask("bindings", scope.path);
    return this.#to.bindings.symbolAt(scope, name, end);
  }

  callersOf(id: string): string[] {
    return JSON.parse(this.#ask("callers", id));
  }

  module(specifier: string, from: string): string | undefined {
    return this.#ask("module", specifier, from) || undefined;
  }

  submodule(path: string, name: string): string | undefined {
    return this.#to.finder?.inside && (this.#ask("submodule", path, name) || undefined);
  }

  #ask(kind: Kind, ...args: string[]): string {
    const question = [kind, ...args].join("\0");
    this.answers[question] ??= answerTo(question, this.#to);
    return this.answers[question];
  }
}
