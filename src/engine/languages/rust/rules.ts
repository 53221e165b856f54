import { posix } from "node:path";
import { parse } from "smol-toml";
import { library } from "../tree-sitter/link/library.ts";
import { findMember } from "../tree-sitter/link/members.ts";
import { nearest } from "../tree-sitter/link/nearness.ts";
import type { Program } from "../tree-sitter/link/program.ts";
import type { Rules } from "../tree-sitter/link/rules.ts";
import type { Entry, Scope, SourceFile } from "../tree-sitter/link/source-file.ts";
import { broken, moduleValue, UNKNOWN_VALUE, type Value } from "../tree-sitter/link/values.ts";
import { MOD, MODULES_KEY, ownsFolder, placesOf } from "./modules.ts";

const LIBRARY = library({
  item: "unwrap expect unwrap_or unwrap_or_else unwrap_or_default borrow borrow_mut into_inner or_insert or_default",
  same: `clone to_owned to_vec as_ref as_mut as_deref as_slice iter iter_mut into_iter rev skip take filter cloned
    copied peekable ok ok_or ok_or_else map_err context with_context`,
  items: "get get_mut first last last_mut next pop peek find values values_mut entry lock read write",
  numbered: "enumerate",
  mapped: "map",
  visitors: "map filter for_each any all find position filter_map flat_map and_then retain is_some_and sort_by_key",
});

interface Manifest {
  package?: { name?: unknown };
  lib?: { name?: unknown; path?: unknown };
}

/** The library crates of the project, by the name under which code refers to them. */
function cratesIn({ lookups }: Program): Map<string, { name: string; root: string }[]> {
  const manifests = lookups.filesNamed("Cargo.toml");
  const crates = manifests.flatMap((path) => {
    try {
      const { lib, package: own }: Manifest = parse(lookups.read(path) ?? "");
      const root = posix.join(posix.dirname(path), String(lib?.path ?? "src/lib.rs"));
      return lookups.isSource(root) ? [{ name: String(lib?.name ?? own?.name).replaceAll("-", "_"), root }] : [];
    } catch {
      return []; // Cargo cannot build from it either.
    }
  });
  return Map.groupBy(crates, ({ name }) => name);
}

export function rustRules(program: Program): Rules {
  const { lookups } = program;
  const crates = lookups.memo(() => cratesIn(program));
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

  const crateOf = lookups.memo((start: SourceFile): SourceFile | undefined => {
    const chain = new Set([start]);
    for (const file of chain) chain.add(parentOf(file)?.file ?? file);
    return [...chain].at(-1);
  });

  const scopeValue = (scope: Scope | undefined): Value => (scope ? { kind: "definition", scope } : UNKNOWN_VALUE);

  return {
    roles: { type: ["type"], value: ["data", "value", "function", "type"], call: ["function", "value", "type"] },
    impliedImports: true,
    library: LIBRARY,
    module(specifier, from) {
      if (specifier === "crate") return scopeValue(crateOf(from)?.scope(0));
      if (specifier === "super") return scopeValue(parentOf(from));
      const name = specifier.slice(MOD.length);
      const places = placesOf(name, from.path);
      const mayExist = places.some((path) => lookups.isOnDisk(path));
      return moduleValue(firstOf(places)) ?? (mayExist ? UNKNOWN_VALUE : broken(`Cannot find the module ${name}`));
    },
    unbound(_, { name, want, from }) {
      const [crate] = nearest(crates().get(name) ?? [], from.file.path, ({ root }) => root);
      return crate && (want === "type" || want === "any") ? moduleValue(program.file(crate.root)) : undefined;
    },
    missingMember(resolver, owner, query) {
      const { name } = query;
      // A pattern reads the same for a struct as for a variant.
      if (name.includes(".")) {
        return findMember(resolver, owner, { ...query, name: name.slice(name.indexOf(".") + 1) }) ?? UNKNOWN_VALUE;
      }
      if (owner.kind !== "definition" || owner.scope.facts.kind !== "module") return undefined;
      const { file, parent } = owner.scope;
      if (name === "super") return scopeValue(parent ?? parentOf(file));
      return typeof query.want === "number" ? undefined : moduleValue(firstOf(placesOf(name, file.path).slice(0, 2)));
    },
  };
}
