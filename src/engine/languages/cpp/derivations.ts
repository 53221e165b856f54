/** What the expressions that are particular to C and C++ stand for. */

import type { Ref } from "../../resolve/facts.ts";
import { findMember } from "../../resolve/link/members.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Derivation, Query } from "../../resolve/link/rules.ts";
import type { Entry, Scope } from "../../resolve/link/source-file.ts";
import { ANY_CALLABLE, instanceOf, optionsOf, UNKNOWN_VALUE, union, type Value } from "../../resolve/link/values.ts";
import { afterKeyword, operatorsNamed } from "../../resolve/operators.ts";
import { AFFIXES_KEY, MADE_KEY, takesFixture } from "./macros.ts";
import { bestOverloads, isFunction } from "./overloads.ts";
import { storedByPosition } from "./pointers.ts";
import { pointerDepth, QUALIFIERS } from "./qualifiers.ts";

/** A function that no scope shows is looked for in the namespaces of its arguments. */
function besideArguments(resolver: Resolver, args: Value[], query: Query): Value | undefined {
  for (const arg of args) {
    let scope: Scope | undefined = arg.kind === "instance" ? arg.scope : undefined;
    while (scope && scope.facts.kind !== "namespace") scope = scope.parent;
    const key = scope?.facts.key;
    const found = key && findMember(resolver, { kind: "namespace", key }, query);
    if (found) return found;
  }
  return undefined;
}

/** `MACRO(name) { … }` may be the body that a prototype of `name` lacks. */
function madeByMacros(resolver: Resolver, callee: Value, name: string): Value[] {
  const isPrototype = isFunction(callee) && callee.scope.parent?.named(name).every(({ binding }) => binding.weak);
  if (!isPrototype && callee.kind !== "foreign") return [];
  const { program } = resolver;
  const pasted = program.members(AFFIXES_KEY, "").flatMap(({ scope, binding }) => {
    const affixes = resolver.evaluate(scope.file, binding.value);
    const [prefix = "", suffix = ""] = affixes.kind === "foreign" ? affixes.name.split("#") : [];
    return name.startsWith(prefix) && name.endsWith(suffix)
      ? name.slice(prefix.length, name.length - suffix.length)
      : [];
  });
  // Only a macro of the project is taken to name a function after an argument other than its first.
  const mayName = ({ scope, binding }: Entry) =>
    binding.receiver === undefined || optionsOf(resolver.evaluate(scope.file, binding.receiver)).some(({ via }) => via);
  return [...new Set([name, ...pasted])]
    .flatMap((argument) => program.members(MADE_KEY, argument).filter(mayName))
    .map(({ scope, binding }) => ({ ...resolver.evaluate(scope.file, binding.value), isAside: true }));
}

const callee: Derivation = (resolver, [written, ...given], query) => {
  const [ref, { from, name }] = [written as Ref, query];
  const isPlainName = from.file.expression(ref)?.kind === "name";
  const args = () => resolver.evaluateAll(from.file, given);
  let found = resolver.evaluate(from.file, ref);
  if (isPlainName && found.kind === "foreign" && !found.via) found = besideArguments(resolver, args(), query) ?? found;
  const options = optionsOf(found);
  const overloads = options.filter(isFunction);
  if (overloads.length > 1) {
    const best = bestOverloads(resolver, overloads, args(), ref, from);
    return union([...best, ...options.filter((option) => !isFunction(option))]);
  }
  const aside = [
    ...storedByPosition(resolver, from.file, ref),
    ...(isPlainName ? madeByMacros(resolver, found, name) : []),
  ];
  return aside.length > 0 ? { kind: "union", options: [...options, ...aside] } : found;
};

export const DERIVATIONS: Record<string, Derivation> = {
  ...QUALIFIERS,
  callee,
  operator: operatorsNamed(afterKeyword, true, (operand) => pointerDepth(operand) === 0),
  "stored in": (resolver, [table], { from }) => ({
    kind: "union",
    options: storedByPosition(resolver, from.file, table as Ref),
  }),
  "any callable": () => ANY_CALLABLE,
  fixture: (resolver, [type], { name, from }) =>
    resolver.program.lookups.isProvided(takesFixture(name))
      ? instanceOf(resolver.evaluate(from.file, type))
      : UNKNOWN_VALUE,
};
