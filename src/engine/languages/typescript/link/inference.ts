/** `first<T>(items: T[])` called with ovens: finds `T` by laying the argument's type over the parameter's. */

import { Lazy } from "../../../resolve/memo/lazy.ts";
import { forEachRef } from "../fields.ts";
import { isTable, type Ref } from "../terms.ts";
import { PARTS } from "./answers.ts";
import { typeOf } from "./evaluate.ts";
import { asInstanceOf } from "./heritage.ts";
import { arrayOf } from "./instances.ts";
import { elementOf, indexTypeOf, memberNodes, membersNamed } from "./members.ts";
import type { Node, NodeOf } from "./node.ts";
import { fits } from "./relation.ts";
import { alternatives, apparent, expand, resolve } from "./resolve.ts";
import { fixedCount, parameterAt, signaturesOf } from "./signatures.ts";
import { type ClassLike, EXTERNAL_TYPE, substitute, type Type, type TypeOf, UNKNOWN_TYPE, unionOf } from "./types.ts";

/** How many levels of members are compared when two types are not related by name. */
const MAX_STRUCTURAL_DEPTH = 3;

/** Whether the type written at `node` names `parameter`. */
export function mentions(node: Node, parameter: Node): boolean {
  if (node.unit !== parameter.unit) return false;
  // Whatever names the parameter was written after it.
  const reached = new Set<Ref>();
  const reach = (ref: Ref) => ref >= parameter.ref && reached.add(ref);
  reach(node.ref);
  for (const ref of reached) {
    if (ref === parameter.ref) return true;
    const { term } = node.at(ref);
    if (isTable(term)) node.unit.ask(PARTS.allMembers(term));
    if (term.kind !== "binding") forEachRef(term, reach);
  }
  return false;
}

function mayHold(type: Type, parameter: Node): boolean {
  const some = (types: readonly Type[]) => types.some((each) => Lazy.step(false, () => mayHold(each, parameter)));
  switch (type.kind) {
    case "parameter":
      return type.node === parameter;
    case "instance":
    case "alias":
      return some(type.typeArguments);
    case "union":
    case "intersection":
    case "tuple":
      return some(type.parts);
    case "object":
      return type.bindings !== undefined || mentions(type.node, parameter);
    default:
      return type.kind === "later";
  }
}

/** What `parameter` must be for `source` to match `pattern`. */
export function inferFrom(pattern: Type, source: Type, parameter: Node, depth = 0): Type | undefined {
  if (pattern.kind === "parameter") return pattern.node === parameter ? source : undefined;
  if (!mayHold(pattern, parameter)) return undefined;
  return Lazy.step(undefined, () => {
    const infer = (part: Type, from: Type | undefined) => from && inferFrom(part, from, parameter, depth);
    if (pattern.kind === "later") return infer(pattern.get(), source);
    if (source.kind === "later") return infer(pattern, source.get());
    if (pattern.kind === "alias") {
      const isSameAlias = source.kind === "alias" && source.node === pattern.node;
      const byName = isSameAlias
        ? firstOf(pattern.typeArguments, (each, index) => infer(each, source.typeArguments[index]))
        : undefined;
      return byName ?? infer(expand(pattern), source);
    }
    if (pattern.kind === "intersection") return firstOf(pattern.parts, (part) => infer(part, source));
    if (pattern.kind === "union") return inferFromUnion(pattern, source, parameter, depth);
    const found = alternatives(source, apparent).flatMap(
      (each) => inferFromStructure(pattern, each, parameter, depth) ?? [],
    );
    return found.length === 0 ? undefined : unionOf(found);
  });
}

function firstOf<Item>(
  items: readonly Item[],
  find: (item: Item, index: number) => Type | undefined,
): Type | undefined {
  for (const [index, item] of items.entries()) {
    const found = find(item, index);
    if (found) return found;
  }
  return undefined;
}

/** In `T | Promise<T> | string`, the bare `T` takes what the other parts do not. */
function inferFromUnion({ parts }: TypeOf<"union">, source: Type, parameter: Node, depth: number): Type | undefined {
  const isBare = (part: Type) => part.kind === "parameter" && part.node === parameter;
  const others = parts.filter((part) => !isBare(part));
  const found = alternatives(source).flatMap((each) => {
    const inOthers = firstOf(others, (part) => inferFrom(part, each, parameter, depth));
    if (inOthers) return inOthers;
    return others.length < parts.length && !others.some((part) => fits(each, part) === "yes") ? each : [];
  });
  return found.length === 0 ? undefined : unionOf(found);
}

function inferFromStructure(pattern: Type, source: Type, parameter: Node, depth: number): Type | undefined {
  if (source.kind === "unknown") return pattern.kind === "object" ? undefined : UNKNOWN_TYPE;
  if (pattern.kind === "tuple") {
    const partAt = (index: number) =>
      source.kind === "tuple" ? (source.parts[index] ?? UNKNOWN_TYPE) : elementOf(source);
    return firstOf(pattern.parts, (part, index) => inferFrom(part, partAt(index), parameter, depth));
  }
  if (pattern.kind === "instance") {
    const declaration = pattern.declarations[0] as ClassLike;
    const related = asInstanceOf(source.kind === "tuple" ? arrayOf(source) : source, declaration);
    if (related)
      return firstOf(pattern.typeArguments, (each, index) =>
        inferFrom(each, related.typeArguments[index] ?? UNKNOWN_TYPE, parameter, depth),
      );
    if (declaration.unit.isBuiltin) return undefined;
  }
  // A library's class makes objects of that library.
  const maker = source === EXTERNAL_TYPE ? signaturesOf(pattern, "new").at(-1) : undefined;
  if (maker) return inferFrom(maker.result(maker.bindings), source, parameter, depth);
  if (depth >= MAX_STRUCTURAL_DEPTH || source.kind === "primitive" || source.kind === "external") return undefined;
  return (
    inferFromSignature(pattern, source, parameter, depth + 1) ?? inferFromMembers(pattern, source, parameter, depth + 1)
  );
}

function inferFromSignature(pattern: Type, source: Type, parameter: Node, depth: number): Type | undefined {
  return firstOf(["call", "new"] as const, (use) => {
    const wanted = signaturesOf(pattern, use).at(-1);
    const given = wanted && signaturesOf(source, use).at(-1);
    if (!wanted?.node || !given) return undefined;
    const returned = wanted.node.at(wanted.node.term.returns);
    const guarded = given.node?.at(given.node.term.returns);
    if (returned.is("predicate") && guarded?.is("predicate")) {
      const [from, to] = [typeOf(returned.at(returned.term.type)), typeOf(guarded.at(guarded.term.type))];
      return inferFrom(substitute(from, wanted.bindings), substitute(to, given.bindings), parameter, depth);
    }
    const result = wanted.result(wanted.bindings);
    const fromResult = mayHold(result, parameter)
      ? inferFrom(result, given.result(given.bindings), parameter, depth)
      : undefined;
    if (fromResult) return fromResult;
    const rest = wanted.node.term.rest;
    const passed = Array.from(
      { length: fixedCount(given) },
      (_, position) => parameterAt(given, position) ?? UNKNOWN_TYPE,
    );
    if (rest !== null && wanted.node.at(rest) === parameter)
      return { kind: "tuple", node: parameter, parts: passed.slice(fixedCount(wanted)) };
    return firstOf(passed, (type, position) =>
      resolve(type).kind === "unknown"
        ? undefined
        : inferFrom(parameterAt(wanted, position) ?? UNKNOWN_TYPE, type, parameter, depth),
    );
  });
}

function inferFromMembers(pattern: Type, source: Type, parameter: Node, depth: number): Type | undefined {
  // Two named types that are unrelated by name are rarely related by structure, and comparing them is costly.
  if (pattern.kind === "instance" && source.kind === "instance" && depth > 1) return undefined;
  if (pattern.kind === "object" && pattern.node.is("mapped")) {
    const { node, bindings } = pattern;
    const keys = typeOf(node.at((node.at(node.term.key) as NodeOf<"typeParameter">).term.constraint));
    if (keys.kind === "keyof") return inferFrom(substitute(keys.operand, bindings), source, parameter, depth);
    return inferFrom(substitute(typeOf(node.at(node.term.template)), bindings), indexTypeOf(source), parameter, depth);
  }
  if (source.kind === "module") return undefined;
  return firstOf(memberNames(source.kind === "object" && source.node.is("shape") ? source : pattern), (name) => {
    const [wanted] = membersNamed(pattern, name);
    if (!wanted || !mayHold(wanted.type.kind === "later" ? wanted.type.get() : wanted.type, parameter))
      return undefined;
    const [given] = membersNamed(source, name);
    return given && !given.isOpen ? inferFrom(wanted.type, given.type, parameter, depth) : undefined;
  });
}

const memberNames = (type: Type): string[] => memberNodes(type).map(({ term }) => term.name);
