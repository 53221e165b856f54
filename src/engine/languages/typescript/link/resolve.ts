import { UNKNOWN } from "../facts.ts";
import { inferFrom } from "./inference.ts";
import { Lazy } from "./lazy.ts";
import { elementOf, indexTypeOf, typeOfMember } from "./members.ts";
import { ownNames } from "./modules.ts";
import type { Node, NodeOf } from "./program.ts";
import { fits } from "./relation.ts";
import { typeOf } from "./type-of.ts";
import {
  alternativesOf,
  type Bindings,
  bind,
  later,
  substitute,
  type Type,
  type TypeOf,
  UNKNOWN_TYPE,
  unionOf,
} from "./types.ts";

/** Works out aliases and computed types until the outermost structure shows. */
export function resolve(type: Type): Type {
  switch (type.kind) {
    case "alias":
      return Lazy.step(UNKNOWN_TYPE, () => resolve(expand(type)));
    case "later":
      return Lazy.step(UNKNOWN_TYPE, () => resolve(type.get()));
    case "computed":
      return Lazy.step(UNKNOWN_TYPE, () => resolve(compute(type)));
    default:
      return type;
  }
}

/** Like `resolve`, and a type parameter gives way to its constraint. */
export function apparent(type: Type): Type {
  const resolved = resolve(type);
  if (resolved.kind !== "parameter") return resolved;
  const { node } = resolved;
  return node.term[2] === UNKNOWN
    ? UNKNOWN_TYPE
    : Lazy.step(UNKNOWN_TYPE, () => apparent(typeOf(node.at(node.term[2]))));
}

/** The resolved members of a union, however it is nested. */
export function alternatives(type: Type, open: (type: Type) => Type = resolve): readonly Type[] {
  const resolved = open(type);
  if (resolved.kind !== "union") return alternativesOf(resolved);
  return resolved.parts.flatMap((part) => Lazy.step([UNKNOWN_TYPE], () => alternatives(part, open)));
}

export function expand({ node, typeArguments }: TypeOf<"alias">): Type {
  const type = typeOf(node.at(node.term[3]));
  return typeArguments.length === 0
    ? type
    : substitute(
        type,
        bind(node.all(node.term[2]), (index) => typeArguments[index]),
      );
}

function compute({ node, bindings }: TypeOf<"computed">): Type {
  if (node.is("conditional")) return choose(node, bindings);
  const { term } = node as NodeOf<"indexed" | "awaited">;
  const operand = substitute(typeOf(node.at(term[1])), bindings);
  return term[0] === "indexed" ? indexed(operand, substitute(typeOf(node.at(term[2])), bindings)) : awaited(operand);
}

function awaited(type: Type): Type {
  const values = alternatives(type).map((each) => {
    if (each.kind !== "instance") return each.kind === "external" && each.holdsOurs ? UNKNOWN_TYPE : each;
    const { unit, term } = each.declarations[0] as NodeOf<"interface">;
    const value = unit.isBuiltin && term[1].startsWith("Promise") ? each.typeArguments[0] : undefined;
    return value ? Lazy.step(UNKNOWN_TYPE, () => awaited(value)) : each;
  });
  return unionOf(values);
}

function indexed(object: Type, key: Type): Type {
  const values = alternatives(key, apparent).flatMap((each) => {
    if (each.kind === "primitive" && each.literal !== undefined && each.name !== "enum")
      return typeOfMember(object, each.literal);
    const owner = each.kind === "keyof" ? resolve(each.operand) : undefined;
    if (owner?.kind === "object" && owner.node.is("shape") && owner.node.term[1].length > 0) {
      return ownNames(owner.node).map((name) => typeOfMember(object, name));
    }
    return indexTypeOf(object);
  });
  return values.length === 0 ? elementOf(object) : unionOf(values);
}

/** A conditional type that cannot be decided is the union of its branches. */
function choose(node: NodeOf<"conditional">, outer: Bindings | undefined): Type {
  const [, checkedRef, patternRef, inferredRefs, whenTrue, whenFalse] = node.term;
  const checkedNode = node.at(checkedRef);
  const checked = substitute(typeOf(checkedNode), outer);
  const distributes = checkedNode.is("typeParameter");
  const inferred = node.all(inferredRefs);
  const branches = (distributes ? alternatives(checked) : [checked]).flatMap((each) => {
    const bindings = distributes ? bind([checkedNode], () => each, outer) : outer;
    const pattern = substitute(typeOf(node.at(patternRef)), bindings);
    const verdict = fits(
      each,
      substitute(
        pattern,
        bind(inferred, () => UNKNOWN_TYPE),
      ),
    );
    const withInferred = bind(
      inferred,
      (index) => later(() => inferFrom(pattern, each, inferred[index] as Node) ?? UNKNOWN_TYPE),
      bindings,
    );
    return [
      ...(verdict === "no" ? [] : [substitute(typeOf(node.at(whenTrue)), withInferred)]),
      ...(verdict === "yes" ? [] : [substitute(typeOf(node.at(whenFalse)), bindings)]),
    ];
  });
  return unionOf(branches);
}
