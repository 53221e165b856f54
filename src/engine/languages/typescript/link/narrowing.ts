/** `if (device instanceof Oven) device.warm()` */

import { typeOf } from "./evaluate.ts";
import { typeOfMember } from "./members.ts";
import type { Node, NodeOf } from "./node.ts";
import { fits } from "./relation.ts";
import { alternatives, apparent } from "./resolve.ts";
import { instanceOf, signaturesOf } from "./signatures.ts";
import { bind, intersectionOf, substitute, type Type, UNKNOWN_TYPE, unionOf } from "./types.ts";

/** The type of a variable where a condition on it is known to hold, or to fail. */
export function narrow(node: NodeOf<"narrowed">): Type {
  const { subject: subjectRef, test, operand: operandRef, detail, holds } = node.term;
  const subject = typeOf(node.at(subjectRef));
  const operand = node.at(operandRef);
  if (test === "either") return typeOf(operand);
  if (test === "equals") return byDiscriminant(subject, detail, typeOf(operand), holds);
  const tested = test === "instanceof" ? instanceOf(typeOf(operand), []) : guardedBy(operand, detail);
  if (!tested || apparent(tested).kind === "unknown") return subject;

  const parts = alternatives(subject);
  const matching = parts.filter((part) => fits(part, tested) === "yes");
  if (!holds)
    return matching.length === 0 || matching.length === parts.length
      ? subject
      : unionOf(parts.filter((part) => !matching.includes(part)));
  if (matching.length > 0) return unionOf(matching);
  const isUnrelated = parts.length === 1 && fits(tested, subject) === "no";
  return isUnrelated ? intersectionOf([tested, subject]) : tested;
}

function guardedBy(guard: Node, position: string): Type | undefined {
  for (const { node, typeParameters, bindings } of signaturesOf(typeOf(guard), "call")) {
    const result = node?.at(node.term.returns);
    if (result?.is("predicate") && result.term.position === position) {
      return substitute(
        typeOf(result.at(result.term.type)),
        bind(typeParameters, () => UNKNOWN_TYPE, bindings),
      );
    }
  }
  return undefined;
}

function byDiscriminant(subject: Type, key: string, value: Type, holds: boolean): Type {
  const parts = alternatives(subject, apparent);
  const values = alternatives(value);
  const isLiteral = (type: Type) => type.kind === "primitive" && type.literal !== undefined;
  if (parts.length < 2 || values.length === 0 || !values.every(isLiteral)) return subject;
  const kept = parts.filter((part) => {
    const tag = typeOfMember(part, key);
    return holds ? fits(value, tag) !== "no" : alternatives(tag).length === 0 || fits(tag, value) !== "yes";
  });
  return kept.length === 0 ? subject : unionOf(kept);
}
