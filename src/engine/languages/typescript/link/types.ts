import { Lazy } from "../../../resolve/memo/lazy.ts";
import type { Node, NodeOf } from "./node.ts";
import type { Unit } from "./program.ts";

/** What type parameters stand for. */
export type Bindings = (parameter: Node) => Type | undefined;

export type ClassLike = NodeOf<"class" | "interface">;

/** As much of a TypeScript type as finding members needs. */
export type Type =
  | { kind: "unknown" }
  | { kind: "nothing" }
  /** From outside the project. If it was made from the project's values, its members may be anything. */
  | { kind: "external"; holdsOurs: boolean }
  | { kind: "primitive"; name: string; literal?: string }
  | { kind: "parameter"; node: NodeOf<"typeParameter"> }
  /** `declarations` are merged: a class and interfaces of one name. */
  | { kind: "instance"; declarations: readonly ClassLike[]; typeArguments: readonly Type[] }
  | { kind: "class"; node: NodeOf<"class">; declarations: readonly ClassLike[] }
  /** The prototype side of a constructor function. */
  | { kind: "constructor"; declarations: readonly ClassLike[] }
  | { kind: "namespace"; node: NodeOf<"namespace"> }
  | { kind: "module"; unit: Unit }
  | { kind: "object"; node: NodeOf<"shape" | "function" | "mapped">; bindings?: Bindings }
  | { kind: "union"; parts: readonly Type[] }
  | { kind: "intersection"; parts: readonly Type[] }
  | { kind: "tuple"; node: Node; parts: readonly Type[] }
  | { kind: "keyof"; operand: Type }
  /** The remaining kinds are put off until their structure is needed. */
  | { kind: "alias"; node: NodeOf<"alias">; typeArguments: readonly Type[] }
  | { kind: "computed"; node: NodeOf<"conditional" | "indexed" | "awaited">; bindings?: Bindings }
  | { kind: "later"; get: () => Type };

export type TypeOf<Kind extends Type["kind"]> = Extract<Type, { kind: Kind }>;

export const UNKNOWN_TYPE: Type = { kind: "unknown" };
export const NOTHING_TYPE: Type = { kind: "nothing" };
export const EXTERNAL_TYPE: Type = { kind: "external", holdsOurs: false };
export const EXTERNAL_HOLDER: Type = { kind: "external", holdsOurs: true };

/** Larger unions are tables of data, and are not told apart. */
const MAX_UNION = 100;

export const literalType = (literal: string): Type => ({ kind: "primitive", name: "string", literal });

export const later = (get: () => Type): Type => ({ kind: "later", get });

export function unionOf(types: readonly Type[]): Type {
  if (types.length === 1) return types[0] as Type;
  const parts: Type[] = [];
  for (const each of types) {
    for (const type of alternativesOf(each)) {
      if (parts.length > MAX_UNION)
        return parts.every(({ kind }) => kind === "primitive") ? EXTERNAL_TYPE : UNKNOWN_TYPE;
      if (!parts.some((part) => isSame(part, type))) parts.push(type);
    }
  }
  return parts.length > 1 ? { kind: "union", parts } : (parts[0] ?? NOTHING_TYPE);
}

export const alternativesOf = (type: Type): readonly Type[] =>
  type.kind === "union" ? type.parts : type.kind === "nothing" ? [] : [type];

export const intersectionOf = (parts: readonly Type[]): Type =>
  parts.length > 1 ? { kind: "intersection", parts } : (parts[0] ?? UNKNOWN_TYPE);

function isSame(a: Type, b: Type): boolean {
  if (a === b) return true;
  if (a.kind === "primitive" && b.kind === "primitive") return a.name === b.name && a.literal === b.literal;
  if (a.kind !== "instance" || b.kind !== "instance" || a.declarations[0] !== b.declarations[0]) return false;
  return a.typeArguments.every((each, index) => each === b.typeArguments[index]);
}

export function substitute(type: Type, bindings: Bindings | undefined): Type {
  if (!bindings) return type;
  switch (type.kind) {
    case "parameter":
      return bindings(type.node) ?? type;
    case "instance":
    case "alias":
      return type.typeArguments.length === 0
        ? type
        : { ...type, typeArguments: substituteAll(type.typeArguments, bindings) };
    case "object":
    case "computed":
      return { kind: type.kind, node: type.node, bindings: compose(type.bindings, bindings) } as Type;
    case "union":
      return unionOf(substituteAll(type.parts, bindings));
    case "intersection":
    case "tuple":
      return { ...type, parts: substituteAll(type.parts, bindings) };
    case "keyof":
      return { kind: "keyof", operand: substitute(type.operand, bindings) };
    case "later":
      return later(() => Lazy.step(UNKNOWN_TYPE, () => substitute(type.get(), bindings)));
    default:
      return type;
  }
}

const substituteAll = (types: readonly Type[], bindings: Bindings): Type[] =>
  types.map((part) => Lazy.step(UNKNOWN_TYPE, () => substitute(part, bindings)));

function compose(first: Bindings | undefined, second: Bindings): Bindings {
  if (!first) return second;
  return (parameter) =>
    Lazy.step(UNKNOWN_TYPE, () => {
      const bound = first(parameter);
      return bound ? substitute(bound, second) : second(parameter);
    });
}

/** Binds `parameters` by position, over `outer`. */
export function bind(
  parameters: readonly Node[],
  typeAt: (index: number) => Type | undefined,
  outer?: Bindings,
): Bindings {
  return (parameter) => {
    const index = parameters.indexOf(parameter);
    return index < 0 ? outer?.(parameter) : typeAt(index);
  };
}
