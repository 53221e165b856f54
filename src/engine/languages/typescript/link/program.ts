import type { CodeSymbol } from "../../../model/graph.ts";
import type { LinkProject } from "../../language.ts";
import type { Facts, Ref, Term, TermOf } from "../facts.ts";
import { Specifiers } from "../modules/specifiers.ts";
import { BUILTINS_PATH, builtinFacts } from "./builtins.ts";
import type { Call } from "./calls.ts";
import type { Lazy } from "./lazy.ts";
import { SymbolIndex } from "./symbol-index.ts";
import type { Type } from "./types.ts";

export type Sources = Pick<LinkProject<Facts>, "paths" | "facts" | "symbols">;

/** A project's files as one linker sees them. Each is loaded on first need. */
export class Program {
  readonly project: Sources;
  readonly specifiers: Specifiers;
  readonly symbols: SymbolIndex;
  readonly builtins: Unit;
  /** The declarations of each global name that was asked for. */
  readonly globals = new Map<string, Node[]>();
  readonly #units = new Map<string, Unit | undefined>();

  constructor(lookups: LinkProject<Facts>, project: Sources = lookups) {
    this.project = project;
    this.specifiers = new Specifiers(lookups);
    this.symbols = new SymbolIndex(project);
    this.builtins = new Unit(this, BUILTINS_PATH, builtinFacts());
  }

  unit(path: string): Unit | undefined {
    if (!this.#units.has(path)) {
      const facts = this.project.facts(path);
      this.#units.set(path, facts && new Unit(this, path, facts));
    }
    return this.#units.get(path);
  }
}

/** One file. */
export class Unit {
  readonly program: Program;
  readonly path: string;
  readonly facts: Facts;
  /** What `export *` brings in, once it has been gathered. */
  reexports?: Reexports;
  readonly #nodes: (Node | undefined)[];
  #symbols: Map<Ref, CodeSymbol | undefined> | undefined;

  constructor(program: Program, path: string, facts: Facts) {
    this.program = program;
    this.path = path;
    this.facts = facts;
    this.#nodes = new Array(facts.terms.length);
  }

  get isBuiltin(): boolean {
    return this === this.program.builtins;
  }

  at(ref: Ref): Node {
    this.#nodes[ref] ??= new Node(this, ref, this.facts.terms[ref] as Term);
    return this.#nodes[ref];
  }

  /** The source file that a specifier in this one stands for. The empty specifier is this file. */
  imported(specifier: string): Unit | undefined {
    if (specifier === "") return this;
    const { path } = this.program.specifiers.resolve(specifier, this.path);
    return path === undefined ? undefined : this.program.unit(path);
  }

  symbolAt(ref: Ref): CodeSymbol | undefined {
    if (this.isBuiltin) return undefined;
    if (!this.#symbols) {
      const symbols = this.program.project.symbols(this.path);
      this.#symbols = new Map(this.facts.declarations.map((declaration, index) => [declaration, symbols[index]]));
    }
    return this.#symbols.get(ref);
  }
}

export interface Reexports {
  byName: Map<string, Node[]>;
  /** False when a module among them is external or only partly known. */
  isComplete: boolean;
}

/** A term in its file, with what has been worked out about it. There is one per term, so they compare by identity. */
export class Node<Of extends Term = Term> {
  readonly unit: Unit;
  readonly ref: Ref;
  readonly term: Of;
  type: Lazy<Type> | undefined;
  meaning: Lazy<Meaning> | undefined;
  call: Lazy<Call | undefined> | undefined;
  /** For a shape or a namespace. */
  members: Map<string, Node[]> | undefined;

  constructor(unit: Unit, ref: Ref, term: Of) {
    this.unit = unit;
    this.ref = ref;
    this.term = term;
  }

  get symbol(): CodeSymbol | undefined {
    return this.unit.symbolAt(this.ref);
  }

  /** Another term of the same file. */
  at(ref: Ref): Node {
    return this.unit.at(ref);
  }

  all(refs: readonly Ref[]): Node[] {
    return refs.map((ref) => this.unit.at(ref));
  }

  is<Kind extends Term[0]>(kind: Kind): this is NodeOf<Kind> {
    return this.term[0] === kind;
  }
}

export type NodeOf<Kind extends Term[0]> = Node<TermOf<Kind>>;

/** What a name stands for. */
export interface Meaning {
  declarations: readonly Node[];
  /**
   * `one of`: the receiver is one of several types. `open`: it may be any type that has such a member. `guessed`: the
   * way leads through a module or a global that nothing in the project ties to this file.
   */
  doubt?: "one of" | "open" | "guessed";
}
