/**
 *     impl Display for Key { fn fmt(&self, f: &mut Formatter) -> Result { … } }
 *     impl<T: Read> ReadExt for T {}
 *
 * A type may have a method of one name from several traits, and methods from traits that never name it.
 */
import { extensionKey } from "../../resolve/facts.ts";
import { choose } from "../../resolve/link/bindings.ts";
import { extensionsOf } from "../../resolve/link/hierarchy.ts";
import { instanceMember } from "../../resolve/link/members.ts";
import { findName } from "../../resolve/link/names.ts";
import { prefer } from "../../resolve/link/nearness.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Query } from "../../resolve/link/rules.ts";
import type { Scope } from "../../resolve/link/source-file.ts";
import {
  concrete,
  foreignValue,
  identityOf,
  instanceOf,
  optionsOf,
  SELF,
  union,
  type Value,
} from "../../resolve/link/values.ts";

/** The key of the scopes that bind the name of each trait's method to the trait. */
export const TRAIT_METHODS_KEY = "trait methods";
/** Provided for a trait that is implemented for a type parameter. */
export const blanketKey = (trait: string): string => `blanket ${trait}`;

export function implAround(start: Scope | undefined): Scope | undefined {
  let scope = start;
  while (scope && scope.facts.kind !== "extension") scope = scope.parent;
  return scope;
}

const implOf = (method: Value) => (method.kind === "definition" ? implAround(method.scope) : undefined);
const traitOf = (resolver: Resolver, impl: Scope | undefined) =>
  impl?.facts.bases && identityOf(resolver.evaluate(impl.file, impl.facts.bases[0]));

/** The methods called `query.name` that `type` has from its implementations of `trait`. */
export function implementedBy(resolver: Resolver, type: Value, trait: Value, query: Query): Value | undefined {
  if (type.kind !== "instance" && type.kind !== "foreign") return undefined;
  const entries = extensionsOf(resolver, type, query.name).filter(
    ({ scope }) => traitOf(resolver, scope) === identityOf(trait),
  );
  return choose(resolver, entries, query, () => new Map([[SELF, type]]));
}

/** Inside an `impl` its trait is in scope. Were another with this method too, the call would not compile. */
export const ofTraitInScope = (resolver: Resolver, methods: Value[], from: Scope): Value[] =>
  prefer(methods, (method) => {
    const trait = traitOf(resolver, implOf(method));
    return trait !== undefined && trait === traitOf(resolver, implAround(from));
  });

const isNamed = (type: Value) =>
  type.kind === "instance" || (type.kind === "foreign" && type.name !== "" && !type.receiver);

const firstParameter = (resolver: Resolver, method: Value) =>
  method.kind === "definition" ? resolver.evaluate(method.scope.file, method.scope.facts.parameters?.[0]) : method;

export const takes = (resolver: Resolver, method: Value, argument: Value): boolean =>
  isNamed(argument) && identityOf(firstParameter(resolver, method)) === identityOf(argument);

/** Whether the method's first parameter and the argument are both known, and differ. */
export const refuses = (resolver: Resolver, method: Value, argument: Value): boolean =>
  isNamed(argument) && isNamed(firstParameter(resolver, method)) && !takes(resolver, method, argument);

/** `From<A>` and `From<B>`: those whose first parameter has the argument's type, or else all that may have. */
export function takingArgument(resolver: Resolver, methods: Value[], argument: Value): Value[] {
  const fitting = prefer(methods, (method) => takes(resolver, method, argument));
  const isPassedAlike = (method: Value) =>
    takes(resolver, method, argument) && firstParameter(resolver, method).qualifier === argument.qualifier;
  return prefer(fitting, isPassedAlike);
}

/** A method that `owner` does not declare, and that one of the project's traits has. */
export function fromOtherTrait(resolver: Resolver, owner: Value, query: Query): Value | undefined {
  const { program } = resolver;
  if (owner.kind === "foreign") {
    const slice = owner.name === "String" ? "str" : owner.name === "Vec" ? "list" : undefined;
    const bases = [owner.name, slice]
      .flatMap((name) => (name ? program.scopesWithBases(extensionKey(name)) : []))
      .filter(({ file, facts }) => resolver.evaluate(file, facts.target).kind === "foreign")
      .flatMap(({ file, facts }) => resolver.evaluateAll(file, facts.bases));
    const found =
      (slice && choose(resolver, extensionsOf(resolver, foreignValue(slice), query.name), query)) ||
      bases.map((base) => base.kind === "instance" && instanceMember(resolver, base, query)).find(Boolean);
    if (found) return found;
  }
  const methods = program.members(TRAIT_METHODS_KEY, query.name).flatMap(({ scope, binding }) => {
    const trait = instanceOf(resolver.evaluate(scope.file, binding.value));
    const name = trait.kind === "instance" ? (trait.scope.symbol?.name ?? "") : "";
    const isBlanket = program.lookups.isProvided(blanketKey(name));
    // A macro may have implemented it for one of the project's types.
    const method =
      trait.kind === "instance" && (isBlanket || owner.kind === "instance") && instanceMember(resolver, trait, query);
    if (!method) return [];
    const inScope = findName(resolver, { name, want: "type", from: query.from }, Infinity);
    // A type from outside may have a method of its own by that name.
    const isBound = isBlanket && owner.kind === "instance" && inScope && identityOf(inScope) === identityOf(trait);
    return optionsOf(method).map((option) => ({ ...option, isAside: !isBound }));
  });
  const bound = methods.filter(({ isAside }) => !isAside);
  if (bound.length > 0) return union(bound);
  return methods.length > 0 ? union([{ ...foreignValue(query.name), receiver: owner }, ...methods]) : undefined;
}

/** Rust has no overloads, so namesakes that no trait or type argument tells apart are under different `cfg`s. */
export function areTwins(resolver: Resolver, options: Value[]): boolean {
  if (options.some(({ via }) => !via || via.kind !== options[0]?.via?.kind)) return false;
  if (options[0]?.via?.kind !== "method") return true;
  const owners = options.map((method) => {
    const impl = implOf(method);
    const type = impl && concrete(resolver.evaluate(impl.file, impl.facts.target));
    return { impl, type: type && identityOf(type), header: `${impl?.facts.key} ${impl?.facts.typeParameters}` };
  });
  if (owners.some(({ impl, header }) => !impl || header !== owners[0]?.header)) return false;
  const distinct = (key: "impl" | "type") => new Set(owners.map((owner) => owner[key])).size;
  return owners.every(({ impl }) => !impl?.facts.bases) || distinct("impl") === 1 || distinct("type") === owners.length;
}
