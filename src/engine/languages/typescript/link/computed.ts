/** `T["key"]`, `await value` and `T extends U ? X : Y`: types that are worked out once their parameters are bound. */

import { Lazy } from "../../../resolve/memo/lazy.ts";
import type { Ref } from "../terms.ts";
import { typeOf } from "./evaluate.ts";
import { inferFrom } from "./inference.ts";
import { elementOf, indexTypeOf, typeOfMember } from "./members.ts";
import { allMembers, type Node, type NodeOf } from "./node.ts";
import { fits } from "./relation.ts";
import { alternatives, apparent, resolve } from "./resolve.ts";
import { type Bindings, bind, later, substitute, type Type, type TypeOf, UNKNOWN_TYPE, unionOf } from "./types.ts";

export function computeType({ node, bindings }: TypeOf<"computed">): Type {
  if (node.is("conditional")) return choose(node, bindings);
  const { term } = node as NodeOf<"indexed" | "awaited">;
  const bound = (ref: Ref) => substitute(typeOf(node.at(ref)), bindings);
  return term.kind === "indexed" ? indexed(bound(term.object), bound(term.key)) : awaited(bound(term.operand));
}

function awaited(type: Type): Type {
  const values = alternatives(type).map((each) => {
    if (each.kind !== "instance") return each.kind === "external" && each.holdsOurs ? UNKNOWN_TYPE : each;
    const { unit, term } = each.declarations[0] as NodeOf<"interface">;
    const value = unit.isBuiltin && term.name.startsWith("Promise") ? each.typeArguments[0] : undefined;
    return value ? Lazy.step(UNKNOWN_TYPE, () => awaited(value)) : each;
  });
  return unionOf(values);
}

function indexed(object: Type, key: Type): Type {
  const values = alternatives(key, apparent).flatMap((each) => {
    if (each.kind === "primitive" && each.literal !== undefined && each.name !== "enum")
      return typeOfMember(object, each.literal);
    const owner = each.kind === "keyof" ? resolve(each.operand) : undefined;
    if (owner?.kind === "object" && owner.node.is("shape") && allMembers(owner.node).length > 0) {
      return allMembers(owner.node).map(({ term }) => typeOfMember(object, term.name));
    }
    return indexTypeOf(object);
  });
  return values.length === 0 ? elementOf(object) : unionOf(values);
}

/** A conditional type that cannot be decided is the union of its branches. */
function choose(node: NodeOf<"conditional">, outer: Bindings | undefined): Type {
  const { checked: checkedRef, pattern: patternRef, inferred: inferredRefs, whenTrue, whenFalse } = node.term;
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
