/** The fields of each kind of term, for code that stores, compares or walks terms of any kind. */
import type { Kind, Ref, Term, TermOf } from "./terms.ts";

/** A `ref` may be `null`, and a `text` or a `flag` may be missing. */
export type Sort = "ref" | "refs" | "text" | "flag";

const INSTANCE_SIDE = { name: "text", typeParameters: "refs", self: "ref", bases: "refs", shape: "ref" } as const;
const CALL = { callee: "ref", values: "refs", typeArguments: "refs", expected: "ref" } as const;

const SORTS: { [Each in Kind]: Record<Exclude<keyof TermOf<Each>, "kind">, Sort> } = {
  unknown: {},
  external: {},
  nothing: {},
  binding: { name: "text", declarations: "refs" },
  global: { name: "text" },
  registered: { name: "text" },
  module: { specifier: "text" },
  required: { module: "ref" },
  qualified: { name: "text", container: "ref" },
  member: { name: "text", receiver: "ref" },
  forward: { name: "text", target: "ref" },
  copy: { name: "text", target: "ref" },
  value: { name: "text", type: "ref", isOptional: "flag" },
  interface: INSTANCE_SIDE,
  class: { ...INSTANCE_SIDE, statics: "ref", superclass: "ref", implemented: "refs" },
  alias: { name: "text", typeParameters: "refs", type: "ref" },
  namespace: { name: "text", members: "refs" },
  stored: { name: "text", place: "ref", values: "refs" },
  typeParameter: { name: "text", constraint: "ref", fallback: "ref" },
  primitive: { name: "text", literal: "text" },
  reference: { name: "ref", typeArguments: "refs" },
  instance: { maker: "ref", typeArguments: "refs" },
  shape: { name: "text", members: "refs", spreads: "refs", calls: "refs", constructs: "refs", index: "ref" },
  function: { signatures: "refs" },
  signature: {
    typeParameters: "refs",
    required: "refs",
    optional: "refs",
    rest: "ref",
    returns: "ref",
    receiver: "ref",
  },
  predicate: { position: "text", type: "ref" },
  union: { parts: "refs" },
  intersection: { parts: "refs" },
  tuple: { parts: "refs" },
  array: { operand: "ref" },
  keyof: { operand: "ref" },
  indexed: { object: "ref", key: "ref" },
  mapped: { key: "ref", template: "ref", renamed: "ref" },
  conditional: { checked: "ref", pattern: "ref", inferred: "refs", whenTrue: "ref", whenFalse: "ref" },
  call: CALL,
  new: CALL,
  awaited: { operand: "ref" },
  element: { operand: "ref" },
  spread: { operand: "ref" },
  contextual: { operand: "ref" },
  returnOf: { operand: "ref" },
  argumentOf: { owner: "ref", position: "text" },
  parameterOf: { owner: "ref", position: "text" },
  first: { choices: "refs" },
  narrowed: { subject: "ref", test: "text", operand: "ref", detail: "text", holds: "flag" },
};

export interface Form {
  kind: Kind;
  /** Its index in `FORMS`. */
  code: number;
  fields: { name: string; sort: Sort }[];
}

export const FORMS: Form[] = Object.entries(SORTS).map(([kind, sorts], code) => ({
  kind: kind as Kind,
  code,
  fields: Object.entries<Sort>(sorts).map(([name, sort]) => ({ name, sort })),
}));

const BY_KIND = new Map(FORMS.map((form) => [form.kind, form]));

export const formOf = ({ kind }: Term): Form => BY_KIND.get(kind) as Form;

/** A term, seen without regard to its kind. */
export type Fields = Record<string, Ref | Ref[] | string | boolean | null | undefined>;

export function forEachRef(term: Term, visit: (ref: Ref) => void): void {
  for (const name in term) {
    const value = (term as Fields)[name];
    if (typeof value === "number") visit(value);
    else if (Array.isArray(value)) for (const ref of value) visit(ref);
  }
}

/** Marks the terms that `roots` lead to. */
export function reachableFrom(roots: Iterable<Ref>, count: number, termAt: (ref: Ref) => Term): Uint8Array {
  const reached = new Uint8Array(count);
  const pending: Ref[] = [];
  const reach = (ref: Ref) => {
    if (reached[ref] === 0) pending.push(ref);
    reached[ref] = 1;
  };
  for (const root of roots) reach(root);
  for (let ref = pending.pop(); ref !== undefined; ref = pending.pop()) forEachRef(termAt(ref), reach);
  return reached;
}
