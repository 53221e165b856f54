import { ANY_COUNT, type Binding, type Role } from "../facts.ts";
import { extensionDistance } from "./hierarchy.ts";
import { nearest, prefer } from "./nearness.ts";
import type { Resolver } from "./resolver.ts";
import type { Query } from "./rules.ts";
import type { Entry } from "./source-file.ts";
import { ANY_CALLABLE, doubtful, type Generics, mapOptions, substitute, union, type Value } from "./values.ts";

/** More namesakes than this are not weighed one by one. */
const MAX_CANDIDATES = 32;

/** The value of the best of `all` for `query`, or nothing if none of them can be meant. */
export function choose(
  resolver: Resolver,
  all: Entry[],
  query: Query,
  genericsIn?: (entry: Entry) => Generics,
): Value | undefined {
  const entries = query.accepts ? all.filter(query.accepts) : all;
  if (entries.length === 0) return undefined;
  const only = entries.length === 1 ? (entries[0] as Entry) : undefined;
  if (only && isPlainMatch(resolver, only, query)) return valueOfEntry(resolver, only, query, genericsIn?.(only));
  const fitting = bestFitting(resolver, entries, query);
  const isScattered = fitting.some(({ scope }) => scope.file !== query.from.file);
  const { entries: chosen, certain } = (isScattered ? resolver.rules.choose?.(fitting, query) : undefined) ?? {
    entries: nearest(fitting, query.from.file.path, ({ scope }) => scope.file.path),
    certain: true,
  };
  if (chosen.length === 0) {
    const imports = entries.filter(({ binding }) => binding.role === "import").slice(-MAX_CANDIDATES);
    const found = imports.flatMap(({ scope, binding }) => resolver.follow(scope.file, binding.value, query) ?? []);
    return found.length > 0 ? union(found) : undefined;
  }
  const strongest = prefer(chosen, ({ binding }) => !binding.weak);
  const candidates = prefer(strongest, ({ binding }) => takes(binding, query));
  const values = candidates
    .slice(0, MAX_CANDIDATES)
    .flatMap((entry) => valueOfEntry(resolver, entry, query, genericsIn?.(entry)) ?? []);
  if (candidates.length > MAX_CANDIDATES) values.push(ANY_CALLABLE);
  if (values.length === 0) return undefined;
  return certain ? union(values) : doubtful(union(values));
}

/** The usual case, in which there is nothing to weigh. */
function isPlainMatch({ rules }: Resolver, { scope, binding }: Entry, query: Query): boolean {
  const { want, extending, from } = query;
  if (
    extending ||
    (scope.file !== from.file && (binding.private || (rules.choose && !rules.choosesOnlyAmongSeveral))) ||
    !takes(binding, query)
  )
    return false;
  if (!rules.roles || binding.role === "import" || want === "any") return true;
  return rules.roles[typeof want === "number" ? "call" : want].includes(binding.role);
}

function bestFitting(resolver: Resolver, entries: Entry[], query: Query): Entry[] {
  const { roles, overloadsAcrossScopes, choose } = resolver.rules;
  const { want, extending, from } = query;
  const usable = entries.filter(
    ({ scope, binding }) =>
      (!overloadsAcrossScopes || takes(binding, query)) && (!binding.private || choose || scope.file === from.file),
  );
  const withRole = (role: Role) => usable.filter(({ binding }) => binding.role === role);
  if (extending) return closestExtensions(resolver, withRole("extension"), extending);
  if (!roles) return usable;
  if (want === "any") return usable.filter(({ binding }) => binding.role !== "import");
  const order = roles[typeof want === "number" ? "call" : want];
  return order.map(withRole).find((found) => found.length > 0) ?? [];
}

function closestExtensions(resolver: Resolver, entries: Entry[], receiver: Value): Entry[] {
  const distances = entries.map((entry) => extensionDistance(resolver, entry, receiver) ?? Infinity);
  const least = distances.reduce((a, b) => Math.min(a, b), Number.MAX_VALUE);
  return entries.filter((_, index) => distances[index] === least);
}

export function takes({ arity }: Binding, { want }: Pick<Query, "want">): boolean {
  return !arity || typeof want !== "number" || want === ANY_COUNT || (arity.least <= want && want <= arity.most);
}

function valueOfEntry(
  resolver: Resolver,
  { scope, binding }: Entry,
  query: Query,
  generics?: Generics,
): Value | undefined {
  if (binding.role === "import") return resolver.follow(scope.file, binding.value, query);
  const via = scope.file.symbol(binding.symbol);
  return mapOptions(substitute(resolver.evaluate(scope.file, binding.value), generics), (option) => {
    if (option.kind === "definition" && generics) return { kind: "definition", scope: option.scope, generics, via };
    if (option.kind === "unknown" || (option.kind === "nothing" && via)) return { kind: option.kind, via };
    return option.via === via ? option : { ...option, via };
  });
}

/** The bindings of one name in one scope that can hold at the offset `at`. */
export function reaching<Item extends { binding: Binding }>(entries: Item[], at: number): Item[] {
  if (entries.every(({ binding }) => binding.from === undefined)) return entries;
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (((entries[middle] as Item).binding.from ?? 0) <= at) low = middle + 1;
    else high = middle;
  }
  const found: Item[] = [];
  for (const entry of entries.slice(Math.max(0, low - MAX_CANDIDATES), low).reverse()) {
    const { from, until, temporary } = entry.binding;
    const isInBranch = until === undefined || at <= until;
    if (isInBranch || !temporary) found.push(entry);
    if (isInBranch && from !== undefined) break;
  }
  return found;
}
