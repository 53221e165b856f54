/** The `warm` of `oven.warm`, for each kind of type that `oven` may have. */

import { Lazy } from "../../../resolve/memo/lazy.ts";
import { type Named, UNKNOWN } from "../terms.ts";
import { declarationsOf, typeOf } from "./evaluate.ts";
import { augmentationsOf, basesOf, bindingsOf } from "./heritage.ts";
import { arrayOf, builtin, instanceWith, typeOfDeclarations } from "./instances.ts";
import { exportsNamed } from "./modules.ts";
import { allMembers, isClassLike, isTypeOnly, type Node, type NodeOf, ownMembers } from "./node.ts";
import { alternatives, apparent } from "./resolve.ts";
import {
  type Bindings,
  bind,
  type ClassLike,
  EXTERNAL_TYPE,
  intersectionOf,
  later,
  literalType,
  substitute,
  type Type,
  type TypeOf,
  UNKNOWN_TYPE,
  unionOf,
} from "./types.ts";

export interface Member {
  /** None when the member is external, or comes from an index signature. */
  declarations: readonly Node[];
  type: Type;
  /** The receiver is unknown, so any member of this name may be meant. */
  isOpen?: boolean;
}

const OPEN: Member[] = [{ declarations: [], type: UNKNOWN_TYPE, isOpen: true }];
const undeclared = (type: Type): Member[] => [{ declarations: [], type }];
export const isDeclared = (members: readonly Member[]): boolean =>
  members.some(({ declarations }) => declarations.length > 0);

/** The member `name` of each type that `type` may be. Empty when it is known to have none. */
export function membersNamed(type: Type, name: string, receiver?: Type): readonly Member[] {
  return Lazy.step(OPEN, () => {
    const own = apparent(type);
    if (own.kind === "union") return own.parts.flatMap((part) => membersNamed(part, name, receiver));
    return findMember(own, name, receiver ?? type);
  });
}

export function typeOfMember(type: Type, name: string): Type {
  const members = membersNamed(type, name);
  return members.length === 0 ? UNKNOWN_TYPE : unionOf(members.map((member) => member.type));
}

function findMember(type: Type, name: string, receiver: Type): readonly Member[] {
  switch (type.kind) {
    case "unknown":
      return OPEN;
    case "external":
      return undeclared(type.holdsOurs ? UNKNOWN_TYPE : type);
    case "primitive":
    case "keyof":
      return undeclared(EXTERNAL_TYPE);
    case "instance":
      return instanceMember(type, name, receiver);
    case "class":
    case "constructor":
      return name === "prototype" ? undeclared(instanceWith(type.declarations, [])) : staticMember(type, name);
    case "namespace":
      return exported(ownMembers(type.node, name));
    case "module":
      return moduleMember(type, name);
    case "object":
      if (type.node.is("shape")) return shapeMember(type.node, name, type.bindings);
      return type.node.is("mapped") ? mappedMember(type.node, name, type.bindings) : functionMember(type, name);
    case "intersection":
      return combined(type.parts.map((part) => membersNamed(part, name, receiver)));
    case "tuple":
      return /^\d+$/.test(name)
        ? undeclared(type.parts[Number(name)] ?? UNKNOWN_TYPE)
        : membersNamed(arrayOf(type), name);
    default:
      return [];
  }
}

function declared(declarations: readonly Node[], bindings?: Bindings): Member[] {
  if (declarations.length === 0) return [];
  const type = later(() => substitute(intersectionOf(declarations.map(typeOf)), bindings));
  return [{ declarations, type }];
}

function exported(nodes: readonly Node[]): Member[] {
  const values = nodes.filter((node) => !declarationsOf(node).every(isTypeOnly));
  const [only] = values;
  if (!only) return [];
  const declarations = () => (values.length === 1 ? declarationsOf(only) : values.flatMap(declarationsOf));
  return [{ declarations: values, type: later(() => typeOfDeclarations(declarations())) }];
}

function moduleMember({ unit }: TypeOf<"module">, name: string): readonly Member[] {
  const own = exported(exportsNamed(unit, name));
  const { assigned, listsAllExports } = unit.facts;
  if (own.length > 0 || listsAllExports) return own;
  const whole = assigned === undefined ? undefined : unit.at(assigned);
  const found = whole ? membersNamed(typeOf(whole), name) : [];
  return name === "default" && whole && !isDeclared(found) ? declared([whole]) : found;
}

/** The member of an intersection, or of merged declarations. */
function combined(candidates: readonly (readonly Member[])[]): readonly Member[] {
  if (candidates.length <= 1) return candidates[0] ?? [];
  const found = candidates.filter(isDeclared);
  if (found.length > 1 && found.every((members) => members.length === 1)) {
    const members = found.flat();
    return [
      {
        declarations: members.flatMap((each) => each.declarations),
        type: intersectionOf(members.map((each) => each.type)),
      },
    ];
  }
  return (
    found[0] ??
    candidates.find((members) => members.some(({ isOpen }) => isOpen)) ??
    candidates.find((members) => members.length > 0) ??
    []
  );
}

function shapeMember(shape: NodeOf<"shape">, name: string, bindings?: Bindings): readonly Member[] {
  const own = declared(ownMembers(shape, name), bindings);
  if (own.length > 0) return own;
  const { spreads, calls, index } = shape.term;
  if (spreads.length > 0) {
    const spread = shape.all(spreads).map((each) => membersNamed(substitute(typeOf(each), bindings), name));
    return spread.findLast(isDeclared) ?? combined(spread);
  }
  if (index !== null) return undeclared(substitute(typeOf(shape.at(index)), bindings));
  return calls.length > 0 ? functionMember({ kind: "object", node: shape, bindings }, name) : [];
}

function functionMember(type: TypeOf<"object">, name: string): readonly Member[] {
  const members = membersNamed(builtin("CallableFunction", [type], type.node), name);
  return isDeclared(members) ? members : [];
}

function instanceMember(type: TypeOf<"instance">, name: string, receiver: Type): readonly Member[] {
  const inShapes = (declarations: readonly ClassLike[]) =>
    combined(
      declarations.map((each) =>
        shapeMember(each.at(each.term.shape) as NodeOf<"shape">, name, bindingsOf(each, type, receiver)),
      ),
    );
  const own = inShapes(type.declarations);
  if (isDeclared(own)) return own;
  const candidates = [own];
  for (const base of basesOf(type, receiver)) {
    const inherited = membersNamed(base, name, receiver);
    if (isDeclared(inherited)) return inherited;
    if (inherited.length > 0) candidates.push(inherited);
  }
  const first = type.declarations[0] as ClassLike;
  if (first.unit.isBuiltin) return own.length > 0 && /^\d+$/.test(name) ? own : undeclared(UNKNOWN_TYPE);
  return combined([...candidates, inShapes(augmentationsOf(first).filter(isClassLike))]);
}

function staticMember(type: TypeOf<"class" | "constructor">, name: string): readonly Member[] {
  if (type.kind !== "class") return [];
  const { node } = type;
  const own = shapeMember(node.at(node.term.statics) as NodeOf<"shape">, name);
  if (own.length > 0) return own;
  const added = exported(augmentationsOf(node).flatMap((each) => (each.is("namespace") ? ownMembers(each, name) : [])));
  return added.length > 0 || node.term.superclass === UNKNOWN
    ? added
    : membersNamed(typeOf(node.at(node.term.superclass)), name);
}

/** A member of `{ [K in keyof T]: ... }` is declared where `T` declares it. */
function mappedMember(node: NodeOf<"mapped">, name: string, outer?: Bindings): readonly Member[] {
  const { key: keyRef, template, renamed } = node.term;
  const key = node.at(keyRef) as NodeOf<"typeParameter">;
  const bindings = bind([key], () => literalType(name), outer);
  const constraint = typeOf(node.at(key.term.constraint));
  const keys = alternatives(substitute(constraint, outer), apparent);
  const excludes = (each: Type) =>
    each.kind === "primitive" && each.literal !== undefined && each.name !== "enum" && each.literal !== name;
  if (keys.every(excludes)) return [];
  const names = renamed === null ? undefined : alternatives(substitute(typeOf(node.at(renamed)), bindings));
  if (names?.length === 0) return [];
  if (names && !names.every((each) => each.kind === "primitive" && each.literal === name)) return OPEN;

  const type = later(() => substitute(typeOf(node.at(template)), bindings));
  const source = apparent(constraint);
  if (source.kind !== "keyof") return undeclared(type);
  return membersNamed(substitute(source.operand, outer), name).map((member) => ({ ...member, type }));
}

/** The type of `object[key]` for a key that is not known. */
export function indexTypeOf(object: Type): Type {
  const values = alternatives(object, apparent).map((type) => {
    if (type.kind === "object" && type.node.is("shape") && type.node.term.index === null) {
      const members = allMembers(type.node);
      const isTable = members.length > 0 && type.node.term.spreads.length === 0;
      return isTable
        ? unionOf(members.map((member) => later(() => substitute(typeOf(member), type.bindings))))
        : UNKNOWN_TYPE;
    }
    return type.kind === "tuple" ? unionOf(type.parts) : typeOfMember(type, "0");
  });
  return unionOf(values);
}

/** The type of what iterating over `collection` gives. */
export function elementOf(collection: Type): Type {
  const values = alternatives(collection, apparent).map((type) => {
    if (type.kind === "tuple") return unionOf(type.parts);
    if (type.kind === "primitive" || type === EXTERNAL_TYPE) return EXTERNAL_TYPE;
    return typeOfMember(type, "[element]");
  });
  return unionOf(values);
}

/** The members that a type declares itself. */
export function memberNodes(type: Type): Node<Named>[] {
  const shapes =
    type.kind === "instance"
      ? type.declarations.map((each) => each.at(each.term.shape))
      : type.kind === "object"
        ? [type.node]
        : [];
  return shapes.flatMap((shape) => (shape.is("shape") ? allMembers(shape) : []));
}
