/**
 *     class Base { void pick(int slot) {} }
 *     class Shelf extends Base { void pick(String title) {} }      // shelf.pick(4) calls Base.pick
 *
 * Chooses among the overloads, own and inherited, that take as many arguments as a call has. The code is taken to
 * compile, so the last one that is not ruled out is the one. Where more remain, each is only possible.
 */
import type { Link } from "../../languages/api/language.ts";
import { CONSTRUCTOR, MANY } from "../facts.ts";
import { takes } from "./bindings.ts";
import { ancestorsOf, ownMembers } from "./hierarchy.ts";
import { edgeBetween } from "./inheritance.ts";
import { prefer } from "./nearness.ts";
import { bestOf, type Overload, type TypeSystem } from "./overload-ranking.ts";
import type { Resolver } from "./resolver.ts";
import type { Derivation, Query } from "./rules.ts";
import type { Entry, Scope, SourceFile } from "./source-file.ts";
import {
  type Definition,
  doubtful,
  foreignValue,
  genericsOf,
  type Instance,
  optionsOf,
  SELF,
  substitute,
  union,
  type Value,
} from "./values.ts";

export const overloadChooser =
  (types: TypeSystem): Derivation =>
  (resolver, [callee, ...args], query) => {
    const { file } = query.from;
    const found = resolver.evaluate(file, callee);
    const first = optionsOf(found)[0];
    if (!isFunction(first)) return query.name === CONSTRUCTOR ? foreignValue() : found;
    const self = receiverOf(found);
    if (self && found === first && isAlone(resolver, self.scope, query.name)) return found;
    const ancestors = self ? ancestorsOf(resolver, self) : [];
    const overloads = self ? inherited(resolver, types, self, first, query) : listed(resolver, found);
    if (!overloads) return found;
    // A class without such a constructor does not take that of its base.
    if (overloads.length === 0) return query.name === CONSTRUCTOR ? foreignValue() : found;
    const hasUnseen =
      !types.hasHiddenConversions && query.name !== CONSTRUCTOR && ancestors.some(({ kind }) => kind !== "instance");
    if (overloads.length === 1 && !hasUnseen) return overloads[0]?.value as Value;

    const given = args.map((ref) => types.argument(resolver, file, ref));
    const best = [...new Set(bestOf(resolver, types, overloads, given).map(({ value }) => value))];
    if (best.length === 0 && hasUnseen) return foreignValue(query.name);
    if (best.length === 1) return best[0] as Value;
    const left = best.length > 0 ? best : overloads.map(({ value }) => value);
    // Two symbols leave each other possible, and the type of the result stays known.
    return left.filter(({ via }) => via).length > 1 ? union(left) : doubtful(union(left));
  };

const isFunction = (value: Value | undefined): value is Value & Definition =>
  value?.kind === "definition" && value.scope.facts.kind === "function";

/** Whether a type has one method of this name, and no ancestor that could hide another. Most calls are such. */
function isAlone(resolver: Resolver, type: Scope, name: string): boolean {
  return resolver.shared(type.file, type, `alone ${name}`, false, () => {
    const ancestors = ancestorsOf(resolver, { kind: "instance", scope: type, args: [] });
    const counts = ancestors.map((one) =>
      one.kind === "instance" ? ownMembers(resolver, one.scope, name).length : Infinity,
    );
    return counts.reduce((sum, count) => sum + count) === 1 && name !== CONSTRUCTOR;
  });
}

/** The one instance whose methods these are. */
function receiverOf(found: Value): Instance | undefined {
  const receivers = optionsOf(found).flatMap((option) => {
    if (option.kind === "definition") return [option.generics?.get(SELF)];
    // Overloads past the most that a value holds are gathered anew.
    return option.kind === "unknown" && option.reaches === "callables" ? [] : [undefined];
  });
  const [self] = receivers;
  const isOne = receivers.every(
    (one) => one?.kind === "instance" && self?.kind === "instance" && one.scope === self.scope,
  );
  return isOne ? (self as Instance) : undefined;
}

/** Functions outside classes, which the look-up of their name has already gathered. */
function listed(resolver: Resolver, found: Value): Overload[] | undefined {
  const overloads = optionsOf(found).map((option) => {
    if (!isFunction(option) || option.generics?.has(SELF)) return undefined;
    const entry = ownerOf(option.scope)
      ?.named(option.via?.name ?? "")
      .find(({ binding }) => binding.symbol === option.scope.facts.symbol);
    return entry && overloadOf(resolver, option, entry);
  });
  return overloads.every((one) => one !== undefined) ? overloads : undefined;
}

/** The scope that declares a function, beyond the one for its type parameters. */
const ownerOf = ({ facts, parent }: Scope) => (facts.typeParameters ? parent?.parent : parent);

function overloadOf(resolver: Resolver, value: Value & Definition, { binding }: Entry): Overload {
  const declared = resolver.evaluateAll(value.scope.file, value.scope.facts.parameters);
  const parameters = declared.map((type) => substitute(type, value.generics));
  return { value, parameters, isVariadic: binding.arity?.most === MANY, isWeak: binding.weak };
}

function declaredIn(resolver: Resolver, type: Instance, self: Instance, query: Query): Overload[] {
  return ownMembers(resolver, type.scope, query.name).flatMap((entry) => {
    const { scope, binding } = entry;
    const value = binding.role === "function" && takes(binding, query) && resolver.evaluate(scope.file, binding.value);
    if (!value || !isFunction(value)) return [];
    const generics = genericsOf(scope, type.args).set(SELF, self);
    const via = scope.file.symbol(binding.symbol);
    return [overloadOf(resolver, { kind: "definition", scope: value.scope, generics, via }, entry)];
  });
}

/** The overloads of the ancestor that declares `first`, and those above it that are not overridden. */
function inherited(resolver: Resolver, types: TypeSystem, self: Instance, first: Definition, query: Query): Overload[] {
  const overloads: Overload[] = [];
  const ancestors = ancestorsOf(resolver, self);
  // `super(...)` reaches the first base.
  const constructed = ancestors.slice(0, 2);
  for (const type of query.name === CONSTRUCTOR ? constructed : ancestors) {
    const here = type.kind === "instance" ? declaredIn(resolver, type, self, query) : [];
    if (overloads.length === 0 && !here.some(({ value }) => value.scope === first.scope)) continue;
    const isInherited = ({ value }: Overload) => overloads.length === 0 || value.via?.exported !== false;
    overloads.push(
      ...here.filter((one) => isInherited(one) && !overloads.some((lower) => overrides(types, lower, one))),
    );
    if (query.name === CONSTRUCTOR) break;
  }
  return prefer(overloads, ({ isWeak }) => !isWeak);
}

function overrides(types: TypeSystem, { parameters }: Overload, above: Overload): boolean {
  if (parameters.length !== above.parameters.length) return false;
  return parameters.every((type, index) => types.same(type, above.parameters[index] as Value) !== false);
}

/** The `overrides` edges of a file, for `Rules.implementations`. A namesake with other parameters is an overload. */
export const overridesBySignature =
  (types: TypeSystem) =>
  (resolver: Resolver, file: SourceFile): Link[] =>
    file.ownScopes().flatMap((scope) => {
      const bases = scope.facts.kind === "type" ? resolver.evaluateAll(file, scope.facts.bases).flatMap(optionsOf) : [];
      return bases.flatMap((base) => (base.kind === "instance" ? overridesOf(resolver, types, scope, base) : []));
    });

function overridesOf(resolver: Resolver, types: TypeSystem, type: Scope, base: Instance): Link[] {
  const ancestors = ancestorsOf(resolver, base).filter((ancestor) => ancestor.kind === "instance");
  return type.entries.flatMap((entry) => {
    const { name, symbol, value } = entry.binding;
    const [method, definition] = [type.file.symbol(symbol), resolver.evaluate(type.file, value)];
    if (method?.kind !== "method" || name === CONSTRUCTOR || !isFunction(definition)) return [];
    const own = overloadOf(resolver, definition, entry);
    for (const ancestor of ancestors) {
      const above = declaredIn(resolver, ancestor, base, { name, want: "any", from: type });
      // A method that has no list of parameters, such as one in a configuration file, goes by its name alone.
      const fits = (one: Overload) => !definition.scope.facts.parameters || overrides(types, own, one);
      const found = above.filter((one) => one.value.via?.exported && fits(one));
      if (found.length > 0)
        return found.flatMap((one) => edgeBetween(method, one.value.via, "overrides", found.length === 1));
    }
    return [];
  });
}
