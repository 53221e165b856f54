/** Reduces Kotlin to what decides Spring's routes: classes, their annotations and their constants. */

import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { declare } from "../api/routing/code.ts";
import * as common from "../api/routing/lower.ts";
import type { Routing } from "../api/routing/routing.ts";

const annotationsOf = (node: Syntax, lower: common.Lower) =>
  node.ofType("modifiers")?.allOfType("annotation").map(lower);

const loadReader = () =>
  common.codeReader("@cursorless/tree-sitter-wasms/out/tree-sitter-kotlin.wasm", {
    "simple_identifier interpolated_identifier type_identifier": common.name,
    user_type: (node, lower) => lower(node.allOfType("type_identifier").at(-1)),
    navigation_expression: common.member,
    string_literal: common.string,
    additive_expression: common.sum("+"),
    "annotation interpolated_expression": common.inner,
    constructor_invocation: (node, lower) => ({
      kind: "call",
      callee: lower(node.first),
      args: node.last?.children.map(lower) ?? [],
    }),
    value_argument: (node, lower) => (node.children.length > 1 ? common.pair : common.inner)(node, lower),
    collection_literal: common.list,
    property_declaration: (node, lower) =>
      declare(node, node.ofType("variable_declaration")?.first?.text ?? "", lower(node.last)),
    "class_declaration object_declaration": (node, lower) => ({
      kind: "class",
      name: node.ofType("type_identifier")?.text ?? "",
      bases: node.allOfType("delegation_specifier").map(({ first }) => lower(first?.ofType("user_type") ?? first)),
      isAbstract: node.has("interface") || node.hasModifier("abstract"),
      body: node.ofType("class_body")?.children.map(lower) ?? [],
      decorators: annotationsOf(node, lower),
    }),
    function_declaration: (node, lower) => ({
      kind: "function",
      name: node.ofType("simple_identifier")?.text,
      parameters: (node.ofType("function_value_parameters")?.allOfType("parameter") ?? []).map((one) => ({
        name: "",
        text: one.last?.text ?? "",
      })),
      body: [],
      decorators: annotationsOf(node, lower),
    }),
  });

export const routing: Routing = { loadReader, hasOverloads: true };
