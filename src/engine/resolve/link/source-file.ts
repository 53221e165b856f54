/**
 * A file's facts as a linker sees them. Each way in records what was asked, and `answers.ts` tells when that answer has
 * changed. An expression needs no record: it is reached through a binding or a header, whose answer covers it.
 */
import { posix } from "node:path";
import type { OpenFile } from "../../languages/api/lookups.ts";
import type { Question, Trace } from "../../languages/api/trace.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import {
  type Binding,
  type Expression,
  expressionFrom,
  type Facts,
  type Import,
  type Recipe,
  type Ref,
  type ScopeFacts,
  type Use,
} from "../facts.ts";
import { addsBases, IMPORTS, isLocal, isShared, SCOPE, SHARED } from "../keys.ts";
import { type Table, TableReader } from "../packed.ts";
import type { Program } from "./program.ts";

export interface Entry {
  scope: Scope;
  binding: Binding;
}

const NO_ENTRIES: Entry[] = [];
/** A scope this small is not worth an index until a name is found in it. */
const FEW_BINDINGS = 8;

export class Scope {
  readonly file: SourceFile;
  /** Something that outlives its own file's linking may refer to it. */
  isKept = false;
  readonly #facts: ScopeFacts;
  readonly #address: number;
  #named: Map<string, Entry[]> | undefined;
  /** The traces that last recorded these questions, which are asked too often to be hashed each time. */
  #headerAskedIn: Trace | undefined;
  #headerQuestion: Question | undefined;
  #bindingsAskedIn: Trace | undefined;

  constructor(file: SourceFile, facts: ScopeFacts) {
    this.file = file;
    this.#facts = facts;
    this.#address = facts.address as number;
  }

  /** Its header. A function's result is apart from it, since that may change with the body. */
  get facts(): Omit<ScopeFacts, "bindings" | "returns"> {
    const { trace } = this.file;
    if (trace && trace !== this.#headerAskedIn) {
      this.#headerAskedIn = trace;
      this.#headerQuestion ??= this.file.question(SCOPE.header(this.#address));
      trace.add(this.#headerQuestion);
    }
    return this.#facts;
  }

  get returns(): Ref | undefined {
    if (this.file.trace) this.file.ask(SCOPE.returns(this.#address));
    return this.#facts.returns;
  }

  get parent(): Scope | undefined {
    const { parent } = this.facts;
    return parent === undefined ? undefined : this.file.scope(parent);
  }

  get symbol(): CodeSymbol | undefined {
    return this.file.symbol(this.facts.symbol);
  }

  /** Any new member relinks the asker, so use `named` where a name is known. */
  get entries(): Entry[] {
    this.#askForBindings();
    return this.#facts.bindings.map((binding) => ({ scope: this, binding }));
  }

  named(name: string): Entry[] {
    if (isLocal(this.#facts)) this.#askForBindings();
    else if (this.file.trace) this.file.ask(SCOPE.named(this.#address, name));
    return this.#lookUp(name);
  }

  /** This and `sharedAs` are for `SourceFile`, which records one question for all scopes with a key. */
  get addsBases(): boolean {
    return addsBases(this.#facts);
  }

  sharedAs(name: string): Entry[] {
    return this.#lookUp(name).filter(({ binding }) => isShared(this.#facts, binding));
  }

  #lookUp(name: string): Entry[] {
    const { bindings } = this.#facts;
    if (bindings.length <= FEW_BINDINGS && !bindings.some((binding) => binding.name === name)) return NO_ENTRIES;
    this.#named ??= Map.groupBy(
      this.#facts.bindings.map((binding) => ({ scope: this, binding })),
      ({ binding }) => binding.name,
    );
    return this.#named.get(name) ?? NO_ENTRIES;
  }

  #askForBindings(): void {
    const { trace } = this.file;
    if (!trace || trace === this.#bindingsAskedIn) return;
    this.#bindingsAskedIn = trace;
    this.file.ask(SCOPE.bindings(this.#address));
  }
}

/** The members whose names begin with `own` record nothing, so they are only for the file being linked. */
export class SourceFile {
  readonly path: string;
  readonly language: string;
  readonly #program: Program;
  readonly #open: OpenFile<Facts>;
  readonly #scopes = new Map<number, Scope>();
  #scopeTable: TableReader<ScopeFacts> | undefined;
  #expressionTable: TableReader<Recipe> | undefined;
  /** A use is read and then evaluated, which reads it again. */
  #lastRef: Ref | undefined;
  #lastExpression: Expression | undefined;
  #shared: Map<string, number[]> | undefined;

  constructor(program: Program, open: OpenFile<Facts>) {
    this.#program = program;
    this.#open = open;
    this.path = open.path;
    this.language = open.language;
  }

  get folder(): string {
    return posix.dirname(this.path);
  }

  /** Where questions about this file go. A file is relinked whenever it changes, so it need not record its own. */
  get trace(): Trace | undefined {
    const { lookups, linking } = this.#program;
    return linking?.file === this && linking.trace === lookups.trace ? undefined : lookups.trace;
  }

  question(key: string): Question {
    return this.#program.lookups.question(this.path, key);
  }

  ask(key: string): void {
    if (this.trace) this.#program.lookups.ask(this.path, key);
  }

  get imports(): Import[] {
    this.ask(IMPORTS);
    return this.#read((facts) => facts.imports).all();
  }

  /** The text of each import that the language's rules resolve. */
  get specifiers(): string[] {
    return this.imports.flatMap(({ value }) => {
      const expression = this.expression(value);
      return expression?.kind === "module" ? [expression.specifier] : [];
    });
  }

  /** `id` is 0, or comes from an expression or a header. */
  scope(id: number): Scope {
    this.#scopeTable ??= this.#read((facts) => facts.scopes);
    let scope = this.#scopes.get(id);
    if (!scope) {
      scope = new Scope(this, this.#scopeTable.at(id) as ScopeFacts);
      this.#scopes.set(id, scope);
    }
    scope.isKept ||= this.trace !== undefined;
    return scope;
  }

  symbol(position: number | undefined): CodeSymbol | undefined {
    return position === undefined || position < 0 ? undefined : this.#open.symbols[position];
  }

  expression(ref: Ref): Expression | undefined {
    if (ref < 0) return undefined;
    this.#expressionTable ??= this.#read((facts) => facts.expressions);
    if (ref !== this.#lastRef) {
      const recipe = this.#expressionTable.at(ref);
      this.#lastRef = ref;
      this.#lastExpression = recipe && expressionFrom(recipe);
    }
    return this.#lastExpression;
  }

  scopesWithKey(key: string): Scope[] {
    return this.#keyed(key, SHARED.scopes(key));
  }

  scopesWithBases(key: string): Scope[] {
    return this.#keyed(key, SHARED.scopesWithBases(key)).filter((scope) => scope.addsBases);
  }

  members(key: string, name: string): Entry[] {
    return this.#keyed(key, SHARED.member(key, name)).flatMap((scope) => scope.sharedAs(name));
  }

  ownScopes(): Scope[] {
    this.#scopeTable ??= this.#read((facts) => facts.scopes);
    return Array.from({ length: this.#scopeTable.length }, (_, id) => this.scope(id));
  }

  ownUses(): Use[] {
    return this.#read((facts) => facts.uses).all();
  }

  /** By the symbols' ids. */
  ownNameStarts(): Map<string, number | undefined> {
    const starts = this.#read((facts) => facts.nameStarts).all();
    return new Map(this.#open.symbols.map(({ id }, position) => [id, starts[position]]));
  }

  /** Lets go of what only this file's own linking needed. */
  releaseLocals(): void {
    for (const [id, scope] of this.#scopes) if (!scope.isKept && isLocal(scope.facts)) this.#scopes.delete(id);
    this.#expressionTable = undefined;
  }

  #keyed(key: string, question: string): Scope[] {
    this.ask(question);
    if (!this.#shared) {
      const groups = this.#read((facts) => facts.shared).all();
      this.#shared = new Map(groups.map((group) => [group.key, group.scopes]));
    }
    return this.#shared.get(key)?.map((id) => this.scope(id)) ?? [];
  }

  #read<Item>(table: (facts: Facts) => Table<Item>): TableReader<Item> {
    const { facts } = this.#open;
    return new TableReader(table(facts), facts.strings);
  }
}
