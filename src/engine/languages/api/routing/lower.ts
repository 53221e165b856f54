/** Turns a tree-sitter tree into `Code`, by a table of the node types that matter. */

import type { Syntax } from "../../../syntax/tree-sitter/node.ts";
import { loadGrammar } from "../../../syntax/tree-sitter/parse.ts";
import { at, type Code, type FunctionShape, literal, type Shape } from "./code.ts";
import type { ReadCode } from "./routing.ts";

export type Lower = (node: Syntax | undefined) => Code;
export type Lowering = (node: Syntax, lower: Lower) => Shape | undefined;
export type Lowerings = Record<string, Lowering>;

const NOTHING: Code = { kind: "other", parts: [], start: 0, end: 0 };
const CONDITIONAL = /^(if|unless|switch|match|case|try|while|conditional|ternary|for)(_|$)/;

/** A key of `table` holds node types with spaces between. */
export async function codeReader(wasm: string, table: Lowerings): Promise<ReadCode> {
  const parse = await loadGrammar(wasm);
  const byType = new Map(Object.entries(table).flatMap(([types, one]) => types.split(" ").map((type) => [type, one])));
  const lower: Lower = (node) => {
    if (!node) return NOTHING;
    const shape = byType.get(node.type)?.(node, lower);
    if (shape) return "start" in shape ? (shape as Code) : at(node, shape);
    return at(node, { kind: "other", parts: node.children.map(lower), isConditional: CONDITIONAL.test(node.type) });
  };
  return (_path, text) => parse(text, text).root.children.map(lower);
}

export const name: Lowering = (node) => ({ kind: "name", name: node.text });
export const inner: Lowering = (node, lower) => lower(node.last);
export const list: Lowering = (node, lower) => ({ kind: "list", items: node.children.map(lower) });
export const returned: Lowering = (node, lower) => ({ kind: "return", value: lower(node.first) });
export const scoped: Lowering = (node, lower) => ({ kind: "other", parts: node.children.map(lower), hasScope: true });
export const member: Lowering = (node, lower) => ({
  kind: "member",
  owner: lower(node.first),
  name: (node.last?.text ?? "").replace(/^\??\.|<.*/gs, ""),
});
export const call: Lowering = (node, lower) => ({
  kind: "call",
  callee: lower(node.first),
  args: node.inside("arguments").map(lower),
});
export const pair: Lowering = (node, lower) => ({
  kind: "pair",
  key: (node.first?.text ?? "").replace(/^["':]|["']$/g, ""),
  value: lower(node.last),
});
export const assignment: Lowering = (node, lower) => {
  const [target, value] = [lower(node.get("left")), lower(node.get("right"))];
  return { kind: "assign", target, value: node.has("+=") ? at(node, { kind: "sum", parts: [target, value] }) : value };
};
export const sum =
  (operator: string): Lowering =>
  (node, lower) =>
    node.has(operator) ? { kind: "sum", parts: node.children.map(lower) } : undefined;

/** A string, with whatever it interpolates. */
export const string: Lowering = (node, lower) => {
  const parts = node.children
    .filter(({ type }) => !/_(start|end|quote)$/.test(type))
    .map((part) => {
      if (part.type === "escape_sequence") return literal(part, part.text.replace(/^\\(?=\W)/, ""));
      if (/(content|fragment)$/.test(part.type)) return literal(part, part.text);
      return lower(part.type === "interpolation" ? part.children.find(({ type }) => !type.endsWith("brace")) : part);
    });
  return { kind: "sum", parts };
};

export const parametersOf = (
  nodes: Syntax[],
  nameOf: (node: Syntax) => Syntax | undefined,
): FunctionShape["parameters"] => nodes.map((node) => ({ name: (nameOf(node) ?? node).text, text: node.text }));
