/**
 * A term is what linking needs of one declaration, type or expression. `oven.warm()` is a `call`, whose callee is the
 * `member` "warm", whose receiver is the `binding` "oven".
 */

/** An index into a file's terms. */
export type Ref = number;

/** The first three terms of every file. `UNKNOWN` also fills a field that the source leaves empty. */
export const UNKNOWN: Ref = 0;
/** Something built in or from another package. */
export const EXTERNAL: Ref = 1;
/** `null`, `undefined`, `void` and `never`. */
export const NOTHING: Ref = 2;

/** Stands for declarations. Scopes are resolved during extraction, so a use of a variable is a ref to its binding. */
type Name =
  | { kind: "binding"; name: string; declarations: Ref[] }
  /** A name that the file does not declare. */
  | { kind: "global"; name: string }
  /** A name in a template that the framework looks up at run time, such as a component that is never imported. */
  | { kind: "registered"; name: string }
  | { kind: "module"; specifier: string }
  /** What `require` gives for a module. */
  | { kind: "required"; module: Ref }
  /** An export of a module or namespace, in every meaning: value, type and namespace. */
  | { kind: "qualified"; name: string; container: Ref }
  | { kind: "member"; name: string; receiver: Ref }
  /** An import or export under `name`. */
  | { kind: "forward"; name: string; target: Ref }
  /** A shorthand property, a destructured variable or a CommonJS export: calls see through it, a rename does not. */
  | { kind: "copy"; name: string; target: Ref };

interface InstanceSide {
  name: string;
  typeParameters: Ref[];
  /** The type parameter that `this` stands for. */
  self: Ref;
  bases: Ref[];
  shape: Ref;
}

type Declaration =
  | { kind: "value"; name: string; type: Ref; isOptional?: boolean }
  | ({ kind: "interface" } & InstanceSide)
  | ({ kind: "class"; statics: Ref; superclass: Ref; implemented: Ref[] } & InstanceSide)
  | { kind: "alias"; name: string; typeParameters: Ref[]; type: Ref }
  | { kind: "namespace"; name: string; members: Ref[] }
  /** The names of functions that are put in the field or variable `place`, which is called `name`. */
  | { kind: "stored"; name: string; place: Ref; values: Ref[] }
  | { kind: "typeParameter"; name: string; constraint: Ref; fallback: Ref };

type Structure =
  | { kind: "unknown" | "external" | "nothing" }
  | { kind: "primitive"; name: string; literal: string | undefined }
  /** A type by its name, as in `Map<K, V>`. */
  | { kind: "reference"; name: Ref; typeArguments: Ref[] }
  /** The instances of a class that is named by an expression. */
  | { kind: "instance"; maker: Ref; typeArguments: Ref[] }
  /** Anything between braces that has members. `name` is that of the symbol around it. */
  | { kind: "shape"; name: string; members: Ref[]; spreads: Ref[]; calls: Ref[]; constructs: Ref[]; index: Ref | null }
  | { kind: "function"; signatures: Ref[] }
  | {
      kind: "signature";
      typeParameters: Ref[];
      required: Ref[];
      optional: Ref[];
      rest: Ref | null;
      returns: Ref;
      /** The declared type of `this`. */
      receiver: Ref;
    }
  /** A type guard's result. The position is a parameter's index, or `this`. */
  | { kind: "predicate"; position: string; type: Ref }
  | { kind: "union" | "intersection" | "tuple"; parts: Ref[] }
  | { kind: "array" | "keyof"; operand: Ref }
  | { kind: "indexed"; object: Ref; key: Ref }
  /** `{ [key in ... as renamed]: template }` */
  | { kind: "mapped"; key: Ref; template: Ref; renamed: Ref | null }
  /** `checked extends pattern ? whenTrue : whenFalse`, with the parameters that the pattern declares by `infer`. */
  | { kind: "conditional"; checked: Ref; pattern: Ref; inferred: Ref[]; whenTrue: Ref; whenFalse: Ref };

type Computation =
  /** `expected` is the type that the context asks of the result. */
  | { kind: "call" | "new"; callee: Ref; values: Ref[]; typeArguments: Ref[]; expected: Ref }
  /** `contextual` marks an argument that holds a callback whose parameters are typed by the call itself. */
  | { kind: "awaited" | "element" | "spread" | "contextual" | "returnOf"; operand: Ref }
  /** What a call expects at a position, and what a function type passes at one. */
  | { kind: "argumentOf" | "parameterOf"; owner: Ref; position: string }
  /** The first of these whose type is known. */
  | { kind: "first"; choices: Ref[] }
  | { kind: "narrowed"; subject: Ref; test: Test; operand: Ref; detail: string; holds: boolean };

/**
 * `x instanceof operand`, `operand(x)` with `x` at position `detail`, or `x[detail] === operand`. After `a || b`,
 * `operand` is the union of what each says of `x`.
 */
export type Test = "instanceof" | "guard" | "equals" | "either";

export type Term = Name | Declaration | Structure | Computation;
export type Kind = Term["kind"];

export type TermOf<Wanted extends Kind, Each = Term> = Each extends Term
  ? Wanted extends Each["kind"]
    ? Each
    : never
  : never;

/** A term whose members are looked up by name. */
export type Table = TermOf<"shape" | "namespace">;

export const isTable = (term: Term): term is Table => term.kind === "shape" || term.kind === "namespace";

export const newShape = (name: string, members: Ref[] = []): TermOf<"shape"> => ({
  kind: "shape",
  name,
  members,
  spreads: [],
  calls: [],
  constructs: [],
  index: null,
});

/** A term that can be a member of a table. */
export type Named = TermOf<"binding" | "value" | "copy" | "forward" | "stored">;
