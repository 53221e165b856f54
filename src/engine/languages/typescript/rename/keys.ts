/**
 *     type Weighed = Pick<Crate, "weight">;   sortBy("weight");
 *
 * The members that a string names, where its context asks for a key of some type.
 */
import { declarationsOf, typeOf } from "../link/evaluate.ts";
import { elementOf } from "../link/members.ts";
import type { Node, NodeOf } from "../link/node.ts";
import { alternatives, apparent } from "../link/resolve.ts";
import { parameterAt } from "../link/signatures.ts";
import { bind, substitute, type Type, UNKNOWN_TYPE } from "../link/types.ts";
import type { Flow } from "./snapshot.ts";
import { declaredIn } from "./ties.ts";

/** What a generic type asks of its argument at `position`. */
function wantedByType(reference: NodeOf<"reference">, position: number): Type {
  const [generic] = declarationsOf(reference.at(reference.term.name));
  if (!generic || !("typeParameters" in generic.term)) return UNKNOWN_TYPE;
  const given = reference.all(reference.term.typeArguments).map(typeOf);
  const [first = UNKNOWN_TYPE] = given;
  // These three take any type there, but are only of use with a key.
  const name = generic.unit.isBuiltin && "name" in generic.term && position === 1 ? generic.term.name : "";
  if (name === "Omit") return { kind: "keyof", operand: first };
  if (name === "Exclude" || name === "Extract") return first;
  const parameters = generic.all(generic.term.typeParameters);
  const parameter = parameters[position];
  const bindings = bind(parameters, (index) => given[index]);
  return parameter ? substitute(apparent(typeOf(parameter)), bindings) : UNKNOWN_TYPE;
}

/** The type that is asked for. For `K extends keyof T` that is the constraint, and not the string that `K` is bound to. */
function wantedAt(expected: Node): Type {
  if (expected.is("element")) return elementOf(wantedAt(expected.at(expected.term.operand)));
  if (!expected.is("argumentOf")) return typeOf(expected);
  const owner = expected.at(expected.term.owner);
  const position = Number(expected.term.position);
  if (owner.is("reference")) return wantedByType(owner, position);
  if (!("callee" in owner.term)) return UNKNOWN_TYPE;
  const plain = typeOf(expected);
  const call = owner.call?.get();
  if (!call) return plain;
  const inferred = call.bindings(owner.term.values.length);
  const constrained = (parameter: Node) => {
    const constraint = parameter.is("typeParameter") ? apparent(typeOf(parameter)) : undefined;
    return constraint?.kind === "keyof" ? substitute(constraint, inferred) : inferred?.(parameter);
  };
  return parameterAt(call.signature, position, constrained) ?? plain;
}

export function membersKeyedBy({ expected, key = "" }: Flow): Node[] {
  return alternatives(wantedAt(expected), apparent).flatMap((type) =>
    type.kind === "keyof" ? declaredIn(type.operand, key) : [],
  );
}

/** In `spyOn(oven, "warm")` the string follows the object whose member it may name. */
export function membersBeside({ expected, key = "" }: Flow): Node[] {
  if (!expected.is("argumentOf")) return [];
  const { term } = expected.at(expected.term.owner);
  const before = "values" in term ? term.values[Number(expected.term.position) - 1] : undefined;
  return before === undefined ? [] : declaredIn(typeOf(expected.at(before)), key);
}
