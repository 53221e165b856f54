/**
 *     func move(to place: Place, animated: Bool = true)
 *     move(to: home)
 *
 * The labels of its arguments are part of a function's name, so a call looks only for functions that take them.
 */
import type { Collector } from "../../resolve/extract/collector.ts";
import { type Ref, UNKNOWN } from "../../resolve/facts.ts";
import { ancestorsOf } from "../../resolve/link/hierarchy.ts";
import { findMember } from "../../resolve/link/members.ts";
import { findName } from "../../resolve/link/names.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Derivation, Query } from "../../resolve/link/rules.ts";
import { memberOf } from "../../resolve/link/selection.ts";
import type { Entry, Scope } from "../../resolve/link/source-file.ts";
import {
  type Foreign,
  foreignValue,
  identityOf,
  mapOptions,
  substitute,
  UNKNOWN_VALUE,
  type Value,
} from "../../resolve/link/values.ts";
import { addedMember, isCollection, possiblyAdded, structOf } from "./standard.ts";

const LABELS = "<labels>";
export const UNLABELLED = "_";
/** Stands for the label of a trailing closure, which fits any parameter. */
export const TRAILING = "{}";

/** The type of a closure that is written as an argument. */
export const CLOSURE = "<closure>";

/** A parameter's label ends in `?` if it has a default, and in `*` if it is variadic. */
export const labelList = (file: Collector, labels: string[], types: Ref[] = []): Ref =>
  file.add("builtin", labels.join(" "), types);
export const bindLabels = (file: Collector, labels: string[]): void =>
  file.bind({ name: LABELS, role: "value", value: labelList(file, labels) });

function labelsAt({ file }: Scope, ref: Ref | undefined): string[] | undefined {
  const list = ref === undefined ? undefined : file.expression(ref);
  return list?.kind === "builtin" ? list.name.split(" ").filter(Boolean) : undefined;
}

function functionOf({ scope, binding }: Entry): Scope | undefined {
  const definition = binding.role === "function" ? scope.file.expression(binding.value) : undefined;
  return definition?.kind === "definition" ? scope.file.scope(definition.scope) : undefined;
}

export const labelsOf = (entry: Entry): string[] | undefined =>
  labelsAt(entry.scope, functionOf(entry)?.named(LABELS)[0]?.binding.value);

export const bare = (label: string): string => label.replace(/[?*]$/, "");

/** The position of the parameter that each argument goes to, if the labels fit. */
function placesOf(declared: string[], given: string[]): number[] | undefined {
  const places: number[] = [];
  for (const [index, label] of declared.entries()) {
    const isRequired = label === bare(label);
    const isLastChance = isRequired || declared.slice(index + 1).every((later) => later !== bare(later));
    const next = given[places.length];
    const fits = next === bare(label) || (next === TRAILING && isLastChance);
    if (!fits && isRequired) return undefined;
    if (fits) places.push(index);
    while (fits && label.endsWith("*") && given[places.length] === UNLABELLED) places.push(index);
  }
  return places.length === given.length ? places : undefined;
}

const isConcrete = (type: Value) =>
  structOf(type) !== undefined || (type.kind === "instance" && type.scope.symbol?.kind !== "interface");

/** Swift converts nothing by itself, so a struct, enum or class takes only itself and its subclasses. */
function isRuledOut(resolver: Resolver, given: Value, wanted: Value): boolean {
  if (given.kind === "foreign" && given.name === CLOSURE) return true;
  if (!isConcrete(given)) return false;
  // A subscript is taken to give an item, though with a range it gives a slice.
  if (structOf(wanted) === "ArraySlice" || (isCollection(given) && isCollection(wanted))) return false;
  if (given.kind !== "instance") return structOf(given) !== structOf(wanted);
  const ancestors = ancestorsOf(resolver, given);
  return !ancestors.some((type) => type.kind === "unknown" || identityOf(type) === identityOf(wanted));
}

function labelled(resolver: Resolver, query: Query, list: Ref | undefined): Query {
  const { file } = query.from;
  const given = labelsAt(query.from, list) ?? [];
  const call = list === undefined ? undefined : file.expression(list);
  const types = call?.kind === "builtin" ? call.args : [];
  // A closure in a variable takes no labels.
  const isUnlabelled = given.every((label) => label === UNLABELLED || label === TRAILING);
  const accepts = (entry: Entry) => {
    const declared = labelsOf(entry);
    if (!declared) return entry.binding.role === "type" || isUnlabelled;
    const fits = (place: number, index: number) => {
      // Which of several parameters with defaults takes a trailing closure is not worked out.
      if (types[index] === UNKNOWN || (given[index] === TRAILING && declared[place]?.endsWith("?"))) return true;
      const wanted = resolver.evaluate(entry.scope.file, functionOf(entry)?.facts.parameters?.[place]);
      return !isConcrete(wanted) || !isRuledOut(resolver, resolver.evaluate(file, types[index]), wanted);
    };
    return placesOf(declared, given)?.every(fits) === true;
  };
  return { ...query, accepts };
}

const isFunctionType = (type: Value): type is Foreign => type.kind === "foreign" && type.name === "function";

const valueAt = (resolver: Resolver, ref: Ref | undefined, { from }: Query) => resolver.evaluate(from.file, ref);

export const LABELLED: Record<string, Derivation> = {
  function(resolver, [list, name], query) {
    const mention = query.from.file.expression(name as Ref);
    const at = mention?.kind === "name" ? mention.at : 0;
    const asked = labelled(resolver, query, list);
    const found = findName(resolver, asked, at);
    if (found) return found;
    const self = findName(resolver, { name: "this", want: "value", from: query.from }, at);
    const added = self && (addedMember(resolver, self, asked) ?? possiblyAdded(resolver, self, asked));
    return added ?? foreignValue(query.name);
  },
  method: (resolver, [list, owner], query) =>
    memberOf(resolver, valueAt(resolver, owner, query), labelled(resolver, query, list)),
  /** The type of the parameter that has a label, in which an argument such as `.name` is looked for. */
  argument: (resolver, [callee], query) =>
    mapOptions(valueAt(resolver, callee, query), (option) => {
      if (option.kind !== "definition") return option.kind === "foreign" ? foreignValue() : UNKNOWN_VALUE;
      const { scope, generics } = option;
      if (query.name === TRAILING) {
        const [only, another] = resolver.evaluateAll(scope.file, scope.facts.parameters).filter(isFunctionType);
        return only && !another ? substitute(only, generics) : UNKNOWN_VALUE;
      }
      const labels = labelsAt(scope, scope.named(LABELS)[0]?.binding.value)?.map(bare) ?? [];
      const isOnly = labels.indexOf(query.name) === labels.lastIndexOf(query.name);
      const type = isOnly ? scope.facts.parameters?.[labels.indexOf(query.name)] : undefined;
      return substitute(resolver.evaluate(scope.file, type), generics);
    }),
  /** What a closure of this type must return. */
  result: (resolver, [type], query) =>
    mapOptions(valueAt(resolver, type, query), (option) => (isFunctionType(option) && option.args[0]) || UNKNOWN_VALUE),
  /** What runs when the callee turns out to be a type. */
  initialiser: (resolver, [list, type], query) =>
    mapOptions(
      valueAt(resolver, type, query),
      (option) =>
        findMember(resolver, option, labelled(resolver, query, list)) ??
        (option.kind === "foreign" ? option : UNKNOWN_VALUE),
    ),
};
