/** `import { warm } from "./oven.js"`: reads and writes the imports of ES modules. */
import { posix } from "node:path";
import type { ModuleExportName, Node } from "oxc-parser";
import type { FileSyntax } from "../../../model/syntax.ts";
import { parse } from "../../../syntax/oxc/parse.ts";
import type { Lookups } from "../../api/lookups.ts";
import type {
  ImportItem,
  ImportStatement,
  ImportText,
  ModuleOutline,
  ModuleSyntax,
  Statement,
} from "../../api/module-syntax.ts";
import { declaredBy, meaningsOf, TYPE } from "../extract/hoisting.ts";
import type { Facts } from "../facts.ts";
import { isDeclarationFile, isJavaScriptFile } from "../file-kinds.ts";
import { isRelative } from "../modules/files.ts";
import { Specifiers } from "../modules/specifiers.ts";
import { atLoadOf, ENVIRONMENT } from "./at-load.ts";
import { chainsIn } from "./chains.ts";
import { freeNamesIn } from "./free-names.ts";

const ENDING = /\.[cm]?[jt]sx?$/;

/** Comments that must open a file. The first group is there if they change how its code is compiled. */
const PRAGMA = /(@(?:jsx\w*\s+[^\s*]+|ts-nocheck|flow))|^\/\/\/\s*<|@ts-check|@\w+-environment|eslint-disable(?!-)/;
/** Imports that only say where a file may run. */
const MARKER = /^(server|client)-only$/;
const ROUTE_FILE = /(^|\/)(app\/(.*\/)?(page|layout|route)|\+\w+(\.server)?)\.[jt]sx?$/;

const nameOf = (node: ModuleExportName): string => (node.type === "Literal" ? node.value : node.name);

export function moduleSyntax(lookups: Lookups<Facts>): ModuleSyntax {
  const specifiers = new Specifiers(lookups);
  return {
    blankLines: 1,
    importsAreExports: false,
    importsAreCopies: false,
    impliedNames: ["React"],
    read: (path, text, record) => read(path, text, record, (specifier) => specifiers.resolve(specifier, path).path),
    moduleAt: (path) => path.replace(ENDING, "").replace(/\/index$/, ""),
    packagesAround: () => [],
    fileNamedBy: (specifier, from) => specifiers.resolve(specifier, from).path,
    importOfModule: (specifier, local) => ({ specifier, items: [{ local }] }),
    write,
    writeItem,
    specifierOf,
    carried: ({ specifier }, from, to) =>
      isRelative(specifier) ? relativePath(to, posix.join(posix.dirname(from), specifier)) : specifier,
    canHold: (source, destination) =>
      ENDING.test(destination) &&
      isJavaScriptFile(source) === isJavaScriptFile(destination) &&
      (destination.endsWith("x") || !source.endsWith("x")),
  };
}

function read(
  path: string,
  text: string,
  record: FileSyntax,
  resolve: (specifier: string) => string | undefined,
): ModuleOutline {
  const outline: ModuleOutline = {
    statements: [],
    imports: [],
    chains: [],
    directives: [],
    preambleEnd: 0,
    listedExports: new Set(),
    exportedAs: new Set(),
  };
  if (!ENDING.test(path)) return { ...outline, obstacle: "is no plain module" };
  const { body, errors, gap } = parse(path, text);
  for (const node of body) {
    const statement = importIn(node, text);
    const { start, end } = node;
    const directive = "directive" in node && node.directive;
    if (directive) outline.preambleEnd = end;
    else if (statement) outline.imports.push({ ...statement, target: resolve(statement.specifier) });
    else outline.statements.push(statementOf(node));
    // A module is strict anyway.
    const key = directive === "use strict" ? undefined : directive || MARKER.exec(statement?.specifier ?? "")?.[0];
    const fixedExports = key === "use server" ? 'has "use server", so each export is an endpoint' : undefined;
    if (key) outline.directives.push({ start, end, key: `"${key}"`, fixedExports });
    outline.fixedExports ??= fixedExports;
    if (node.type !== "ExportNamedDeclaration" || node.source) continue;
    for (const { local, exported } of node.specifiers)
      if (nameOf(local) === nameOf(exported)) outline.listedExports.add(nameOf(local));
      else outline.exportedAs?.add(nameOf(exported));
  }
  const first = Math.min(outline.statements[0]?.start ?? text.length, outline.imports[0]?.start ?? text.length);
  for (const { start, end } of record.comments.filter((comment) => comment.end <= first)) {
    const [pragma, key] = PRAGMA.exec(text.slice(start, end)) ?? [];
    if (pragma) outline.preambleEnd = Math.max(outline.preambleEnd, end);
    if (key) outline.directives.push({ start, end, key });
  }
  outline.directives.sort((a, b) => a.start - b.start);
  const wholes = outline.imports.flatMap(({ items }) =>
    items.flatMap(({ imported, local }) => (imported ? [] : local)),
  );
  outline.chains = chainsIn(
    body.filter((node) => !importIn(node, text)),
    new Set(wholes),
  );
  if (ROUTE_FILE.test(path)) outline.fixedExports = "may export only what its router knows";

  const isModule = body.some(({ type }) => /^(Import|Export)/.test(type)) || /\.m[jt]s$/.test(path);
  if (errors.length > 0 || gap) outline.obstacle = "does not parse";
  else if (isDeclarationFile(path)) outline.obstacle = "only declares types";
  else if (
    path.endsWith(".cjs") ||
    body.some(({ type }) => type === "TSExportAssignment") ||
    (!isModule && body.length > 0)
  ) {
    outline.obstacle = "is a script or CommonJS, and not an ES module";
  }
  return outline;
}

function importIn(node: Node, text: string): ImportStatement | undefined {
  const { start, end } = node;
  if (node.type === "ExportAllDeclaration") {
    return {
      start,
      end,
      specifier: node.source.value,
      items: [],
      isReexport: true,
      isWildcard: !node.exported,
      isDeferred: node.exportKind === "type",
    };
  }
  if ((node.type !== "ImportDeclaration" && node.type !== "ExportNamedDeclaration") || !node.source) return undefined;
  const isOfTypes = (each: Node) =>
    ("importKind" in each && each.importKind === "type") || ("exportKind" in each && each.exportKind === "type");
  const items = node.specifiers.map((item) => {
    const common = { start: item.start, end: item.end, isType: isOfTypes(node) || isOfTypes(item) };
    if (item.type === "ExportSpecifier")
      return { ...common, imported: nameOf(item.local), local: nameOf(item.exported) };
    const imported =
      item.type === "ImportSpecifier"
        ? nameOf(item.imported)
        : item.type === "ImportDefaultSpecifier"
          ? "default"
          : undefined;
    return { ...common, imported, local: item.local.name };
  });
  const isDeferred = items.length > 0 && items.every(({ isType }) => isType);
  const isReexport = node.type !== "ImportDeclaration";
  const attributes = node.attributes.length > 0 ? text.slice(node.source.end, end).replace(/;$/, "") : undefined;
  const isForEffect = !isReexport && items.length === 0 && !isOfTypes(node);
  return { start, end, specifier: node.source.value, items, attributes, isReexport, isDeferred, isForEffect };
}

function statementOf(node: Node): Statement {
  const { uses, assigns, knowsItsFile } = freeNamesIn(node);
  const declaration = (node.type === "ExportNamedDeclaration" && node.declaration) || node;
  const isAmbient = "declare" in declaration && declaration.declare === true;
  const decorated = declaration.type === "ClassDeclaration" ? declaration.decorators[0]?.start : undefined;
  const isDefaultExport = node.type === "ExportDefaultDeclaration";
  const pin = knowsItsFile ? "depends on where its file is" : undefined;
  return {
    start: Math.min(node.start, decorated ?? node.start),
    end: node.end,
    declares: declaredBy(node),
    uses,
    assigns,
    atLoad: atLoadOf(declaration, declaredBy(node)),
    readsEnvironment: [...uses].some((name) => ENVIRONMENT.test(name)),
    isType: meaningsOf(node) === TYPE,
    exportPrefix: node.type.startsWith("Export") ? undefined : "export ",
    isConditional: isAmbient || isDefaultExport,
    isDefaultExport,
    pin,
  };
}

const writeItem = ({ imported, local, isType }: ImportItem) =>
  (isType ? "type " : "") + (imported === local ? local : `${imported} as ${local}`);

function write({ specifier, items, isReexport, attributes = "" }: ImportText, model: string): string {
  const [, quote = '"', semicolon = ";"] = /^(?:import|export|\}).*from (["']).*\1(?: ?\})?(;?)/m.exec(model) ?? [];
  const allTypes = items.every(({ isType }) => isType);
  const written = (item: ImportItem) => writeItem({ ...item, isType: item.isType && !allTypes });
  const [only] = items;
  const isAlone = items.length === 1 && !isReexport;
  const list =
    only?.imported === undefined
      ? `* as ${only?.local}`
      : isAlone && only.imported === "default"
        ? only.local
        : `{ ${items.map(written).join(", ")} }`;
  const module = `${quote}${specifier.replaceAll(quote, `\\${quote}`)}${quote}${attributes}${semicolon}`;
  if (!only) return `import ${module}`;
  return `${isReexport ? "export" : "import"} ${allTypes ? "type " : ""}${list} from ${module}`;
}

function specifierOf(from: string, to: string, like?: ImportStatement): string | undefined {
  const ending = like ? ENDING.exec(like.specifier)?.[0] : /\.(m?js|mts)$/.exec(to)?.[0].replace("t", "j");
  // An import may name a TypeScript file by what it is compiled to.
  const compiled = ending?.includes("j") && !isJavaScriptFile(to) ? to.replace(/\.([cm]?)tsx?$/, ".$1js") : to;
  const path = ending ? compiled : to.replace(ENDING, "");
  if (!like?.target || isRelative(like.specifier)) return relativePath(from, path);
  // An alias such as `@/shop/cart` ends as its file's path does.
  const endsAlike =
    posix.basename(like.specifier).replace(ENDING, "") === posix.basename(like.target).replace(ENDING, "");
  const beside = posix.join(posix.dirname(like.specifier), posix.relative(posix.dirname(like.target), path));
  return endsAlike && beside.split("/")[0] === like.specifier.split("/")[0] ? beside : undefined;
}

function relativePath(from: string, to: string): string {
  const path = posix.relative(posix.dirname(from), to);
  return /^\.\.(\/|$)/.test(path) ? path : `./${path}`;
}
