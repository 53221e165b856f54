import { CONSTRUCTOR } from "../../resolve/facts.ts";
import { library } from "../../resolve/link/library.ts";
import { findMember } from "../../resolve/link/members.ts";
import { findName } from "../../resolve/link/names.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Query, Rules } from "../../resolve/link/rules.ts";
import { instanceOf, type Value } from "../../resolve/link/values.ts";
import { operatorsNamed, SUBSCRIPT } from "../../resolve/operators.ts";
import { rootPackage } from "../jvm/packages.ts";
import { javaFromKotlin } from "../jvm/properties.ts";

/** `value(...)` runs its `invoke`. So does the name of an object, or of a class whose constructors do not fit. */
function invoked(resolver: Resolver, value: Value, query: Query): Value | undefined {
  const invoke = { ...query, name: "invoke" };
  if (value.kind === "instance") return findMember(resolver, value, invoke);
  if (value.kind !== "definition" || !value.scope.facts.companions) return undefined;
  if (findMember(resolver, instanceOf(value), { ...query, name: CONSTRUCTOR })) return undefined;
  return findMember(resolver, resolver.evaluate(value.scope.file, value.scope.facts.companions[0]), invoke);
}

/** A call that no function answers may be that of a variable with an `invoke`. */
function callableVariable(
  resolver: Resolver,
  query: Query,
  find: (query: Query) => Value | undefined,
): Value | undefined {
  const variable = typeof query.want === "number" ? find({ ...query, want: "value" }) : undefined;
  return variable?.kind === "instance" && invoked(resolver, variable, query) ? variable : undefined;
}

const ARITHMETIC = { "+": "plus", "-": "minus", "*": "times", "/": "div", "%": "rem" };
const OPERATORS = new Map<string, string[]>([
  ...Object.entries(ARITHMETIC).flatMap(([sign, name]): [string, string[]][] => [
    [sign, [name]],
    [`${sign}=`, [name, `${name}Assign`]],
  ]),
  ...["<", "<=", ">", ">="].map((sign): [string, string[]] => [sign, ["compareTo"]]),
  ["==", ["equals"]],
  ["!=", ["equals"]],
  ["..", ["rangeTo"]],
  [SUBSCRIPT, ["get", "set"]],
]);

export const KOTLIN_RULES: Rules = {
  roles: {
    type: ["type"],
    value: ["value", "data", "type", "extension"],
    call: ["function", "type", "value", "extension"],
  },
  indexMethod: "get",
  derivations: { operator: operatorsNamed((sign) => OPERATORS.get(sign) ?? []) },
  unbound: (resolver, query) =>
    rootPackage?.(resolver, query) ?? callableVariable(resolver, query, (one) => findName(resolver, one, Infinity)),
  missingMember: (resolver, owner, query) =>
    javaFromKotlin(resolver, owner, query) ??
    callableVariable(resolver, query, (one) => findMember(resolver, owner, one)),
  invoked,
  library: library({
    item: `get getValue getOrNull getOrPut getOrElse first firstOrNull last lastOrNull single singleOrNull find next
      removeAt removeFirst removeLast poll peek minBy maxBy minByOrNull maxByOrNull await`,
    same: "filter filterNot filterNotNull sorted sortedBy sortedWith distinct take drop reversed takeIf takeUnless",
    items: "toList toMutableList toSet asSequence iterator",
    numbered: "withIndex",
    mapped: "map mapNotNull",
    visitors: `forEach onEach map mapNotNull flatMap filter filterNot any all none count find first firstOrNull last
      lastOrNull sortedBy groupBy associateBy sumOf joinToString removeAll`,
  }),
};
