import { posix } from "node:path";
import { library } from "../tree-sitter/link/library.ts";
import { findMember } from "../tree-sitter/link/members.ts";
import { findName } from "../tree-sitter/link/names.ts";
import { foldersUp } from "../tree-sitter/link/nearness.ts";
import type { Program } from "../tree-sitter/link/program.ts";
import type { Resolver } from "../tree-sitter/link/resolver.ts";
import type { Query, Rules } from "../tree-sitter/link/rules.ts";
import type { SourceFile } from "../tree-sitter/link/source-file.ts";
import { broken, foreignValue, moduleValue, UNKNOWN_VALUE, type Value } from "../tree-sitter/link/values.ts";
import { classKey, DOCUMENTED } from "./docstrings.ts";

const PACKAGE_FILE = /(^|\/)__init__\.pyi?$/;
const PROJECT_FILES = ["pyproject.toml", "setup.cfg", "setup.py"];
/** Signs that a module makes names which no statement shows. */
const MAKES_NAMES =
  /import\s+\*|__getattr__|globals\(\)|locals\(\)|vars\(\)|sys\.modules|__path__|\bexec\b|global_enum/;

const LIBRARY = library({
  item: "get pop popleft setdefault get_nowait result __enter__ __aenter__",
  same: "copy",
  items: "values",
  pairs: "items",
});

export function pythonRules(program: Program): Rules {
  const { lookups } = program;
  const projectRoots = lookups.memo(() => {
    const projects = PROJECT_FILES.flatMap((name) => lookups.filesNamed(name)).map(posix.dirname);
    return [...new Set(projects)].flatMap((folder) => [posix.join(folder, "src"), folder]);
  });

  const isPackage = (folder: string) =>
    ["py", "pyi"].some((ending) => lookups.isSource(posix.join(folder, `__init__.${ending}`)));
  const fileAt = (path: string) =>
    ["/__init__.py", ".py", "/__init__.pyi", ".pyi"]
      .map((ending) => program.file(posix.normalize(path + ending)))
      .find(Boolean);
  /** A folder without `__init__.py` is a namespace package. */
  const moduleAt = (path: string): Value | undefined =>
    moduleValue(fileAt(path)) ?? (lookups.hasFolder(path) ? { kind: "namespace", key: path } : undefined);

  /** Where the interpreter could have been started for code in `folder`. */
  const rootsFor = lookups.memo((folder: string) =>
    foldersUp(folder)
      .filter((above) => above === "." || !isPackage(above))
      .flatMap((above) => [above, posix.join(above, "src"), posix.join(above, "lib")])
      .filter((root) => lookups.hasFolder(root) && ((root === "." && folder !== ".") || !isPackage(root))),
  );
  const installed = lookups.memo((top: string) => projectRoots().filter((root) => isPackage(posix.join(root, top))));

  function absolute(parts: string[], folder: string): Value {
    const top = parts[0] ?? "";
    const [roots, elsewhere] = [rootsFor(folder), installed(top)];
    const root =
      roots.find((one) => fileAt(posix.join(one, top))) ??
      (elsewhere.length === 1 ? elsewhere[0] : undefined) ??
      roots.find((one) => moduleAt(posix.join(one, ...parts)));
    if (root === undefined) return foreignValue();
    return (
      moduleAt(posix.join(root, ...parts)) ?? (isPackage(posix.join(root, top)) ? missing(root, parts) : UNKNOWN_VALUE)
    );
  }

  function missing(base: string, parts: string[]): Value {
    const path = posix.join(base, ...parts);
    const above = foldersUp(posix.dirname(path)).map(fileAt).find(Boolean);
    const mayExist = lookups.isOnDisk(path) || (above !== undefined && makesNames(above));
    return mayExist ? UNKNOWN_VALUE : broken(`Cannot find the module ${parts.join(".")}`);
  }

  const makesNames = lookups.memo(({ path }: SourceFile) => MAKES_NAMES.test(lookups.read(path) ?? ""));

  const modulesFrom = lookups.memo((folder: string) =>
    lookups.memo((specifier: string): Value => {
      const dots = specifier.length - specifier.replace(/^\.+/, "").length;
      const parts = specifier.slice(dots).split(".").filter(Boolean);
      if (dots === 0) return absolute(parts, folder);
      const base = posix.join(folder, ...Array(dots - 1).fill(".."));
      return moduleAt(posix.join(base, ...parts)) ?? missing(base, parts);
    }),
  );

  /** A class in scope, or else the project's only one of that name. A qualifier has to be part of its path. */
  function documentedClass(resolver: Resolver, query: Query): Value {
    const qualifiers = query.name.split(".");
    const name = qualifiers.pop() as string;
    const inScope = qualifiers.length === 0 && findName(resolver, query, Infinity);
    if (inScope) return inScope;
    const [only, another] = lookups
      .providers(classKey(name))
      .filter((path) => qualifiers.every((qualifier) => path.split(/[/.]/).includes(qualifier)));
    const module = only && !another ? moduleValue(program.file(only)) : undefined;
    return (module && findMember(resolver, module, { ...query, name })) ?? UNKNOWN_VALUE;
  }

  return {
    dynamic: true,
    constructorName: "__init__",
    indexMethod: "__getitem__",
    library: { ...LIBRARY, iteratesKeys: true },
    module: (specifier, from) => modulesFrom(from.folder)(specifier),
    member: (resolver, owner, query) =>
      owner.kind === "namespace" && owner.key === DOCUMENTED ? documentedClass(resolver, query) : undefined,
    missingMember(_, owner, { name }) {
      if (owner.kind === "namespace") return moduleAt(posix.join(owner.key, name)) ?? foreignValue(name);
      if (owner.kind !== "definition" || owner.scope.facts.kind !== "module") return undefined;
      const { file } = owner.scope;
      const inner = PACKAGE_FILE.test(file.path) ? posix.join(file.folder, name) : undefined;
      const submodule = inner && moduleAt(inner);
      if (submodule) return submodule;
      const isMentioned = name.startsWith("__") || owner.scope.named(name).length > 0;
      const mayExist = isMentioned || makesNames(file) || (inner && lookups.isOnDisk(inner));
      return mayExist ? UNKNOWN_VALUE : broken(`${file.path} does not define ${name}`);
    },
    invoked: (resolver, value, query) =>
      value.kind === "instance" ? findMember(resolver, value, { ...query, name: "__call__" }) : undefined,
  };
}
