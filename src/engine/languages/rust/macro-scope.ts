/**
 *     macro_rules! writeln { … }    // private to its crate, and there to the modules below it
 *     #[macro_export] macro_rules! ensure { … }
 */
import { findName } from "../../resolve/link/names.ts";
import { prefer } from "../../resolve/link/nearness.ts";
import type { Resolver } from "../../resolve/link/resolver.ts";
import type { Query } from "../../resolve/link/rules.ts";
import type { Entry, SourceFile } from "../../resolve/link/source-file.ts";
import { doubtful, foreignValue, union, type Value } from "../../resolve/link/values.ts";

export const MACROS_KEY = "macros";
/** Provided for each place of a module that is declared with `#[macro_use]`. */
export const macroUseKey = (path: string): string => `macro_use ${path}`;

/** Without a declaration in reach, these are the standard library's. */
const STANDARD =
  /^((debug_)?assert(_eq|_ne)?|e?print(ln)?|write(ln)?|format(_args)?|panic|todo|unimplemented|unreachable|vec|dbg|matches|try|cfg|env|concat|stringify|thread_local)!$/;

export interface Crates {
  /** A file and the modules around it, ending with the root of its crate. */
  lineage(file: SourceFile): SourceFile[];
  /** Whether code in the file can name the crate with this root. */
  canName(file: SourceFile, root: SourceFile | undefined): boolean;
}

export function findMacro(resolver: Resolver, { lineage, canName }: Crates, query: Query): Value {
  const { program } = resolver;
  const all = program.members(MACROS_KEY, query.name);
  if (all.length === 0) return foreignValue();
  const { file } = query.from;
  const [around, rootOf] = [lineage(file), ({ scope }: Entry) => lineage(scope.file).at(-1)];
  const meaningOf = (entries: Entry[]) =>
    union(
      entries.map(({ scope, binding }) => ({
        ...resolver.evaluate(scope.file, binding.value),
        via: scope.file.symbol(binding.symbol),
      })),
    );

  const nearest = around.find((module) => all.some(({ scope }) => scope.file === module));
  if (nearest) return meaningOf(all.filter(({ scope }) => scope.file === nearest));
  const imported = findName(resolver, { ...query, name: query.name.slice(0, -1), want: "any" }, Infinity);
  if (imported?.kind === "foreign" && !imported.via) return foreignValue();

  const isHandedUp = ({ scope }: Entry) =>
    lineage(scope.file).every(
      (module) => around.includes(module) || program.lookups.isProvided(macroUseKey(module.path)),
    );
  const own = all.filter((entry) => rootOf(entry) === around.at(-1));
  const exported = all.filter((entry) => !entry.binding.private && canName(file, rootOf(entry)));
  const found = own.length > 0 ? prefer(own, isHandedUp) : exported;
  if (found.length === 0) return foreignValue();
  if (!STANDARD.test(query.name) || (own.length > 0 && found.some(isHandedUp))) return meaningOf(found);
  // Only an import brings such a macro into reach, and the imports of macros are not followed.
  return doubtful(meaningOf(found));
}
