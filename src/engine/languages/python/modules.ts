/**
 *     import shop.cart
 *     from .. import tax
 *
 * Finds the file or folder that a module's name stands for.
 */
import { posix } from "node:path";
import { foldersUp } from "../../resolve/link/nearness.ts";
import type { Program } from "../../resolve/link/program.ts";
import type { Scope, SourceFile } from "../../resolve/link/source-file.ts";
import { broken, foreignValue, moduleValue, UNKNOWN_VALUE, type Value } from "../../resolve/link/values.ts";
import { SEARCHED_FIRST, SEARCHED_LAST } from "./search-path.ts";

const PACKAGE_FILE = /(^|\/)__init__\.pyi?$/;
const PROJECT_FILES = ["pyproject.toml", "setup.cfg", "setup.py"];
/** Signs that a module makes names which no statement shows. */
const MAKES_NAMES =
  /import\s+\*|__getattr__|globals\(\)|locals\(\)|vars\(\)|sys\.modules|__path__|\bexec\b|global_enum/;

export interface Modules {
  find(specifier: string, from: SourceFile): Value;
  /** A name in a folder that has no `__init__.py`. */
  inNamespace(folder: string, name: string): Value;
  /** A name that a module does not bind. */
  inModule(module: Scope, name: string): Value;
  /** The `conftest.py` files that pytest loads for a folder, nearest first. */
  conftestsFor(folder: string): SourceFile[];
}

export function modulesOf(program: Program): Modules {
  const { lookups } = program;
  /** The repository's own projects, any of which may be installed. */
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
  const rootsHolding = lookups.memo((top: string) =>
    projectRoots().filter((root) => lookups.hasFolder(posix.join(root, top))),
  );

  /** Several projects may each hold a part of one namespace package. */
  function inAnyProject(parts: string[]): Value | undefined {
    const portions = rootsHolding(parts[0] ?? "").filter((root) => !isPackage(posix.join(root, parts[0] ?? "")));
    const [only, another] = portions.flatMap((root) => moduleAt(posix.join(root, ...parts)) ?? []);
    // A folder's other parts are found from any one of them.
    return another && only?.kind !== "namespace" ? UNKNOWN_VALUE : only;
  }

  function absolute(parts: string[], roots: string[]): Value {
    const top = parts[0] ?? "";
    const installed = rootsHolding(top).filter((root) => isPackage(posix.join(root, top)));
    const root =
      roots.find((one) => fileAt(posix.join(one, top))) ??
      (installed.length === 1 ? installed[0] : undefined) ??
      roots.find((one) => moduleAt(posix.join(one, ...parts)));
    if (root === undefined) return inAnyProject(parts) ?? foreignValue();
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

  const conftestsFor = lookups.memo((folder: string) =>
    foldersUp(folder).flatMap((above) => program.file(posix.join(above, "conftest.py")) ?? []),
  );
  const addedBy = (file: SourceFile, name: string): string[] =>
    file
      .scope(0)
      .named(name)
      .flatMap(({ binding }) => {
        const folder = file.expression(binding.value);
        return folder?.kind === "namespace" ? [folder.key] : [];
      });

  function finderFor(folder: string, editors: SourceFile[]): (specifier: string) => Value {
    const first = editors.flatMap((file) => addedBy(file, SEARCHED_FIRST).reverse());
    const roots = [...first, ...rootsFor(folder), ...editors.flatMap((file) => addedBy(file, SEARCHED_LAST))];
    return lookups.memo((specifier: string) => {
      const dots = specifier.length - specifier.replace(/^\.+/, "").length;
      const parts = specifier.slice(dots).split(".").filter(Boolean);
      if (dots === 0) return absolute(parts, roots);
      const base = posix.join(folder, ...Array(dots - 1).fill(".."));
      return moduleAt(posix.join(base, ...parts)) ?? missing(base, parts);
    });
  }
  const folderFinder = lookups.memo((folder: string) => finderFor(folder, conftestsFor(folder)));
  const fileFinder = lookups.memo((file: SourceFile) =>
    [SEARCHED_FIRST, SEARCHED_LAST].some((name) => addedBy(file, name).length > 0)
      ? finderFor(file.folder, [file, ...conftestsFor(file.folder)])
      : folderFinder(file.folder),
  );

  return {
    conftestsFor,
    find: (specifier, from) => fileFinder(from)(specifier),
    inNamespace(folder, name) {
      const path = posix.join(folder, name);
      const found = moduleAt(path);
      if (found) return found;
      const root = foldersUp(posix.dirname(folder)).find((above) => projectRoots().includes(above));
      return (root ? inAnyProject(posix.relative(root, path).split("/")) : undefined) ?? foreignValue(name);
    },
    inModule(module, name) {
      const { file } = module;
      const inner = PACKAGE_FILE.test(file.path) ? posix.join(file.folder, name) : undefined;
      const submodule = inner && moduleAt(inner);
      if (submodule) return submodule;
      const isMentioned = name.startsWith("__") || module.named(name).length > 0;
      const mayExist = isMentioned || makesNames(file) || (inner && lookups.isOnDisk(inner));
      return mayExist ? UNKNOWN_VALUE : broken(`${file.path} does not define ${name}`);
    },
  };
}
