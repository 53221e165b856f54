/** An index into a file's terms. */
export type Ref = number;

/** The first three terms of every file. `UNKNOWN` also fills a slot that the source leaves empty. */
export const UNKNOWN: Ref = 0;
/** Something built in or from another package. */
export const EXTERNAL: Ref = 1;
/** `null`, `undefined`, `void` and `never`. */
export const NOTHING: Ref = 2;

/** Stands for declarations. Scopes are resolved during extraction, so a use of a variable is a ref to its binding. */
type Name =
  | [kind: "binding", name: string, declarations: Ref[]]
  | [kind: "global", name: string]
  | [kind: "module", specifier: string]
  | [kind: "required", module: Ref]
  /** An export of a module or namespace, in every meaning: value, type and namespace. */
  | [kind: "qualified", name: string, container: Ref]
  | [kind: "member", name: string, receiver: Ref]
  /** An import or export under `name`. */
  | [kind: "forward", name: string, target: Ref]
  /** A shorthand property, a destructured variable or a CommonJS export: calls see through it, a rename does not. */
  | [kind: "copy", name: string, target: Ref];

type Declaration =
  | [kind: "value", name: string, type: Ref, optional?: true]
  | [kind: "interface", name: string, typeParameters: Ref[], self: Ref, bases: Ref[], shape: Ref]
  | [
      kind: "class",
      name: string,
      typeParameters: Ref[],
      self: Ref,
      bases: Ref[],
      shape: Ref,
      statics: Ref,
      superclass: Ref,
      implemented: Ref[],
    ]
  | [kind: "alias", name: string, typeParameters: Ref[], type: Ref]
  | [kind: "namespace", name: string, members: Ref[]]
  | [kind: "typeParameter", name: string, constraint: Ref, fallback: Ref];

type Structure =
  | [kind: "unknown" | "external" | "nothing"]
  | [kind: "primitive", name: string, literal?: string]
  | [kind: "reference", name: Ref, typeArguments: Ref[]]
  /** The instances of a class that is named by an expression. */
  | [kind: "instance", constructor: Ref, typeArguments: Ref[]]
  | [kind: "shape", members: Ref[], spreads: Ref[], calls: Ref[], constructs: Ref[], index: Ref | null]
  | [kind: "function", signatures: Ref[]]
  | [
      kind: "signature",
      typeParameters: Ref[],
      required: Ref[],
      optional: Ref[],
      rest: Ref | null,
      returns: Ref,
      receiver?: Ref,
    ]
  /** A type guard's result. The position is a parameter's index, or `this`. */
  | [kind: "predicate", position: string, type: Ref]
  | [kind: "union" | "intersection" | "tuple", parts: Ref[]]
  | [kind: "array" | "keyof", operand: Ref]
  | [kind: "indexed", object: Ref, key: Ref]
  | [kind: "mapped", key: Ref, template: Ref, renamed: Ref | null]
  | [kind: "conditional", checked: Ref, pattern: Ref, inferred: Ref[], whenTrue: Ref, whenFalse: Ref];

type Computation =
  | [kind: "call" | "new", callee: Ref, values: Ref[], typeArguments: Ref[], expected: Ref]
  /** `contextual` marks an argument that holds a callback whose parameters are typed by the call itself. */
  | [kind: "awaited" | "element" | "spread" | "contextual" | "returnOf", operand: Ref]
  /** What a call expects at a position, and what a function type passes at one. */
  | [kind: "argumentOf" | "parameterOf", owner: Ref, position: string]
  /** The first of these whose type is known. */
  | [kind: "first", choices: Ref[]]
  | [kind: "narrowed", subject: Ref, test: Test, operand: Ref, detail: string, holds: boolean];

/**
 * `x instanceof operand`, `operand(x)` with `x` at position `detail`, or `x[detail] === operand`. After `a || b`,
 * `operand` is the union of what each says of `x`.
 */
export type Test = "instanceof" | "guard" | "equals" | "either";

/**
 * What linking needs of a declaration, type or expression. Terms are tuples because they are stored as JSON by the
 * hundred thousand. Every number in one is a `Ref`, so that they can be traversed without knowing their kinds.
 */
export type Term = Name | Declaration | Structure | Computation;

export type TermOf<Kind extends Term[0], Each = Term> = Each extends Term
  ? Kind extends Each[0]
    ? Each
    : never
  : never;

export type UseRelation = "calls" | "references" | "inherits" | "overrides";

/** `source` is an index into the file's symbols, or -1 for the file itself. */
export type Use = [name: Ref, source: number, ...lines: number[]];

export interface Import {
  specifier: string;
  line: number;
  /** The exports that it asks for by name. */
  names?: [name: string, line: number][];
}

export interface Facts {
  terms: Term[];
  /** For each of the file's symbols, the term that declares it. */
  declarations: Ref[];
  uses: Record<UseRelation, Use[]>;
  imports: Import[];
  /** A namespace term. */
  exports: Ref;
  /** The specifiers of `export *`. */
  wildcards: string[];
  /** The value of `module.exports =` or `export =`. */
  assigned?: Ref;
  /** A namespace term with what the file adds to the global scope. */
  globals: Ref;
  /** The namespace terms of `declare module "specifier"`. */
  augmentations: Ref[];
  /** True for an ES module that parsed in full, so that a name missing from its exports is an error. */
  listsAllExports: boolean;
}

/** Calls `visit` with each ref that a term holds. */
export function forEachRef(term: Term, visit: (ref: Ref) => void): void {
  for (const item of term) {
    if (typeof item === "number") visit(item);
    else if (Array.isArray(item)) for (const ref of item) visit(ref);
  }
}
