/** `if (device instanceof Oven) { ... }`: what a condition says of the names inside it. */

import type { Node } from "oxc-parser";
import { type Ref, type Test, UNKNOWN } from "../terms.ts";
import { VALUE } from "./hoisting.ts";
import { readLiteral } from "./literals.ts";
import type { NodePlace } from "./place.ts";
import { keyName, unwrap } from "./syntax.ts";

/** What the conditions around a place say of a variable or a chain of members, innermost first. */
export interface Narrowing {
  /** `UNKNOWN` once the subject has been assigned to. */
  subject: Ref;
  test: Test;
  operand: Ref;
  detail: string;
  holds: boolean;
  outer?: Narrowing;
}

export function narrowed(subject: Ref, at: NodePlace, narrowing = at.narrowing): Ref {
  while (narrowing && narrowing.subject !== subject) narrowing = narrowing.outer;
  if (!narrowing || subject === UNKNOWN) return subject;
  const { test, operand, detail, holds, outer } = narrowing;
  return at.file.share({
    kind: "narrowed",
    subject: outer ? narrowed(subject, at, outer) : subject,
    test,
    operand,
    detail,
    holds,
  });
}

export function forgetNarrowing(subject: Ref, at: NodePlace): void {
  for (let each = at.narrowing; each; each = each.outer) if (each.subject === subject) each.subject = UNKNOWN;
}

/** The place in which `condition` is known to be true, or known to be false. */
export function assuming(condition: Node, holds: boolean, at: NodePlace): NodePlace {
  const node = unwrap(condition);
  switch (node.type) {
    case "UnaryExpression":
      return node.operator === "!" ? assuming(node.argument, !holds, at) : at;
    case "LogicalExpression":
      if (node.operator === "??") return at;
      return node.operator === (holds ? "&&" : "||")
        ? assuming(node.right, holds, assuming(node.left, holds, at))
        : inEither(assuming(node.left, holds, at), assuming(node.right, holds, at), at);
    case "BinaryExpression":
      if (node.operator === "instanceof") return assume(node.left, "instanceof", pathOf(node.right, at), "", holds, at);
      if (!/^[=!]==?$/.test(node.operator)) return at;
      return assumingEqual(node.left, [node.right], holds === node.operator.startsWith("="), at);
    case "CallExpression": {
      const callee = unwrap(node.callee);
      const [first] = node.arguments;
      if (first) return assume(first, "guard", pathOf(callee, at), "0", holds, at);
      return callee.type === "MemberExpression"
        ? assume(callee.object, "guard", pathOf(callee, at), "this", holds, at)
        : at;
    }
    default:
      return at;
  }
}

/** The place in which what is known in `one`, or what is known in `other`, holds. */
function inEither(one: NodePlace, other: NodePlace, at: NodePlace): NodePlace {
  const subject = one.narrowing?.subject;
  if (!subject || one.narrowing === at.narrowing || other.narrowing === at.narrowing) return at;
  const operand = at.file.union([narrowed(subject, one), narrowed(subject, other)]);
  return { ...at, narrowing: { subject, test: "either", operand, detail: "", holds: true, outer: at.narrowing } };
}

/** The place in which the discriminant `subject.key` equals one of `values`, or none of them. */
export function assumingEqual(discriminant: Node, values: Node[], holds: boolean, at: NodePlace): NodePlace {
  const node = unwrap(discriminant);
  if (node.type !== "MemberExpression" || node.computed) return at;
  const operands = values.map((value) => (value.type === "Literal" ? readLiteral(value, at) : pathOf(value, at)));
  return assume(node.object, "equals", at.file.union(operands), node.property.name, holds, at);
}

function assume(node: Node, test: Test, operand: Ref, detail: string, holds: boolean, at: NodePlace): NodePlace {
  const subject = operand === UNKNOWN ? UNKNOWN : pathOf(node, at);
  if (subject === UNKNOWN) return at;
  return { ...at, narrowing: { subject, test, operand, detail, holds, outer: at.narrowing } };
}

/** The term of `a.b.c`, with no use recorded. */
export function pathOf(node: Node, at: NodePlace): Ref {
  if (node.type === "Identifier") return at.scope.resolve(node.name, VALUE);
  if (node.type === "ThisExpression") return at.self?.value ?? UNKNOWN;
  if (node.type === "ChainExpression" || node.type === "TSNonNullExpression") return pathOf(node.expression, at);
  if (node.type !== "MemberExpression" || node.computed) return UNKNOWN;
  const receiver = narrowed(pathOf(node.object, at), at);
  const name = keyName(node.property, false);
  return receiver === UNKNOWN || name === undefined ? UNKNOWN : at.file.share({ kind: "member", name, receiver });
}
