/**
 *     total = price + tax
 *
 * An operator on one of the project's objects possibly calls each function that declares it. Which overload is meant,
 * and what it gives, is not worked out.
 */
import type { Syntax } from "../syntax/tree-sitter/node.ts";
import type { Collector, Handler } from "./extract/collector.ts";
import { ANY_COUNT, type Ref, UNKNOWN } from "./facts.ts";
import { isFunction } from "./link/calls.ts";
import { findName } from "./link/names.ts";
import type { Derivation } from "./link/rules.ts";
import { memberOf } from "./link/selection.ts";
import { concrete, optionsOf, UNKNOWN_VALUE, type Value } from "./link/values.ts";

export const SUBSCRIPT = "[]";

/** The language's rules must have an `operator` among their derivations. `left` is the first operand. */
export function callOperator(
  file: Collector,
  sign: string | undefined,
  operands: Ref[],
  left: Syntax | undefined,
): void {
  const mayBeOurs = (operand: Ref) => operand >= 0 && file.expression(operand)?.kind !== "builtin";
  if (sign && left && operands.some(mayBeOurs))
    file.use(file.derive("operator", operands, sign, ANY_COUNT), left.spanning(left.end));
}

/** Reads `left sign right`, and gives the operands. A grammar may make a node of the sign. */
export function readOperation(file: Collector, node: Syntax): Ref[] {
  const sign = node.children.find(({ type }) => type.endsWith("_operator"));
  const operands = file.visitAll(node.children.filter((child) => child !== sign));
  callOperator(file, sign?.text ?? node.tokens[0], operands, node.first);
  return operands;
}

export const operation: Handler = (file, node) => {
  readOperation(file, node);
  return UNKNOWN;
};

/**
 * `namesOf` tells under which names a sign can be declared. `isFree`: also outside a type, for either operand.
 * `isObject` refuses what only points at one.
 */
export const operatorsNamed =
  (namesOf: (sign: string) => string[], isFree = false, isObject = (_: Value) => true): Derivation =>
  (resolver, operands, query) => {
    const owners = resolver
      .evaluateAll(query.from.file, isFree ? operands : operands.slice(0, 1))
      .flatMap((operand) => optionsOf(concrete(operand)))
      .filter((option) => option.kind === "instance" && isObject(option));
    if (owners.length === 0) return UNKNOWN_VALUE;
    const functions = namesOf(query.name)
      .flatMap((name) => [
        ...owners.map((owner) => memberOf(resolver, owner, { ...query, name })),
        (isFree && findName(resolver, { ...query, name }, Infinity)) || UNKNOWN_VALUE,
      ])
      .flatMap(optionsOf)
      .filter(isFunction);
    return { kind: "union", options: functions.map((value): Value => ({ ...value, isAside: true })) };
  };

/** For languages that declare `operator+`, with or without a space. */
export const afterKeyword = (sign: string): string[] => [`operator${sign}`, `operator ${sign}`];
