import type { ArrowFunctionExpression, Function as FunctionNode, Node } from "oxc-parser";

export type FunctionLiteral = FunctionNode | ArrowFunctionExpression;

/** Strips what changes an expression's type but not its value. */
export function unwrap(node: Node): Node {
  switch (node.type) {
    case "TSAsExpression":
    case "TSSatisfiesExpression":
    case "TSTypeAssertion":
    case "TSNonNullExpression":
    case "ChainExpression":
      return unwrap(node.expression);
    default:
      return node;
  }
}

export const isFunction = (node: Node): node is FunctionLiteral =>
  node.type === "ArrowFunctionExpression" || node.type === "FunctionExpression";

export const isNamed = (node: Node, name: string): boolean => node.type === "Identifier" && node.name === name;

export function stringIn(node: Node | undefined): string | undefined {
  if (node?.type === "Literal") return typeof node.value === "string" ? node.value : undefined;
  if (node?.type !== "TemplateLiteral" || node.expressions.length > 0) return undefined;
  return node.quasis[0]?.value.cooked ?? undefined;
}

/** The name of a key or of an accessed member. `[Symbol.iterator]` and `[key]` are named as they are written. */
export function keyName(key: Node, computed: boolean): string | undefined {
  if (key.type === "Literal") return String(key.value);
  if (key.type === "PrivateIdentifier") return `#${key.name}`;
  if (key.type === "Identifier") return computed ? `[${key.name}]` : key.name;
  if (key.type !== "MemberExpression" || key.object.type !== "Identifier") return undefined;
  return key.property.type === "Identifier" && !key.computed ? `[${key.object.name}.${key.property.name}]` : undefined;
}

export const isComputedName = (name: string): boolean => name.startsWith("[");

/** Where the body of a function, class or object begins, which ends the signature of the symbol that holds it. */
export function bodyStartOf(value: Node | null | undefined): number | undefined {
  const node = value && unwrap(value);
  if (!node) return undefined;
  if (node.type === "ObjectExpression") return node.start;
  return "body" in node && node.body && !Array.isArray(node.body) ? node.body.start : undefined;
}

/** The specifier of `require("x")`. A local `require` counts too, since `createRequire` makes one. */
export function requiredBy(node: Node): string | undefined {
  return node.type === "CallExpression" && isNamed(node.callee, "require") ? stringIn(node.arguments[0]) : undefined;
}

/** The values of an object literal, by their keys. Nothing for any other node. */
export function propertiesOf(node: Node | undefined): Map<string, Node> {
  const properties = node?.type === "ObjectExpression" ? node.properties : [];
  return new Map(
    properties.flatMap((each) =>
      each.type === "Property" ? [[keyName(each.key, each.computed) ?? "", each.value]] : [],
    ),
  );
}

export const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;
