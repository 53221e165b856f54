import { posix } from "node:path";
import { foldersUp } from "../tree-sitter/link/nearness.ts";
import { cached, type Program, type SourceFile } from "../tree-sitter/link/program.ts";
import type { Rules } from "../tree-sitter/link/rules.ts";
import { broken, foreignValue, UNKNOWN_VALUE, type Value } from "../tree-sitter/link/values.ts";
import { implementations } from "./interfaces.ts";

const MODULE_LINE = /^\s*module\s+"?([^\s"]+)/m;

/** The name by which an import from outside the project is most likely known. */
const usualName = (path: string) => posix.basename(path.replace(/[/.]v\d+$/, "")).replace(/^go-|[-.]go$/g, "");

export function goRules(program: Program): Rules {
  const { paths, allPaths } = program.project;
  const manifests = allPaths.filter((path) => posix.basename(path) === "go.mod");
  const folderOfModule = new Map(
    manifests.map((path) => [MODULE_LINE.exec(program.project.read(path) ?? "")?.[1], posix.dirname(path)]),
  );
  const moduleInFolder = new Map(manifests.map((path) => [posix.dirname(path), program.project.read(path) ?? ""]));
  const sources = Map.groupBy(
    paths.filter((path) => !path.endsWith("_test.go")),
    posix.dirname,
  );
  const importsByName = new Map<SourceFile, Map<string, Value>>();

  /** A program that is kept out of the build may lie beside the package, and no import can mean it. */
  function packageIn(folder: string): Value | undefined {
    const keys = (sources.get(folder) ?? []).flatMap((path) => program.file(path)?.facts.scopes[1]?.key ?? []);
    const key = keys.find((one) => !one.endsWith(":main")) ?? keys[0];
    return key === undefined ? undefined : { kind: "namespace", key };
  }

  function module(specifier: string, from: SourceFile): Value {
    const home = foldersUp(from.folder).find((folder) => moduleInFolder.has(folder));
    const manifest = moduleInFolder.get(home ?? "") ?? "";
    const own = MODULE_LINE.exec(manifest)?.[1];
    const prefix = foldersUp(specifier).find((path) => folderOfModule.has(path));
    if (prefix === undefined)
      return (specifier.startsWith(".") && packageIn(posix.join(from.folder, specifier))) || foreignValue();
    const root = prefix === own ? home : folderOfModule.get(prefix);
    const folder = posix.join(root ?? ".", specifier.slice(prefix.length + 1));
    const found = packageIn(folder);
    if (found) return found;
    // A module of its own may have a path that continues this one.
    if (prefix !== own || manifest.includes(`${own}/`)) return foreignValue();
    return program.isOnDisk(folder) ? UNKNOWN_VALUE : broken(`Cannot find the package ${specifier}`);
  }

  function importedAs(file: SourceFile): Map<string, Value> {
    const named = file.specifiers.map((specifier): [string, Value] => {
      const value = module(specifier, file);
      return [
        value.kind === "namespace" ? value.key.slice(value.key.lastIndexOf(":") + 1) : usualName(specifier),
        value,
      ];
    });
    const aliased = new Set(file.scope(0).facts.bindings.map(({ value }) => value));
    return new Map(named.filter((_, index) => !aliased.has(file.facts.imports[index]?.[0] ?? -1)));
  }

  return {
    impliedImports: true,
    shallowestMemberWins: true,
    module,
    // An import binds the name that the imported package declares, which only that package's files tell.
    unbound: (_, { name, from }) => cached(importsByName, from.file, () => importedAs(from.file)).get(name),
    implementations,
  };
}
