import type {
  ExportDefaultDeclaration,
  ExportNamedDeclaration,
  ImportDeclaration,
  ModuleExportName,
  Node,
  TSImportEqualsDeclaration,
} from "oxc-parser";
import { type Ref, type TermOf, UNKNOWN } from "../facts.ts";
import { readClassDeclaration } from "./classes.ts";
import { readDeclaration } from "./declarations.ts";
import { readDocDeclarations } from "./doc-types.ts";
import { readExpression } from "./expressions.ts";
import { readFunctionDeclaration } from "./functions.ts";
import { kindOfValue, readHeldValue } from "./held-values.ts";
import type { Place } from "./place.ts";
import { ANY_MEANING, declaredBy } from "./scope.ts";
import { readStatement } from "./statements.ts";
import { bodyStartOf } from "./syntax.ts";
import { readName } from "./types.ts";

/** Reads the statements of a file or a namespace, and adds what they export to `exports`. */
export function readModuleBody(statements: readonly Node[], at: Place, exports: Ref[]): void {
  const { file, scope } = at;
  scope.hoist(statements);
  scope.hoistVariables(statements);
  if (!at.owner) readDocDeclarations(at);
  const exportsAll = at.isAmbient === true && !statements.some(listsExports);
  const exported = new Set<Ref>();
  const exportDeclared = (node: Node) => {
    for (const [name] of declaredBy(node)) exported.add(scope.resolve(name, ANY_MEANING));
  };
  for (const node of statements) {
    if (node.type === "ImportDeclaration") readImport(node, at);
    else if (node.type === "ExportDefaultDeclaration")
      exports.push(file.add(["forward", "default", readDefault(node, at)]));
    else if (node.type === "TSExportAssignment") {
      const value = readExported(node.expression, at);
      if (!at.owner) file.assigned = value;
    } else if (node.type === "ExportAllDeclaration") {
      const module = file.import(node.source.value, node.source);
      if (node.exported) exports.push(forward(node.exported, module, at));
      else if (!at.owner) file.wildcards.push(node.source.value);
    } else if (node.type === "ExportNamedDeclaration") {
      if (node.declaration) {
        readDeclaration(node.declaration, at, node, at.owner?.exported ?? true);
        exportDeclared(node);
      } else exports.push(...readExportList(node, at));
    } else if (exportsAll && declaredBy(node).length > 0) {
      readDeclaration(node, at, node, true);
      exportDeclared(node);
    } else readStatement(node, at);
  }
  for (const binding of exported) exports.push(binding);
}

const listsExports = (node: Node): boolean =>
  node.type === "TSExportAssignment" || (node.type === "ExportNamedDeclaration" && !node.declaration);

const nameOf = (node: ModuleExportName): string => (node.type === "Literal" ? node.value : node.name);

function forward(name: ModuleExportName, target: Ref, { file }: Place): Ref {
  const ref = file.add(["forward", nameOf(name), target]);
  file.occurs(name, ref);
  return ref;
}

function importedNames(names: ModuleExportName[], { file }: Place): [string, number][] {
  return names.map((name) => [nameOf(name), file.list.lines.lineAt(name.start)]);
}

function exportOf(module: Ref, name: ModuleExportName, { file }: Place): Ref {
  const ref = file.share(["qualified", nameOf(name), module]);
  file.occurs(name, ref);
  return ref;
}

export function readImport({ source, specifiers }: ImportDeclaration, at: Place): void {
  const { file } = at;
  const names = specifiers.flatMap((specifier): ModuleExportName[] => {
    if (specifier.type === "ImportNamespaceSpecifier") return [];
    return [
      specifier.type === "ImportSpecifier"
        ? specifier.imported
        : { ...specifier.local, name: "default", typeAnnotation: null },
    ];
  });
  const module = file.import(source.value, source, importedNames(names, at));
  for (const specifier of specifiers) {
    let target = module;
    if (specifier.type === "ImportSpecifier") target = exportOf(module, specifier.imported, at);
    else if (specifier.type === "ImportDefaultSpecifier") target = file.share(["qualified", "default", module]);
    at.scope.define(specifier.local, ANY_MEANING, file.add(["forward", specifier.local.name, target]));
  }
}

export function readImportEquals({ id, moduleReference: from }: TSImportEqualsDeclaration, at: Place): void {
  const { file } = at;
  const target =
    from.type === "TSExternalModuleReference"
      ? file.share(["required", file.import(from.expression.value, from)])
      : readName(from, ANY_MEANING, "references", at);
  at.scope.define(id, ANY_MEANING, file.add(["forward", id.name, target]));
}

function readExportList({ source, specifiers }: ExportNamedDeclaration, at: Place): Ref[] {
  const { file } = at;
  const names = specifiers.map(({ local }) => local);
  const module = source ? file.import(source.value, source, importedNames(names, at)) : undefined;
  return specifiers.map(({ local, exported }) =>
    forward(exported, module === undefined ? readExported(local, at) : exportOf(module, local, at), at),
  );
}

/** An exported name keeps all its meanings, and exporting it is no use of it. */
function readExported(node: Node, at: Place): Ref {
  if (node.type !== "Identifier") return readExpression(node, at);
  const ref = at.scope.resolve(node.name, ANY_MEANING);
  at.file.occurs(node, ref);
  return ref;
}

function readDefault(statement: ExportDefaultDeclaration, at: Place): Ref {
  const { file } = at;
  const node = statement.declaration;
  const named = (declaration: Ref) =>
    "id" in node && node.id ? at.scope.resolve(node.id.name, ANY_MEANING) : declaration;
  switch (node.type) {
    case "FunctionDeclaration":
    case "TSDeclareFunction":
      return named(readFunctionDeclaration(node, at, statement, true));
    case "ClassDeclaration":
      return named(readClassDeclaration(node, at, statement, true));
    case "TSInterfaceDeclaration":
      readDeclaration(node, at, statement, true);
      return named(UNKNOWN);
    case "Identifier":
      return readExported(node, at);
    default: {
      const term: TermOf<"value"> = ["value", "default", UNKNOWN];
      const declaration = file.add(term);
      const { start, end } = statement;
      const head = { name: "default", nameStart: start, start, end, bodyStart: bodyStartOf(node), parent: at.owner };
      file.symbol(declaration, { ...head, kind: kindOfValue(node, "function") ?? "variable", exported: true });
      term[2] = readHeldValue(node, declaration, at, UNKNOWN);
      return declaration;
    }
  }
}
