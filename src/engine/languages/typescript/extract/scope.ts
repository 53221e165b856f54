import type { BindingIdentifier, Node } from "oxc-parser";
import { type Ref, UNKNOWN } from "../terms.ts";
import { declaredBy, meaningsOf, nestedStatements, TYPE, VALUE } from "./hoisting.ts";
import type { Writer } from "./writer.ts";

export interface Binding {
  ref: Ref;
  meanings: number;
  declarations: Ref[];
  /** For a variable declared with no type and no value: what is assigned to it. */
  assignments?: Ref[];
  /** For a function whose implementation has not been met yet. */
  overloads?: { declaration: Ref; signatures: Ref[] };
  /** The members added by `name.member = x` and by `name.prototype.member = x`. */
  statics?: Ref[];
  prototype?: { name: string; members: Ref[]; bases: Ref[]; self: Ref };
}

export class Scope {
  readonly #file: Writer;
  readonly #parent: Scope | undefined;
  /** Most scopes declare nothing, so each table is made on first need. */
  bindings: Map<string, Binding> | undefined;
  #typeParameters: Map<string, Ref> | undefined;
  #parameters: { name: string; type: Ref }[] | undefined;
  readonly #undeclared: ((name: string) => Ref) | undefined;

  /** `undeclared` gives the meaning of a variable that no scope declares, which is otherwise a global. */
  constructor(file: Writer, parent?: Scope, undeclared?: (name: string) => Ref) {
    this.#undeclared = undeclared;
    this.#file = file;
    this.#parent = parent;
  }

  child(): Scope {
    return new Scope(this.#file, this);
  }

  declare(name: string, meanings: number): Binding {
    this.bindings ??= new Map();
    let binding = this.bindings.get(name);
    if (!binding) {
      const declarations: Ref[] = [];
      binding = { ref: this.#file.add({ kind: "binding", name, declarations }), meanings, declarations };
      this.bindings.set(name, binding);
    }
    binding.meanings |= meanings;
    return binding;
  }

  /** Whether the variable is declared outside every function and block, or nowhere. */
  isTopLevel(name: string): boolean {
    return !this.#parent || (!this.#own(name, VALUE) && this.#parent.isTopLevel(name));
  }

  /** A type parameter merges with nothing, so it needs no binding term. */
  declareTypeParameter(id: BindingIdentifier, constraint: Ref = UNKNOWN): Ref {
    const ref = this.#file.add({ kind: "typeParameter", name: id.name, constraint, fallback: UNKNOWN });
    this.#typeParameters ??= new Map();
    this.#typeParameters.set(id.name, ref);
    this.#file.occurs(id, ref);
    return ref;
  }

  /** A parameter of a signature without a body matters only to a rare `typeof parameter`, so its terms can wait. */
  declareLazily(name: string, type: Ref): void {
    this.#parameters ??= [];
    this.#parameters.push({ name, type });
  }

  #own(name: string, meaning: number): Binding | undefined {
    if (this.#parameters && meaning & VALUE) {
      for (const { name, type } of this.#parameters) {
        this.declare(name, VALUE).declarations.push(this.#file.add({ kind: "value", name, type }));
      }
      this.#parameters = undefined;
    }
    const binding = this.bindings?.get(name);
    return binding && binding.meanings & meaning ? binding : undefined;
  }

  find(name: string, meaning: number): Binding | undefined {
    return this.#own(name, meaning) ?? this.#parent?.find(name, meaning);
  }

  resolve(name: string, meaning: number): Ref {
    if (this.#undeclared && meaning === VALUE) return this.find(name, VALUE)?.ref ?? this.#undeclared(name);
    // In JavaScript any variable that holds a class or a module can be named in a type.
    const asked = this.#file.isJavaScript ? meaning | VALUE : meaning;
    const own = (meaning === TYPE ? this.#typeParameters?.get(name) : undefined) ?? this.#own(name, asked)?.ref;
    return own ?? this.#parent?.resolve(name, meaning) ?? this.#file.share({ kind: "global", name });
  }

  /** Gives a declaration to the binding that hoisting made for it. */
  define(id: BindingIdentifier, meanings: number, declaration: Ref): Binding {
    const binding = this.find(id.name, meanings) ?? this.declare(id.name, meanings);
    binding.declarations.push(declaration);
    this.#file.occurs(id, binding.ref);
    return binding;
  }

  /** Declares the names of a block before it is read, since a use may come first. */
  hoist(statements: readonly Node[]): void {
    for (const statement of statements) {
      if (statement.type === "VariableDeclaration" && statement.kind === "var") continue;
      const meanings = meaningsOf(statement);
      if (meanings !== 0) for (const name of declaredBy(statement)) this.declare(name, meanings);
    }
  }

  /** Declares each `var` of a function or module, however deep in blocks it stands. */
  hoistVariables(statements: readonly (Node | null)[]): void {
    for (const statement of statements) {
      if (statement?.type === "VariableDeclaration" && statement.kind === "var") {
        for (const name of declaredBy(statement)) this.declare(name, VALUE);
      } else if (statement) this.hoistVariables(nestedStatements(statement));
    }
  }
}
