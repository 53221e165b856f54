/** The statements of a file or a namespace, and what they export. */
import type { ExportDefaultDeclaration, Node } from "oxc-parser";
import { type Ref, type TermOf, UNKNOWN } from "../terms.ts";
import { readClassDeclaration } from "./classes.ts";
import { readDeclaration } from "./declarations.ts";
import { readDocDeclarations } from "./doc-types.ts";
import { readFunctionDeclaration } from "./functions.ts";
import { kindOfValue, readHeldValue } from "./held-values.ts";
import { ANY_MEANING, declaredBy } from "./hoisting.ts";
import { forward, readExported, readExportList, readImport } from "./imports.ts";
import type { NodePlace } from "./place.ts";
import { readStatement } from "./statements.ts";
import { bodyStartOf } from "./syntax.ts";

/** Reads the statements of a file or a namespace, and adds what they export to `exports`. */
export function readModuleBody(statements: readonly Node[], at: NodePlace, exports: Ref[]): void {
  const { file, scope } = at;
  scope.hoist(statements);
  scope.hoistVariables(statements);
  if (!at.owner) readDocDeclarations(at);
  const exportsAll = at.isAmbient === true && !statements.some(listsExports);
  const exported = new Set<Ref>();
  const exportDeclared = (node: Node) => {
    for (const name of declaredBy(node)) exported.add(scope.resolve(name, ANY_MEANING));
  };
  for (const node of statements) {
    if (node.type === "ImportDeclaration") readImport(node, at);
    else if (node.type === "ExportDefaultDeclaration")
      exports.push(file.add({ kind: "forward", name: "default", target: readDefault(node, at) }));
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

function readDefault(statement: ExportDefaultDeclaration, at: NodePlace): Ref {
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
      if (file.component !== undefined) {
        readHeldValue(node, file.component, at, UNKNOWN);
        return file.component;
      }
      const term: TermOf<"value"> = { kind: "value", name: "default", type: UNKNOWN };
      const declaration = file.add(term);
      const { start, end } = statement;
      const head = { name: "default", nameStart: start, start, end, bodyStart: bodyStartOf(node), parent: at.owner };
      file.symbol(declaration, { ...head, kind: kindOfValue(node, "function") ?? "variable", exported: true });
      term.type = readHeldValue(node, declaration, at, UNKNOWN);
      return declaration;
    }
  }
}
