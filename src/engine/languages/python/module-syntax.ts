/** `from .oven import warm`: reads and writes the imports of modules, for a move. */
import { posix } from "node:path";
import type { Facts } from "../../resolve/facts.ts";
import { bundledGrammar } from "../../resolve/language.ts";
import { foldersUp } from "../../resolve/link/nearness.ts";
import { Program } from "../../resolve/link/program.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { loadGrammar } from "../../syntax/tree-sitter/parse.ts";
import type { Lookups } from "../api/lookups.ts";
import type { ImportItem, ImportStatement, ImportText, ModuleOutline, ModuleSyntax } from "../api/module-syntax.ts";
import { modulesOf } from "./modules.ts";
import { pythonRules } from "./rules.ts";
import { chainsIn, isImport, statementOf } from "./top-level.ts";

let parser: ReturnType<typeof loadGrammar> | undefined;

/** Comments that speak for the whole file, and must open it. */
const PRAGMA = /^#!|coding[:=]|^#\s*(flake8|ruff|mypy|pyright|pylint|type):/;

const withoutEnding = (path: string) => path.replace(/(\/?__init__)?\.py$/, "");
const dotted = (path: string) => path.replaceAll("/", ".");

export async function moduleSyntax(lookups: Lookups<Facts>): Promise<ModuleSyntax> {
  parser ??= loadGrammar(bundledGrammar("python"));
  const parse = await parser;
  const program = new Program(lookups, pythonRules);
  const modules = modulesOf(program);
  /** The folder that holds a file's outermost package. */
  const rootOf = (path: string) =>
    foldersUp(posix.dirname(path)).find((folder) => !lookups.isSource(posix.join(folder, "__init__.py"))) ?? ".";

  function nameOf(from: string, module: string, like?: Pick<ImportStatement, "specifier" | "target">): string {
    const isAbsolute = like?.target !== undefined && !like.specifier.startsWith(".");
    const shown = isAbsolute
      ? posix.join(withoutEnding(like.target ?? ""), ...like.specifier.split(".").map(() => ".."))
      : undefined;
    const root =
      shown && (shown === "." || module.startsWith(`${shown}/`)) && rootOf(like?.target ?? "") !== shown
        ? shown
        : rootOf(module);
    const parts = posix.relative(root, module).split("/");
    const sharesPackage = parts.length > 1 && from.startsWith(`${posix.join(root, parts[0] ?? "")}/`);
    if (isAbsolute || !sharesPackage) return parts.join(".");
    return `.${dotted(posix.relative(posix.dirname(from), module).replace(/\.\.(\/|$)/g, "."))}`;
  }

  return {
    blankLines: 2,
    importsAreExports: true,
    importsAreCopies: true,
    watchesSubclasses: /\b(__init_subclass__|__tablename__|DeclarativeBase|metaclass ?= ?(?!(abc\.)?ABCMeta))/,
    moduleAt: withoutEnding,
    packagesAround: (path) =>
      foldersUp(posix.dirname(path))
        .map((folder) => posix.join(folder, "__init__.py"))
        .filter((each) => each !== path && lookups.isSource(each)),
    submoduleOf: (path, name) =>
      [`${name}.py`, `${name}/__init__.py`]
        .map((each) => posix.join(posix.dirname(path), each))
        .find((each) => path.endsWith("__init__.py") && lookups.isSource(each)),
    importOfModule(specifier, local) {
      const [, dots, packages = "", module] = /^(\.*)(?:(.*)\.)?(.*)$/.exec(specifier) ?? [];
      const from = `${dots}${packages}`;
      return from && module
        ? { specifier: from, items: [{ imported: module, local }] }
        : { specifier, items: [{ local }] };
    },
    read(path, text, { comments }) {
      const { root, errors, gaps } = parse(text, text);
      const file = program.file(path);
      const fileOf = (specifier: string) => {
        const module = file && modules.find(specifier, file);
        return module?.kind === "definition" ? module.scope.file.path : undefined;
      };
      const imports = importsIn(root, []).map(({ items, ...statement }) => {
        const prefix = statement.specifier.replace(/[^.]$/, "$&.");
        const withFiles = items.map((item) => ({
          ...item,
          submodule: item.imported && fileOf(prefix + item.imported),
        }));
        return { ...statement, items: withFiles, target: fileOf(statement.specifier) };
      });
      const outline = { ...outlineOf(root, imports), offersItsImports: path.endsWith("__init__.py") };
      const pragma = comments.findLast(
        ({ start, end }) => end <= (root.first?.start ?? end) && PRAGMA.test(text.slice(start, end)),
      );
      outline.preambleEnd ||= pragma?.end ?? 0;
      return errors.length + gaps.length > 0 || !path.endsWith(".py")
        ? { ...outline, obstacle: "does not parse as a plain module" }
        : outline;
    },
    write,
    writeItem,
    specifierOf(from, to, like) {
      const name = nameOf(from, withoutEnding(to), like);
      return /^[\p{ID_Continue}.]+$/u.test(name) ? name : undefined;
    },
    carried({ specifier }, from, to) {
      const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
      const steps = [...Array(Math.max(0, dots - 1)).fill(".."), ...specifier.slice(dots).split(".")];
      if (dots === 0 || posix.dirname(from) === posix.dirname(to)) return specifier;
      return nameOf(to, posix.join(posix.dirname(from), ...steps));
    },
    canHold: (_, destination) => destination.endsWith(".py"),
  };
}

function outlineOf(root: Syntax, imports: ImportStatement[]): ModuleOutline {
  const docstring =
    root.first?.type === "expression_statement" && root.first.first?.type === "string" ? root.first : undefined;
  const statements = root.children.filter((node) => node !== docstring && !isImport(node)).map(statementOf);
  const chains = chainsIn(root, new Set(imports.flatMap(({ items }) => items.map(({ local }) => local))));
  return { statements, imports, chains, directives: [], preambleEnd: docstring?.end ?? 0, listedExports: new Set() };
}

function importsIn(node: Syntax, around: Syntax[]): ImportStatement[] {
  if (!isImport(node))
    return node.type.endsWith("expression_statement")
      ? []
      : node.children.flatMap((child) => importsIn(child, [...around, node]));
  const isDeferred = around.some(
    (outer) => outer.type === "function_definition" || outer.get("condition")?.text.endsWith("TYPE_CHECKING"),
  );
  const condition = around.length === 3 && !around[1]?.get("alternative") ? around[1]?.get("condition") : undefined;
  const guard = isDeferred && condition ? `if ${condition.text}:` : undefined;
  const common = {
    start: node.start,
    end: node.end,
    guard,
    isContinued: !node.has("(") && node.text.includes("\n"),
    isNested: around.length > 1,
    isDeferred,
  };
  const items = node.getAll("name").map((item) => {
    const imported = (item.get("name") ?? item).text;
    return { start: item.start, end: item.end, imported, local: item.get("alias")?.text ?? imported };
  });
  if (node.type === "import_statement") {
    // Each module is a statement of its own here, so `import a, b` is never cut.
    return items.map(({ imported, local, ...span }) => ({
      ...common,
      specifier: imported,
      items: [{ ...span, local: local === imported ? (local.split(".")[0] as string) : local }],
    }));
  }
  const isDirective = node.type === "future_import_statement";
  const specifier = isDirective ? "__future__" : (node.get("module_name")?.text.replace(/\s/g, "") ?? "");
  return [{ ...common, specifier, items, isDirective, isWildcard: node.ofType("wildcard_import") !== undefined }];
}

const writeItem = ({ imported, local }: ImportItem) => (imported === local ? local : `${imported} as ${local}`);

function write({ specifier, items, guard }: ImportText): string {
  if (guard) return `${guard}\n    ${write({ specifier, items })}`;
  const [whole] = items;
  if (whole && whole.imported === undefined) {
    return whole.local === specifier.split(".")[0] ? `import ${specifier}` : `import ${specifier} as ${whole.local}`;
  }
  return `from ${specifier} import ${items.map(writeItem).join(", ")}`;
}
