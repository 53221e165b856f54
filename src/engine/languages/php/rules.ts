import { posix } from "node:path";
import { ancestorsOf } from "../../resolve/link/hierarchy.ts";
import { findMember } from "../../resolve/link/members.ts";
import { foldersUp } from "../../resolve/link/nearness.ts";
import type { Program } from "../../resolve/link/program.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Query, Rules } from "../../resolve/link/rules.ts";
import type { Scope } from "../../resolve/link/source-file.ts";
import {
  ANY_CALLABLE,
  foreignValue,
  moduleValue,
  UNKNOWN_VALUE,
  union,
  type Value,
} from "../../resolve/link/values.ts";
import { onController } from "../../resolve/possible-call.ts";
import { PARENT } from "./declarations.ts";
import { UNQUALIFIED } from "./names.ts";

/** A bare function or constant is that of the namespace around it, or else a global one. */
function unqualified(resolver: Resolver, query: Query): Value | undefined {
  let scope: Scope = query.from;
  while (scope.parent && scope.facts.kind !== "namespace") scope = scope.parent;
  const inside = (key = "") => findMember(resolver, { kind: "namespace", key }, query);
  return inside(scope.facts.key) ?? inside();
}

export const phpRules = (program: Program): Rules => ({
  roles: { type: ["type"], value: ["value"], call: ["function", "value"] },
  dynamic: true,
  impliedImports: true,
  constructorName: "__construct",
  module(path, from) {
    // The include path is set at run time, most often to a folder above the file.
    const folders = path.startsWith(".") ? [from.folder] : foldersUp(from.folder);
    const found = folders.map((folder) => program.file(posix.join(folder, path))).find(Boolean);
    return moduleValue(found) ?? foreignValue();
  },
  derivations: { onController },
  unbound: () => UNKNOWN_VALUE,
  member(resolver, owner, query) {
    if (owner.kind === "namespace" && owner.key === UNQUALIFIED) return unqualified(resolver, query);
    const name = query.name.toLowerCase();
    return query.want === "value" || name === query.name ? undefined : findMember(resolver, owner, { ...query, name });
  },
  // What a class lacks may be a subclass's, unless a class from outside the project can have brought it.
  // That subclass may be a controller, whose methods a call on any other object does not reach.
  missingMember(resolver, owner, query) {
    if (owner.kind !== "instance") return undefined;
    const parentOf = (type: Value) => findMember(resolver, type, { ...query, name: PARENT, want: "value" });
    const isExtendingForeign = ancestorsOf(resolver, owner).some((type) => parentOf(type)?.kind === "foreign");
    const missing = isExtendingForeign ? UNKNOWN_VALUE : ANY_CALLABLE;
    const fallback = typeof query.want === "number" && findMember(resolver, owner, { ...query, name: "__call" });
    return fallback ? union([missing, { ...fallback, isAside: true }]) : missing;
  },
  invoked: (resolver, value, query) =>
    value.kind === "instance" ? findMember(resolver, value, { ...query, name: "__invoke" }) : undefined,
});
