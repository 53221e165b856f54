/**
 *     func move(to place: Place, animated: Bool = true)
 *     move(to: home)
 *
 * The labels of its arguments are part of a function's name, so a call looks only for functions that take them.
 */
import type { Collector } from "../tree-sitter/extract/collector.ts";
import type { Ref } from "../tree-sitter/facts.ts";
import { findMember } from "../tree-sitter/link/members.ts";
import { findName } from "../tree-sitter/link/names.ts";
import type { Resolver } from "../tree-sitter/link/resolver.ts";
import type { Derivation, Query } from "../tree-sitter/link/rules.ts";
import { memberOf } from "../tree-sitter/link/selection.ts";
import type { Entry, Scope } from "../tree-sitter/link/source-file.ts";
import { foreignValue, mapOptions, substitute, UNKNOWN_VALUE } from "../tree-sitter/link/values.ts";

const LABELS = "<labels>";
export const UNLABELLED = "_";
/** Stands for the label of a trailing closure, which fits any parameter. */
export const TRAILING = "{}";

/** A parameter's label ends in `?` if it has a default, and in `*` if it is variadic. */
export const labelList = (file: Collector, labels: string[]): Ref => file.add("builtin", labels.join(" "), []);
export const bindLabels = (file: Collector, labels: string[]): void =>
  file.bind({ name: LABELS, role: "value", value: labelList(file, labels) });

function labelsAt({ file }: Scope, ref: Ref | undefined): string[] | undefined {
  const list = ref === undefined ? undefined : file.expression(ref);
  return list?.kind === "builtin" ? list.name.split(" ").filter(Boolean) : undefined;
}

export function labelsOf({ scope, binding }: Entry): string[] | undefined {
  const definition = binding.role === "function" ? scope.file.expression(binding.value) : undefined;
  const own = definition?.kind === "definition" ? scope.file.scope(definition.scope).named(LABELS)[0] : undefined;
  return labelsAt(scope, own?.binding.value);
}

export const bare = (label: string): string => label.replace(/[?*]$/, "");

function takes(declared: string[], given: string[]): boolean {
  let next = 0;
  for (const [index, label] of declared.entries()) {
    const isRequired = label === bare(label);
    const isLastChance = isRequired || declared.slice(index + 1).every((later) => later !== bare(later));
    const fits = given[next] === bare(label) || (given[next] === TRAILING && isLastChance);
    if (!fits && isRequired) return false;
    if (fits) next++;
    while (fits && label.endsWith("*") && given[next] === UNLABELLED) next++;
  }
  return next === given.length;
}

function labelled(query: Query, list: Ref | undefined): Query {
  const given = labelsAt(query.from, list) ?? [];
  // A closure in a variable takes no labels.
  const isUnlabelled = given.every((label) => label === UNLABELLED || label === TRAILING);
  const accepts = (entry: Entry) => {
    const declared = labelsOf(entry);
    return declared ? takes(declared, given) : entry.binding.role === "type" || isUnlabelled;
  };
  return { ...query, accepts };
}

const valueAt = (resolver: Resolver, ref: Ref | undefined, { from }: Query) => resolver.evaluate(from.file, ref);

export const LABELLED: Record<string, Derivation> = {
  function(resolver, [list, name], query) {
    const mention = query.from.file.expression(name as Ref);
    const at = mention?.kind === "name" ? mention.at : 0;
    return findName(resolver, labelled(query, list), at) ?? foreignValue(query.name);
  },
  method: (resolver, [list, owner], query) =>
    memberOf(resolver, valueAt(resolver, owner, query), labelled(query, list)),
  /** The type of the parameter that has a label, in which an argument such as `.name` is looked for. */
  argument: (resolver, [callee], query) =>
    mapOptions(valueAt(resolver, callee, query), (option) => {
      if (option.kind !== "definition") return option.kind === "foreign" ? foreignValue() : UNKNOWN_VALUE;
      const { scope, generics } = option;
      const labels = labelsAt(scope, scope.named(LABELS)[0]?.binding.value)?.map(bare) ?? [];
      const isOnly = labels.indexOf(query.name) === labels.lastIndexOf(query.name);
      const type = isOnly ? scope.facts.parameters?.[labels.indexOf(query.name)] : undefined;
      return substitute(resolver.evaluate(scope.file, type), generics);
    }),
  /** What runs when the callee turns out to be a type. */
  initialiser: (resolver, [list, type], query) =>
    mapOptions(
      valueAt(resolver, type, query),
      (option) =>
        findMember(resolver, option, labelled(query, list)) ?? (option.kind === "foreign" ? option : UNKNOWN_VALUE),
    ),
};
