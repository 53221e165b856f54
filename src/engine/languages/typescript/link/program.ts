import type { CodeSymbol } from "../../../model/graph.ts";
import type { Lookups, OpenFile } from "../../api/lookups.ts";
import { type Facts, PROVIDES } from "../facts.ts";
import { Specifiers } from "../modules/specifiers.ts";
import { termReader } from "../packing.ts";
import type { Named, Ref, Table, Term } from "../terms.ts";
import { PARTS } from "./answers.ts";
import { BUILTINS_PATH, builtinFacts } from "./builtins.ts";
import { type Meaning, type MemberEntry, Node } from "./node.ts";
import type { Type, TypeOf } from "./types.ts";

/** How terms are worked out. The rules call each other through every term, so they are handed in and not imported. */
export interface Rules {
  type(node: Node): Type;
  meaning(node: Node): Meaning;
  computed(type: TypeOf<"computed">): Type;
}

/** A project's files as one linker sees them. Each is opened on first need. */
export class Program {
  readonly lookups: Lookups<Facts>;
  readonly rules: Rules;
  readonly specifiers: Specifiers;
  readonly builtins: Unit;
  readonly unit: (path: string) => Unit | undefined;
  /** The files that declare a name inside `declare module`. Every search for a member that fails asks this. */
  readonly augmenters: (name: string) => readonly string[];
  /** The files that put a function in a field or a variable of this name. */
  readonly storers: (name: string) => Unit[];
  /** The files that provide a key of `PROVIDES`. A rename adds those that would. */
  providers = (key: string): readonly string[] => this.lookups.providers(key);

  constructor(lookups: Lookups<Facts>, rules: Rules) {
    this.lookups = lookups;
    this.rules = rules;
    this.specifiers = new Specifiers(lookups);
    this.builtins = new Unit(
      this,
      { path: BUILTINS_PATH, language: "typescript", facts: builtinFacts(), symbols: [] },
      true,
    );
    this.augmenters = lookups.memo((name: string) => this.providers(PROVIDES.augmentation(name)));
    this.storers = lookups.memo((name: string) =>
      this.providers(PROVIDES.stored(name)).flatMap((path) => this.unit(path) ?? []),
    );
    this.unit = lookups.memo((path: string) => {
      const file = lookups.open(path);
      if (file) lookups.ask(path, PARTS.header);
      return file && new Unit(this, file);
    });
  }
}

/** One file. Reading it through `at`, `ownMembers` and `allMembers` records which parts of it the answer rests on. */
export class Unit {
  readonly program: Program;
  readonly path: string;
  readonly facts: Facts;
  readonly isBuiltin: boolean;
  readonly isJavaScript: boolean;
  /** The modules that `export *` reaches in each round, once that has been asked. */
  reexported: ((round: number) => Reexported) | undefined;
  readonly #file: OpenFile<Facts>;
  readonly #termAt: (ref: Ref) => Term;
  readonly #nodes: (Node | undefined)[];
  /** For each term, one more than the index of its symbol. */
  readonly #symbolNumbers: Int32Array;

  constructor(program: Program, file: OpenFile<Facts>, isBuiltin = false) {
    this.program = program;
    this.path = file.path;
    this.facts = file.facts;
    this.isBuiltin = isBuiltin;
    this.isJavaScript = file.facts.isJavaScript;
    this.#file = file;
    const { terms, termCount, strings, declarations } = this.facts;
    this.#termAt = termReader(terms, strings);
    this.#nodes = new Array(termCount);
    this.#symbolNumbers = new Int32Array(termCount);
    if (!isBuiltin) for (const [index, ref] of declarations.entries()) this.#symbolNumbers[ref] = index + 1;
  }

  get symbols(): readonly CodeSymbol[] {
    return this.#file.symbols;
  }

  at(ref: Ref): Node {
    const node = this.#nodes[ref] ?? this.#unpack(ref);
    if (node.symbol) {
      const { lookups } = this.program;
      node.question ??= lookups.question(this.path, PARTS.declaration(node.symbol));
      lookups.trace.add(node.question);
    }
    return node;
  }

  ask(part: string): void {
    if (!this.isBuiltin) this.program.lookups.ask(this.path, part);
  }

  /** A table's members by name. Unlike `at`, this records nothing. */
  index(table: Table): Map<string, MemberEntry> {
    const entries = new Map<string, MemberEntry>();
    for (const ref of table.members) {
      const node = this.#nodes[ref] ?? this.#unpack(ref);
      const { name } = node.term as Named;
      if (!entries.get(name)?.nodes.push(node)) entries.set(name, { nodes: [node], question: undefined });
    }
    return entries;
  }

  /** The source file that a specifier in this one stands for. The empty specifier is this file. */
  imported(specifier: string): Unit | undefined {
    if (specifier === "") return this;
    const { path } = this.program.specifiers.resolve(specifier, this.path);
    return path === undefined ? undefined : this.program.unit(path);
  }

  #unpack(ref: Ref): Node {
    const number = this.#symbolNumbers[ref] as number;
    const node = new Node(this, ref, this.#termAt(ref), number === 0 ? undefined : this.symbols[number - 1]);
    this.#nodes[ref] = node;
    return node;
  }
}

export interface Reexported {
  /** By path, how many steps into the round a module was found. */
  distances: ReadonlyMap<string, number>;
  /** Where the next round goes on. */
  farthest: readonly string[];
  /** Some `export *` of this round leads out of the project. */
  isPartial: boolean;
}
