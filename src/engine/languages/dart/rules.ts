import { posix } from "node:path";
import { CONSTRUCTOR } from "../../resolve/facts.ts";
import { choose } from "../../resolve/link/bindings.ts";
import { library } from "../../resolve/link/library.ts";
import { madeUnless } from "../../resolve/link/made.ts";
import { findMember, instanceMember } from "../../resolve/link/members.ts";
import { nearest } from "../../resolve/link/nearness.ts";
import type { Program } from "../../resolve/link/program.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Query, Rules } from "../../resolve/link/rules.ts";
import type { Entry, Scope } from "../../resolve/link/source-file.ts";
import {
  broken,
  foreignValue,
  type Instance,
  moduleValue,
  optionsOf,
  UNKNOWN_VALUE,
  union,
  type Value,
} from "../../resolve/link/values.ts";
import { operatorsNamed, SUBSCRIPT } from "../../resolve/operators.ts";
import { EXTENDS } from "./declarations.ts";
import { FILTERED } from "./libraries.ts";

const LIBRARY = library({
  item: `first last single firstOrNull lastOrNull firstWhere lastWhere singleWhere elementAt removeLast removeAt
    removeFirst putIfAbsent current`,
  same: "where skip take reversed sublist followedBy",
  items: "toList toSet values iterator",
  mapped: "map",
  visitors: "forEach map where any every expand firstWhere lastWhere singleWhere removeWhere then listen",
});
/** Written by a build step, and often not committed. */
const GENERATED = /\.\w+\.dart$/;

/** A member of a library, if its `show` or `hide` lets the name through. */
function filtered(resolver: Resolver, filter: Scope, query: Query): Value | undefined {
  const has = (name: string) => filter.named(`<${name}>`).length > 0;
  // The list names an extension and not its methods.
  const passes = query.extending || (has("show") ? has(`show ${query.name}`) : !has(`hide ${query.name}`));
  const source = passes && choose(resolver, filter.named(FILTERED), { ...query, want: "value", extending: undefined });
  if (!source) return undefined;
  // Libraries may export each other.
  const key = `${filter.file.path} ${filter.facts.address} ${query.name} ${query.want}`;
  return resolver.once(query.extending ?? filter, key, undefined, () => findMember(resolver, source, query));
}

/** A class, its mixins and its superclasses: those whose code it has. */
function lineOf(resolver: Resolver, type: Scope): Set<Scope> {
  const line = new Set([type]);
  for (const scope of line) {
    for (const { binding } of scope.named(EXTENDS)) {
      const base = resolver.evaluate(scope.file, binding.value);
      if (base.kind === "instance") line.add(base.scope);
    }
  }
  return line;
}

/** A method that is inherited with its body comes before an interface that only declares it again. */
function inheritedBody(resolver: Resolver, self: Instance, query: Query): Value | undefined {
  const isOwn = !self.isSuper && self.scope.named(query.name).length > 0;
  if (typeof query.want !== "number" || query.extending || isOwn) return undefined;
  const found = instanceMember(resolver, self, query);
  if (found?.kind !== "definition") return found;
  const line = lineOf(resolver, self.scope);
  if ([...line].some(({ symbol }) => symbol?.id === found.via?.parent)) return found;
  const accepts = ({ scope, binding }: Entry) => line.has(scope) && !binding.weak;
  return instanceMember(resolver, self, { ...query, accepts }) ?? found;
}

/** Of the files that an import chooses by platform, tools take the first. A call may reach the others too. */
function onEachPlatform(resolver: Resolver, libraries: Value[], query: Query): Value | undefined {
  const [first, ...others] = libraries.map((library) => findMember(resolver, library, query));
  const aside = others
    .flatMap((member) => (member ? optionsOf(member) : []))
    .map((member) => ({ ...member, isAside: true }));
  return first && union([first, ...aside]);
}

export function dartRules(program: Program): Rules {
  const { lookups } = program;
  const packagesNamed = lookups.memo((name: string) =>
    lookups.manifests().filter((path) => /^name:\s*["']?(\w+)/m.exec(lookups.read(path) ?? "")?.[1] === name),
  );

  return {
    roles: {
      type: ["type"],
      value: ["value", "function", "type", "extension"],
      call: ["function", "value", "type", "extension"],
    },
    constructorName: CONSTRUCTOR,
    indexMethod: "[]",
    library: LIBRARY,
    invokeMethod: "call",
    derivations: {
      made: madeUnless(/(List|Set|Map|Queue|Optional|Task|Future|Stream|Completer|Controller)$/),
      operator: operatorsNamed((sign) => (sign === SUBSCRIPT ? [sign, "[]="] : [sign === "!=" ? "==" : sign])),
    },
    module(uri, from) {
      const [, name, inside = ""] = /^package:(\w+)\/(.*)/.exec(uri) ?? [];
      const [manifest] = name ? nearest(packagesNamed(name), from.path, (path) => path) : [];
      if (!manifest && uri.includes(":")) return foreignValue();
      const path = manifest ? posix.join(posix.dirname(manifest), "lib", inside) : posix.join(from.folder, uri);
      const found = moduleValue(program.file(path));
      return found ?? (GENERATED.test(path) || lookups.isOnDisk(path) ? UNKNOWN_VALUE : broken(`Cannot find ${path}`));
    },
    member(resolver, owner, query) {
      if (owner.kind === "instance") return inheritedBody(resolver, owner, query);
      if (owner.kind === "union") return onEachPlatform(resolver, owner.options, query);
      const isFilter = owner.kind === "definition" && owner.scope.named(FILTERED).length > 0;
      return isFilter ? filtered(resolver, owner.scope, query) : undefined;
    },
    invoked: (resolver, value, query) =>
      value.kind === "instance" ? findMember(resolver, value, { ...query, name: "call" }) : undefined,
  };
}
