/** Reduces Go to what decides routes. */

import { bundledGrammar } from "../../resolve/language.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { at, type Code, declare, named } from "../api/routing/code.ts";
import * as common from "../api/routing/lower.ts";
import type { Routing } from "../api/routing/routing.ts";

/** In `a, err := f()`, the value goes to `a`. */
const assigned = (node: Syntax, targets: Code[], values: Code[], declares: boolean): Code =>
  at(node, {
    kind: "other",
    parts: values.map((value, index) => at(node, { kind: "assign", target: targets[index] ?? value, value, declares })),
  });

const loadReader = () =>
  common.codeReader(bundledGrammar("go"), {
    identifier: common.name,
    selector_expression: common.member,
    call_expression: common.call,
    "interpreted_string_literal raw_string_literal": common.string,
    binary_expression: common.sum("+"),
    "unary_expression parenthesized_expression literal_element composite_literal expression_statement": common.inner,
    literal_value: (node, lower) => ({
      kind: node.first && node.first.type !== "keyed_element" ? "list" : "record",
      items: node.children.map(lower),
    }),
    // Rules know a library by the name of its package.
    import_spec: (node) => {
      const alias = node.get("name")?.text;
      const name = /(\w+)(\/v\d+)?"$/.exec(node.get("path")?.text ?? "")?.[1];
      return alias && name && alias !== name ? declare(node, alias, named(node, name)) : undefined;
    },
    keyed_element: common.pair,
    block: common.scoped,
    "short_var_declaration assignment_statement": (node, lower) =>
      assigned(
        node,
        node.inside("left").map(lower),
        node.has("+=") ? [at(node, { kind: "other", parts: [] })] : node.inside("right").map(lower),
        node.has(":="),
      ),
    "const_spec var_spec": (node, lower) =>
      assigned(node, node.getAll("name").map(lower), node.inside("value").map(lower), true),
    return_statement: (node, lower) => ({ kind: "return", value: lower(node.first?.first) }),
    for_statement: (node, lower) => {
      const range = node.ofType("range_clause");
      return (
        range && {
          kind: "loop",
          target: lower(range.inside("left")[1]),
          list: lower(range.get("right")),
          body: [lower(node.get("body"))],
        }
      );
    },
    "function_declaration method_declaration func_literal": (node, lower) => ({
      kind: "function",
      name: node.get("name")?.text,
      isMember: node.type === "method_declaration",
      self: node.get("receiver")?.first?.get("name")?.text,
      parameters: node
        .inside("parameters")
        .flatMap((one) => one.getAll("name").map((name) => ({ name: name.text, text: one.text }))),
      body: node.inside("body").map(lower),
    }),
  });

export const routing: Routing = { loadReader, wrapsRouters: true };
