/** The names that statements and patterns declare, which a scope must know before its first use is read. */
import type { Node, ParamPattern } from "oxc-parser";

/** One name can mean a value, a type and a namespace at once, and each is shadowed separately. */
export const VALUE = 1;

export const TYPE = 2;

export const NAMESPACE = 4;

export const ANY_MEANING = VALUE | TYPE | NAMESPACE;

/** What the names that a statement declares can mean, or 0 if it declares none. */
export function meaningsOf(node: Node): number {
  switch (node.type) {
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      return node.declaration ? meaningsOf(node.declaration) : 0;
    case "VariableDeclaration":
    case "FunctionDeclaration":
    case "TSDeclareFunction":
      return VALUE;
    case "ClassDeclaration":
      return VALUE | TYPE;
    case "TSInterfaceDeclaration":
    case "TSTypeAliasDeclaration":
      return TYPE;
    case "TSEnumDeclaration":
    case "TSImportEqualsDeclaration":
    case "ImportDeclaration":
      return ANY_MEANING;
    case "TSModuleDeclaration":
      return node.global ? 0 : VALUE | NAMESPACE;
    default:
      return 0;
  }
}

export function declaredBy(node: Node): string[] {
  switch (node.type) {
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      return node.declaration ? declaredBy(node.declaration) : [];
    case "VariableDeclaration": {
      // `flatMap` is slow, and this runs for nearly every statement.
      const names: string[] = [];
      for (const { id } of node.declarations) for (const name of namesIn(id)) names.push(name);
      return names;
    }
    case "ImportDeclaration":
      return node.specifiers.map(({ local }) => local.name);
    default: {
      let id: Node | null = meaningsOf(node) !== 0 && "id" in node ? node.id : null;
      while (id?.type === "TSQualifiedName") id = id.left;
      return id?.type === "Identifier" ? [id.name] : [];
    }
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
