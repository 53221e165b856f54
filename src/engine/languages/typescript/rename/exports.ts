/** `export * from "./oven"`: the modules that offer a name, be it their own or one that they pass on. */
import { cached } from "../../../base/cached.ts";
import { exportsOf } from "../link/modules.ts";
import { type Node, ownMembers } from "../link/node.ts";
import type { Unit } from "../link/program.ts";

/** `holders` are the files that spell the name. It walks from them outward, and so visits each barrel once. */
export function exportsByModule(holders: readonly Unit[], name: string): Map<string, readonly Node[]> {
  const offered = new Map<string, readonly Node[]>();
  for (const unit of holders) {
    const own = ownMembers(exportsOf(unit), name);
    if (own.length > 0) offered.set(unit.path, own);
  }
  const program = holders[0]?.program;
  if (!program || offered.size === 0) return offered;
  const barrelsOf = new Map<string | undefined, string[]>();
  for (const path of program.lookups.paths) {
    if (!program.lookups.read(path)?.includes("*")) continue;
    for (const specifier of program.lookups.open(path)?.facts.wildcards ?? [])
      cached(barrelsOf, program.specifiers.resolve(specifier, path).path, () => []).push(path);
  }
  // The loop also visits what it adds.
  for (const [path, nodes] of offered) {
    for (const barrel of barrelsOf.get(path) ?? []) if (!offered.has(barrel)) offered.set(barrel, nodes);
  }
  return offered;
}
