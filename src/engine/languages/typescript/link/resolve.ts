/** `type Batch = Tray<Bread>`: a type is opened only as far as a question needs. */

import { Lazy } from "../../../resolve/memo/lazy.ts";
import { UNKNOWN } from "../terms.ts";
import { typeOf } from "./evaluate.ts";
import { alternativesOf, bind, substitute, type Type, type TypeOf, UNKNOWN_TYPE } from "./types.ts";

/** Works out aliases and computed types until the outermost structure shows. */
export function resolve(type: Type): Type {
  switch (type.kind) {
    case "alias":
      return Lazy.step(UNKNOWN_TYPE, () => resolve(expand(type)));
    case "later":
      return Lazy.step(UNKNOWN_TYPE, () => resolve(type.get()));
    case "computed":
      return Lazy.step(UNKNOWN_TYPE, () => resolve(type.node.unit.program.rules.computed(type)));
    default:
      return type;
  }
}

/** Like `resolve`, and a type parameter gives way to its constraint. */
export function apparent(type: Type): Type {
  const resolved = resolve(type);
  if (resolved.kind !== "parameter") return resolved;
  const { node } = resolved;
  return node.term.constraint === UNKNOWN
    ? UNKNOWN_TYPE
    : Lazy.step(UNKNOWN_TYPE, () => apparent(typeOf(node.at(node.term.constraint))));
}

/** The resolved members of a union, however it is nested. */
export function alternatives(type: Type, open: (type: Type) => Type = resolve): readonly Type[] {
  const resolved = open(type);
  if (resolved.kind !== "union") return alternativesOf(resolved);
  return resolved.parts.flatMap((part) => Lazy.step([UNKNOWN_TYPE], () => alternatives(part, open)));
}

export function expand({ node, typeArguments }: TypeOf<"alias">): Type {
  const type = typeOf(node.at(node.term.type));
  return typeArguments.length === 0
    ? type
    : substitute(
        type,
        bind(node.all(node.term.typeParameters), (index) => typeArguments[index]),
      );
}

export function isKnown(type: Type): boolean {
  const { kind } = resolve(type);
  return kind !== "unknown" && kind !== "nothing";
}
