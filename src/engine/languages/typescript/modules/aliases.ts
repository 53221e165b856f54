/** `@/oven` and `$lib/oven`, as a bundler's configuration or a framework defines them. */
import { posix } from "node:path";
import type { Lookups } from "../../api/lookups.ts";
import { type Facts, PROVIDES } from "../facts.ts";
import { PARTS } from "../link/answers.ts";
import type { Packages } from "./packages.ts";

/** The paths that aliases make of a specifier, best first. A configuration holds for the package that it lies in. */
export function aliasedPaths(specifier: string, from: string, lookups: Lookups<Facts>, packages: Packages): string[] {
  const [owner] = packages.around(from);
  const aliases = lookups
    .providers(PROVIDES.aliases)
    .filter((path) => packages.around(path)[0] === owner)
    .flatMap((path) => {
      lookups.ask(path, PARTS.aliases);
      return lookups.open(path)?.facts.aliases ?? [];
    });
  if (owner?.manifest.tools.includes("@sveltejs/kit")) {
    aliases.push({ name: "$lib", target: posix.join(owner.folder, "src/lib"), isExact: false });
  }
  return aliases
    .filter(({ name, isExact }) => specifier === name || (!isExact && specifier.startsWith(`${name}/`)))
    .map(({ name, target }) => posix.join(target, specifier.slice(name.length)));
}
