import { posix } from "node:path";
import { foldersUp } from "../../resolve/link/nearness.ts";
import type { Program } from "../../resolve/link/program.ts";
import type { Rules } from "../../resolve/link/rules.ts";
import type { SourceFile } from "../../resolve/link/source-file.ts";
import { broken, foreignValue, UNKNOWN_VALUE, type Value } from "../../resolve/link/values.ts";
import { packageKey } from "./declarations.ts";
import { implementations } from "./interfaces.ts";
import { DERIVATIONS, throughInterface, usualName } from "./outside.ts";

const MODULE_LINE = /^\s*module\s+"?([^\s"]+)/m;

/** A package declares a name once, so namesakes in different files of its folder are for different build tags. */
function areTwins(_: unknown, options: Value[]): boolean {
  const files = new Set(options.flatMap(({ via }) => via?.file ?? []));
  return files.size === options.length && new Set(Array.from(files, (file) => posix.dirname(file))).size === 1;
}

export function goRules(program: Program): Rules {
  const { lookups } = program;
  const modules = lookups.memo(() => {
    const paths = lookups.filesNamed("go.mod");
    const manifestIn = new Map(paths.map((path) => [posix.dirname(path), lookups.read(path) ?? ""]));
    const folderOf = new Map(Array.from(manifestIn, ([folder, text]) => [MODULE_LINE.exec(text)?.[1], folder]));
    return { manifestIn, folderOf };
  });

  /** A program that is kept out of the build may lie beside the package, and no import can mean it. */
  const packageIn = lookups.memo((folder: string): Value | undefined => {
    // Most packages are named after their folder, which is known without opening their files.
    const usual = packageKey(folder, posix.basename(folder));
    if (program.hasScopes(usual)) return { kind: "namespace", key: usual };
    const sources = lookups.sourcesIn(folder).filter((path) => !path.endsWith("_test.go"));
    const keys = sources.flatMap((path) => program.file(path)?.scope(1).facts.key ?? []);
    const key = keys.find((one) => !one.endsWith(":main")) ?? keys[0];
    return key === undefined ? undefined : { kind: "namespace", key };
  });

  const packagesFrom = lookups.memo((folder: string) => lookups.memo((path: string) => findPackage(path, folder)));
  const module = (specifier: string, from: SourceFile) => packagesFrom(from.folder)(specifier);

  function findPackage(specifier: string, from: string): Value {
    const { manifestIn, folderOf } = modules();
    const home = foldersUp(from).find((folder) => manifestIn.has(folder));
    const manifest = manifestIn.get(home ?? "") ?? "";
    const own = MODULE_LINE.exec(manifest)?.[1];
    const prefix = foldersUp(specifier).find((path) => folderOf.has(path));
    if (prefix === undefined)
      return (specifier.startsWith(".") && packageIn(posix.join(from, specifier))) || foreignValue();
    const root = prefix === own ? home : folderOf.get(prefix);
    const folder = posix.join(root ?? ".", specifier.slice(prefix.length + 1));
    const found = packageIn(folder);
    if (found) return found;
    // A module of its own may have a path that continues this one.
    if (prefix !== own || manifest.includes(`${own}/`)) return foreignValue();
    return lookups.isOnDisk(`${folder}/*.go`) ? UNKNOWN_VALUE : broken(`Cannot find the package ${specifier}`);
  }

  const importsByName = lookups.memo((file: SourceFile) => {
    const aliased = new Set(file.scope(0).entries.map(({ binding }) => binding.value));
    const named = new Map<string, Value>();
    for (const { value } of file.imports) {
      const expression = file.expression(value);
      if (expression?.kind !== "module" || aliased.has(value)) continue;
      const found = module(expression.specifier, file);
      const declared = found.kind === "namespace" && found.key.slice(found.key.lastIndexOf(":") + 1);
      named.set(declared || usualName(expression.specifier), found);
    }
    return named;
  });

  return {
    impliedImports: true,
    shallowestMemberWins: true,
    module,
    // An import binds the name that the imported package declares, which only that package's files tell.
    unbound: (_, { name, want, from }) => (want === "value" ? importsByName(from.file).get(name) : undefined),
    bindsImportsLate: true,
    implementations,
    derivations: DERIVATIONS,
    missingMember: throughInterface,
    areTwins,
  };
}
