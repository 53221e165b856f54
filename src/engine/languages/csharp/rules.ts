import { posix } from "node:path";
import { CONSTRUCTOR, OVERLOAD } from "../../resolve/facts.ts";
import { choose } from "../../resolve/link/bindings.ts";
import { library } from "../../resolve/link/library.ts";
import { findMember } from "../../resolve/link/members.ts";
import { nearest, prefer } from "../../resolve/link/nearness.ts";
import { overloadChooser, overridesBySignature } from "../../resolve/link/overloads.ts";
import type { Program } from "../../resolve/link/program.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Query, Rules } from "../../resolve/link/rules.ts";
import type { Entry } from "../../resolve/link/source-file.ts";
import { doubtful, foreignValue, UNKNOWN_VALUE, type Value } from "../../resolve/link/values.ts";
import { afterKeyword, operatorsNamed, SUBSCRIPT } from "../../resolve/operators.ts";
import { CSHARP_TYPES } from "./conversions.ts";
import { INDEXER } from "./declarations.ts";
import { injected } from "./injection.ts";
import { extensionsKey, GLOBAL_USINGS } from "./namespaces.ts";
import { projectsOf } from "./projects.ts";

const LIBRARY = library({
  item: `First FirstOrDefault Last LastOrDefault Single SingleOrDefault ElementAt Find Pop Peek Dequeue MinBy MaxBy Value
    Result Current Object GetValueOrDefault GetOrAdd`,
  same: "Where OrderBy OrderByDescending ThenBy Skip Take Distinct Concat Reverse AsEnumerable ConfigureAwait",
  items: "ToList ToArray ToHashSet Values GetEnumerator",
  mapped: "Select",
  visitors: `Select SelectMany Where Any All Count First FirstOrDefault Last LastOrDefault Single SingleOrDefault OrderBy
    OrderByDescending ThenBy GroupBy ToDictionary Sum Min Max MinBy MaxBy ForEach Find RemoveAll`,
});

/** A type's own method wins over an extension, and those of the library cannot be seen. These are the usual ones. */
const OBJECT_METHODS = /^(ToString|Equals|GetHashCode|GetType)$/;
const LIBRARY_METHODS = new RegExp(
  `${OBJECT_METHODS.source}|^(Add|AddRange|Append|Clear|Contains|CopyTo|EndsWith|IndexOf|Insert|Read|Remove|Replace|Split|StartsWith|ToArray|Trim|Write)$`,
);

/** The name by which the shared resolver knows a collection. */
const foreignName = (name: string) => name.replace(/`\d+$/, "").replace(/Dictionary$|^KeyValuePair$/, "Map");

export function csharpRules(program: Program): Rules {
  const { homeOf, seenFrom, usingsOf } = projectsOf(program.lookups);

  function throughGlobalUsings(resolver: Resolver, query: Query): Value | undefined {
    const home = homeOf(query.from.file.folder);
    const scopes = program.scopesWithKey(GLOBAL_USINGS).filter(({ file }) => homeOf(file.folder) === home);
    let found = choose(
      resolver,
      scopes.flatMap((scope) => scope.named(query.name)),
      query,
    );
    for (const { file, facts } of scopes) {
      for (const { value } of facts.opens ?? []) found ??= findMember(resolver, resolver.evaluate(file, value), query);
    }
    for (const key of usingsOf(home)) found ??= findMember(resolver, { kind: "namespace", key }, query);
    return found;
  }

  return {
    roles: { type: ["type"], value: ["value", "type", "function"], call: ["function", "value", "extension"] },
    overloadsAcrossScopes: true,
    impliedImports: true,
    constructorName: CONSTRUCTOR,
    indexMethod: INDEXER,
    library: LIBRARY,
    implementations: overridesBySignature(CSHARP_TYPES),
    invokeMethod: "Invoke",
    derivations: {
      injected,
      operator: operatorsNamed((sign) => (sign === SUBSCRIPT ? [INDEXER] : afterKeyword(sign)), true),
      [OVERLOAD]: overloadChooser(CSHARP_TYPES),
      /** `a ?? b` has the type of `a`, except that a missing number is filled in. */
      present(resolver, [left], { from }) {
        const value = resolver.evaluate(from.file, left);
        return value.kind === "foreign" && value.name.endsWith("?") ? foreignValue() : value;
      },
      firstDeclared: (resolver, options, { from }) =>
        resolver.evaluateAll(from.file, options).find(({ kind }) => kind === "definition") ?? UNKNOWN_VALUE,
    },
    unbound: (_, { name }) => foreignValue(foreignName(name)),
    member(resolver, owner, query) {
      if (owner.kind !== "namespace") return undefined;
      if (owner.key === GLOBAL_USINGS) return throughGlobalUsings(resolver, query);
      const found = query.extending && choose(resolver, program.members(extensionsKey(owner.key), query.name), query);
      const mayBeOwn = query.extending?.kind === "foreign" ? LIBRARY_METHODS : OBJECT_METHODS;
      return found && mayBeOwn.test(query.name) ? doubtful(found) : found;
    },
    choose(all, { name, from }) {
      const home = homeOf(from.file.folder);
      const homeOfEntry = ({ scope }: Entry) => homeOf(scope.file.folder);
      const named = all.filter(({ scope, binding }) => !binding.private || scope.file === from.file);
      const seen = prefer(named, (entry) => seenFrom(home).has(homeOfEntry(entry)));
      if (seen.some(({ binding }) => binding.role !== "type")) return { entries: seen, certain: true };
      const own = prefer(seen, (entry) => homeOfEntry(entry) === home);
      const isPartial = ({ scope, binding }: Entry) => {
        const definition = scope.file.expression(binding.value);
        return definition?.kind === "definition" && scope.file.scope(definition.scope).facts.key !== undefined;
      };
      if (!own.every(isPartial))
        return { entries: nearest(own, from.file.path, ({ scope }) => scope.file.path), certain: true };
      // Every part of a partial class has all of its members, so the file named after it stands for them.
      const main = prefer(own, ({ scope }) => posix.basename(scope.file.path, ".cs") === name.replace(/`\d+$/, ""));
      return { entries: main.slice(0, 1), certain: true };
    },
  };
}
