/** What the analyses of a whole project know of Python: how its modules come to run, and what is found by name. */
import { posix } from "node:path";
import { folderOf, foldersAround, nameOf } from "../../base/folders.ts";
import { ALWAYS, type Analysis, type DeadCodeRules, type ModuleRules, WITH_OWNER } from "../api/analysis/analysis.ts";
import { hooks } from "./hooks.ts";
import { readPackage } from "./package-facts.ts";

const ENTRY_NAME = /^(main|setup|load_\w+_extension)$/;
/** A tool takes whatever these files declare. */
const READ_BY_TOOLS =
  /(^|\/)(conf|noxfile|fabfile|dodo|\w+customize|\w+_hooks|hatch_build|[\w-]+\.conf)\.py$|(?<!\.py)$/;
/** A tool runs these, and finds variables, decorated functions, subclasses and the names in `hooks`. */
const RUN_BY_TOOLS =
  /(^|\/)(__init__|__main__|setup|tasks|manage|[aw]sgi|settings|urls|admin|apps|models)\.py$|(^|\/)(migrations|versions|management|templatetags|settings)\//;

const isPublicModule = (path: string): boolean => !/(^|\/)_(?!_)/.test(path);
const isPackageFile = (path: string): boolean => nameOf(path) === "__init__.py";

const keepRulesIn: DeadCodeRules["keepRulesIn"] = (source) => {
  const { path } = source;
  const picksGlobals = source.argumentsOf("globals", "locals").length + source.placesOf("sys.modules[").length > 0;
  // As in `getattr(self, name)`, where the name is no plain string.
  const picksMembers = source
    .argumentsOf("getattr", "dir", "vars", "getmembers")
    .some(([object, , name = ""]) => (object === "self" || object === "cls") && !/^["']/.test(name));
  const listsSubclasses = source.declares("__init_subclass__") || source.placesOf("__subclasses__").length > 0;
  return ({ symbol, parent, isDecorated }) => {
    const { kind, name, exported } = symbol;
    if (/^__.*__$|^_$|^_\w+_$/.test(name)) return WITH_OWNER;
    if (parent) {
      if (parent.bases.some((base) => base.endsWith("Protocol"))) return { ...WITH_OWNER, isShape: true };
      if (kind !== "method" || isDecorated || (picksMembers && exported)) return WITH_OWNER;
      return { isPublic: exported, isDuckTyped: exported, mayBeHook: !name.startsWith("__") };
    }
    if (isDecorated || picksGlobals || ENTRY_NAME.test(name) || path.endsWith(".pyi")) return ALWAYS;
    const isPublic = exported && isPublicModule(path);
    if (kind === "class") return { isPublic, mayBeHook: true, listsSubclasses };
    if (kind !== "variable") return { isPublic };
    // Settings are public variables that a framework reads.
    if (exported) return ALWAYS;
    const [first, ...rest] = source.tokensIn(symbol);
    const signs = rest.filter((token) => token === "=" || token === "(" || token === ",");
    const isPlain = symbol.column === 1 && first === name && signs.lastIndexOf("=") === 0 && !signs.includes("(");
    return isPlain ? {} : WITH_OWNER;
  };
};

const modules: ModuleRules = {
  loadingOf(source) {
    if (READ_BY_TOOLS.test(source.path)) return "read";
    if (/(^|\/)plugins\//.test(source.path) && !isPackageFile(source.path)) return "read_if_unused";
    return RUN_BY_TOOLS.test(source.path) || source.runsCalls(["if", "try"]) ? "run" : undefined;
  },
  isPublic: isPublicModule,
  forwardsImports: isPackageFile,
  exportListsIn: ({ symbols }) => symbols.filter(({ name }) => name === "__all__"),
  foldersLoadedBy(source) {
    const listings = source.argumentsOf("iter_modules", "walk_packages");
    // As in `iter_modules(plugins.__path__)`.
    const packages = listings.flatMap((tokens) => (tokens[2] === "__path__" ? `../**/${tokens[0]}/**` : []));
    const imports = source.argumentsOf("import_module", "__import__", "spec_from_file_location");
    const looksAround = ["__path__", "__file__", "__package__"].some((name) => source.placesOf(name).length > 0);
    const isComputed = (tokens: string[]) => tokens.length > 1 || !/^["']/.test(tokens[0] ?? "");
    const isBelow = imports.some((tokens) => tokens.includes("__name__"));
    const loadsOwn = isBelow || (looksAround && (listings.length > packages.length || imports.some(isComputed)));
    return loadsOwn ? [...packages, "*", "*/__init__.py"] : packages;
  },
};

/** `import shop.stock.units` runs each `__init__.py` on its way, but those around the importer have started already. */
const filesRunBy: Analysis["filesRunBy"] = ({ from, names }, importer, target, files) => {
  const started = new Set(foldersAround(importer));
  const written = from.split(".");
  const onTheWay = [...foldersAround(target)]
    .filter((folder) => !started.has(folder) && written.includes(nameOf(folder)))
    .flatMap((folder) => (files.namesIn(folder).includes("__init__.py") ? `${folder}/__init__.py` : []));
  const folder = folderOf(target);
  const isModule = ({ name, local }: (typeof names)[number]) =>
    name === "*"
      ? local !== "*"
      : files.namesIn(folder).includes(`${name}.py`) || files.namesIn(posix.join(folder, name)).length > 0;
  const takesNothing = isPackageFile(target) && started.has(folder) && names.every(isModule);
  return takesNothing ? onTheWay : [target, ...onTheWay];
};

export const analysis: Analysis = {
  titleOf: () => "Python",
  manifest: { name: /^(pyproject\.toml|setup\.py|requirements\.txt)$/, read: readPackage },
  startsProgram: ({ path, syntax }) =>
    syntax.statements.some(({ isMainGuard }) => isMainGuard) || /(^|\/)(__main__|[aw]sgi)\.py$/.test(path),
  filesRunBy,
  deadCode: { isLibraryByDefault: false, hooks, keepRulesIn, modules },
};
