import { extensionKey } from "../facts.ts";
import type { Resolver } from "./resolver.ts";
import type { Entry, Scope } from "./source-file.ts";
import {
  concrete,
  genericsOf,
  type Instance,
  identityOf,
  instanceOf,
  optionsOf,
  substitute,
  type Value,
} from "./values.ts";

const MAX_ANCESTORS = 100;

interface Ancestor {
  type: Value;
  depth: number;
}

function nameOf(value: Value): string | undefined {
  if (value.kind === "namespace") return value.key.slice(value.key.lastIndexOf(".") + 1);
  return value.kind === "foreign" ? value.name : "scope" in value ? value.scope.symbol?.name : undefined;
}

function isFor(resolver: Resolver, extension: Scope, owner: Value): boolean {
  const target = resolver.evaluate(extension.file, extension.facts.target);
  return optionsOf(target).some((option) => identityOf(option) === identityOf(owner));
}

/** The members called `name` that are declared for `owner` outside its body. */
export function extensionsOf(resolver: Resolver, owner: Value, name: string): Entry[] {
  const { program } = resolver;
  const ownerName = !resolver.rules.dynamic && program.hasExtensions() && nameOf(owner);
  if (!ownerName) return [];
  const key = extensionKey(ownerName);
  return program.hasScopes(key) ? program.members(key, name).filter(({ scope }) => isFor(resolver, scope, owner)) : [];
}

export function ownMembers(resolver: Resolver, type: Scope, name: string): Entry[] {
  const { key } = type.facts;
  const declared = key === undefined ? type.named(name) : resolver.program.members(key, name);
  const added = extensionsOf(resolver, { kind: "definition", scope: type }, name);
  return added.length > 0 ? [...declared, ...added] : declared;
}

/** The scopes that may give a type its bases. */
function partsOf(resolver: Resolver, type: Scope): Scope[] {
  const { program, rules } = resolver;
  if (type.facts.key !== undefined) return program.scopesWithBases(type.facts.key);
  const name = type.symbol?.name;
  const extensions =
    name && !rules.dynamic && program.hasExtensions() ? program.scopesWithBases(extensionKey(name)) : [];
  return [type, ...extensions.filter((scope) => isFor(resolver, scope, { kind: "definition", scope: type }))];
}

/** The type of `self` and then its ancestors, in the order in which members are looked for. */
export function ancestorsOf(resolver: Resolver, self: Instance): Value[] {
  const generics = self.args.length > 0 ? genericsOf(self.scope, self.args) : undefined;
  const types: Value[] = [self];
  for (const { type } of linearise(resolver, self.scope)) types.push(substitute(type, generics));
  return types;
}

/** Depth first, with a shared ancestor after all that inherit from it. */
function linearise(resolver: Resolver, type: Scope): Ancestor[] {
  return resolver.shared(type.file, type, "ancestors", [], () => {
    const bases = partsOf(resolver, type)
      .flatMap(({ file, facts }) => resolver.evaluateAll(file, [...(facts.bases ?? []), ...(facts.delegates ?? [])]))
      .flatMap((base) => optionsOf(instanceOf(concrete(base))));
    const all = bases.flatMap((base): Ancestor[] => {
      if (base.kind !== "instance") return [{ type: base, depth: 1 }];
      const generics = genericsOf(base.scope, base.args);
      const above = linearise(resolver, base.scope).map(({ type, depth }) => ({
        type: substitute(type, generics),
        depth: depth + 1,
      }));
      return [{ type: base, depth: 1 }, ...above];
    });
    if (resolver.rules.shallowestMemberWins) return all.sort((a, b) => a.depth - b.depth).slice(0, MAX_ANCESTORS);
    const lastPlace = new Map(all.map((ancestor, index) => [identityOf(ancestor.type), index]));
    return all.filter((ancestor, index) => lastPlace.get(identityOf(ancestor.type)) === index).slice(0, MAX_ANCESTORS);
  });
}

/** How far the receiver type of an extension function is from `receiver`; nothing if it does not apply. */
export function extensionDistance(resolver: Resolver, { scope, binding }: Entry, receiver: Value): number | undefined {
  const target = concrete(resolver.evaluate(scope.file, binding.receiver));
  if (target.kind === "unknown" || receiver.kind === "unknown") return MAX_ANCESTORS;
  const self = receiver.kind === "definition" ? instanceOf(receiver) : receiver;
  const types = self.kind === "instance" ? ancestorsOf(resolver, self) : [self];
  const distance = types.findIndex((type) => identityOf(type) === identityOf(target));
  if (distance >= 0) return distance;
  // How foreign types inherit from each other is not known.
  return target.kind === "foreign" && types.some(({ kind }) => kind === "foreign") ? MAX_ANCESTORS : undefined;
}
