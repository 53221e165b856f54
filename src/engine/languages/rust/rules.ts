import { posix } from "node:path";
import { findMember } from "../../resolve/link/members.ts";
import type { Program } from "../../resolve/link/program.ts";
import type { Rules } from "../../resolve/link/rules.ts";
import type { Entry, Scope, SourceFile } from "../../resolve/link/source-file.ts";
import { broken, doubtful, foreignValue, moduleValue, UNKNOWN_VALUE, type Value } from "../../resolve/link/values.ts";
import { CALLS } from "./calls.ts";
import { crateFinder } from "./cargo.ts";
import { IMPLICIT } from "./implicit.ts";
import { LIBRARY } from "./library.ts";
import { type Crates, findMacro } from "./macro-scope.ts";
import { MOD, MODULES_KEY, ownsFolder, placesOf } from "./modules.ts";
import { areTwins, fromOtherTrait } from "./traits.ts";

export function rustRules(program: Program): Rules {
  const { lookups } = program;
  const cratesFrom = crateFinder(lookups);
  const firstOf = (paths: string[]) => paths.map((path) => program.file(path)).find(Boolean);

  function declares({ scope, binding }: Entry, child: SourceFile): boolean {
    const module = scope.file.expression(binding.value);
    return (
      module?.kind === "module" && firstOf(placesOf(module.specifier.slice(MOD.length), scope.file.path)) === child
    );
  }

  /** A `mod` inside a macro is not seen, so without one the usual layout decides. */
  const parentOf = lookups.memo((file: SourceFile): Scope | undefined => {
    if (/(^|\/)(lib|main)\.rs$/.test(file.path)) return undefined;
    const declaration = program.members(MODULES_KEY, file.path).findLast((entry) => declares(entry, file));
    if (declaration) return declaration.scope.parent;
    const folder = ownsFolder(file.path) ? posix.dirname(file.folder) : file.folder;
    const usual = [`${folder}.rs`, ...["mod.rs", "lib.rs", "main.rs"].map((name) => posix.join(folder, name))];
    return firstOf(usual)?.scope(0);
  });

  const lineage = lookups.memo((start: SourceFile) => {
    const chain = new Set([start]);
    for (const file of chain) chain.add(parentOf(file)?.file ?? file);
    return [...chain];
  });
  const crates: Crates = {
    lineage,
    canName: (file, root) => [...cratesFrom(file.folder).values()].some((crate) => crate.root === root?.path),
  };

  const scopeValue = (scope: Scope | undefined): Value => (scope ? { kind: "definition", scope } : UNKNOWN_VALUE);

  return {
    roles: { type: ["type"], value: ["data", "value", "function", "type"], call: ["function", "value"] },
    impliedImports: true,
    overloadsAcrossScopes: true,
    library: LIBRARY,
    areTwins,
    derivations: {
      held: (resolver, [field], { from }) => resolver.evaluate(from.file, field),
      ...CALLS,
      ...IMPLICIT,
      macro: (resolver, _, query) => findMacro(resolver, crates, query),
    },
    module(specifier, from) {
      if (specifier === "crate") return scopeValue(lineage(from).at(-1)?.scope(0));
      if (specifier === "super") return scopeValue(parentOf(from));
      const name = specifier.slice(MOD.length);
      const places = placesOf(name, from.path);
      const mayExist = places.some((path) => lookups.isOnDisk(path));
      return moduleValue(firstOf(places)) ?? (mayExist ? UNKNOWN_VALUE : broken(`Cannot find the module ${name}`));
    },
    unbound(_, { name, want, from }) {
      const crate = want === "type" || want === "any" ? cratesFrom(from.file.folder).get(name) : undefined;
      const root = crate && moduleValue(program.file(crate.root));
      return root && !crate.certain ? doubtful(root) : root;
    },
    missingMember(resolver, owner, query) {
      const { name } = query;
      // A pattern reads the same for a struct as for a variant.
      if (name.includes(".")) {
        return findMember(resolver, owner, { ...query, name: name.slice(name.indexOf(".") + 1) }) ?? UNKNOWN_VALUE;
      }
      if (typeof query.want === "number" && (owner.kind === "instance" || owner.kind === "foreign")) {
        return fromOtherTrait(resolver, owner, query) ?? { ...foreignValue(name), receiver: owner };
      }
      // A field of a type from outside may hold one of its type arguments.
      if (owner.kind === "foreign" && owner.args.length > 0 && query.want === "value") return UNKNOWN_VALUE;
      if (owner.kind !== "definition" || owner.scope.facts.kind !== "module") return undefined;
      const { file, parent } = owner.scope;
      if (name === "super") return scopeValue(parent ?? parentOf(file));
      return typeof query.want === "number" ? undefined : moduleValue(firstOf(placesOf(name, file.path).slice(0, 2)));
    },
  };
}
