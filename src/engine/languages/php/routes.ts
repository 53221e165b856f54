/** Reduces PHP to what decides routes. `__DIR__` stays in a path as text. */

import { at, literal, memberOf, named } from "../api/routing/code.ts";
import * as common from "../api/routing/lower.ts";
import type { Routing } from "../api/routing/routing.ts";

const loadReader = () =>
  common.codeReader("@cursorless/tree-sitter-wasms/out/tree-sitter-php.wasm", {
    "name variable_name": (node, lower) =>
      node.text === "__DIR__" ? literal(node, node.text) : common.name(node, lower),
    "qualified_name expression_statement parenthesized_expression": common.inner,
    "string encapsed_string": common.string,
    binary_expression: common.sum("."),
    class_constant_access_expression: (node, lower) =>
      node.last?.text === "class" ? lower(node.first) : common.member(node, lower),
    "scoped_call_expression member_call_expression": (node, lower) => {
      const name = node.get("name") ?? node;
      return {
        kind: "call",
        callee: memberOf(node.spanning(node.start, name.end), lower(node.first), name.text),
        args: node.inside("arguments").map(lower),
      };
    },
    function_call_expression: common.call,
    "require_expression require_once_expression include_expression": (node, lower) => ({
      kind: "call",
      callee: named(node, "require"),
      args: [lower(node.first)],
    }),
    "argument array_element_initializer": (node, lower) =>
      (node.children.length > 1 ? common.pair : common.inner)(node, lower),
    array_creation_expression: (node, lower) => ({
      kind: node.children.some((one) => one.children.length > 1) ? "record" : "list",
      items: node.children.map(lower),
    }),
    assignment_expression: common.assignment,
    const_element: (node, lower) => ({
      kind: "assign",
      target: lower(node.first),
      value: lower(node.last),
      declares: true,
    }),
    foreach_statement(node, lower) {
      const item = node.children[1];
      const [target, key] = item?.type === "pair" ? [item.last, lower(item.first)] : [item];
      return { kind: "loop", list: lower(node.first), key, target: lower(target), body: [lower(node.last)] };
    },
    class_declaration: (node, lower) => ({
      kind: "class",
      name: node.get("name")?.text ?? "",
      body: node.inside("body").map(lower),
    }),
    "anonymous_function arrow_function method_declaration function_definition": (node, lower) => ({
      kind: "function",
      name: node.get("name")?.text,
      parameters: common.parametersOf(node.inside("parameters"), (one) => one.get("name")),
      body: [at(node, { kind: "other", parts: [lower(node.get("body"))] })],
    }),
  });

export const routing: Routing = { loadReader, chainsCalls: true };
