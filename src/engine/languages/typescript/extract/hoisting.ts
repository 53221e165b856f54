/** The names that statements and patterns declare, which a scope must know before its first use is read. */
import type { Node, ParamPattern } from "oxc-parser";

/** One name can mean a value, a type and a namespace at once, and each is shadowed separately. */
export const VALUE = 1;

export const TYPE = 2;

export const NAMESPACE = 4;

export const ANY_MEANING = VALUE | TYPE | NAMESPACE;

/** The names that a statement declares, with their meanings. */
export function declaredBy(node: Node): [name: string, meanings: number][] {
  switch (node.type) {
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      return node.declaration ? declaredBy(node.declaration) : [];
    case "VariableDeclaration":
      return node.declarations.flatMap(({ id }) => namesIn(id)).map((name) => [name, VALUE]);
    case "FunctionDeclaration":
    case "TSDeclareFunction":
      return node.id ? [[node.id.name, VALUE]] : [];
    case "ClassDeclaration":
      return node.id ? [[node.id.name, VALUE | TYPE]] : [];
    case "TSInterfaceDeclaration":
    case "TSTypeAliasDeclaration":
      return [[node.id.name, TYPE]];
    case "TSEnumDeclaration":
    case "TSImportEqualsDeclaration":
      return [[node.id.name, ANY_MEANING]];
    case "TSModuleDeclaration": {
      let id: Node = node.id;
      while (id.type === "TSQualifiedName") id = id.left;
      return id.type === "Identifier" && !node.global ? [[id.name, VALUE | NAMESPACE]] : [];
    }
    case "ImportDeclaration":
      return node.specifiers.map(({ local }) => [local.name, ANY_MEANING]);
    default:
      return [];
  }
}

export function namesIn(pattern: ParamPattern | Node | null): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap((property) =>
        namesIn(property.type === "Property" ? property.value : property),
      );
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    case "TSParameterProperty":
      return namesIn(pattern.parameter);
    default:
      return [];
  }
}

export function nestedStatements(node: Node): readonly (Node | null)[] {
  switch (node.type) {
    case "BlockStatement":
      return node.body;
    case "IfStatement":
      return [node.consequent, node.alternate];
    case "ForStatement":
      return [node.init, node.body];
    case "ForInStatement":
    case "ForOfStatement":
      return [node.left, node.body];
    case "WhileStatement":
    case "DoWhileStatement":
    case "LabeledStatement":
    case "WithStatement":
      return [node.body];
    case "TryStatement":
      return [node.block, node.handler?.body ?? null, node.finalizer];
    case "SwitchStatement":
      return node.cases.flatMap(({ consequent }) => consequent);
    default:
      return [];
  }
}
