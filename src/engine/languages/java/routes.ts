/** Reduces Java to what decides Spring's routes: classes, their annotations and their constants. */

import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { declare } from "../api/routing/code.ts";
import type { Routing } from "../api/routing/framework.ts";
import type { Lower } from "../api/routing/lower.ts";
import { spring } from "../jvm/routes.ts";

const annotationsOf = (node: Syntax, lower: Lower) =>
  node.ofType("modifiers")?.allOfType("annotation", "marker_annotation").map(lower);

async function loadReader() {
  const [common, { bundledGrammar }] = await Promise.all([
    import("../api/routing/lower.ts"),
    import("../../resolve/language.ts"),
  ]);
  return common.codeReader(bundledGrammar("java"), {
    "identifier type_identifier scoped_identifier": common.name,
    field_access: common.member,
    string_literal: common.string,
    binary_expression: common.sum("+"),
    "annotation marker_annotation": common.call,
    element_value_pair: common.pair,
    element_value_array_initializer: common.list,
    generic_type: (node, lower) => lower(node.first),
    variable_declarator: (node, lower) => declare(node, node.first?.text ?? "", lower(node.get("value"))),
    "class_declaration interface_declaration": (node, lower) => ({
      kind: "class",
      name: node.get("name")?.text ?? "",
      bases: [...node.inside("superclass"), ...(node.get("interfaces")?.first?.children ?? [])].map(lower),
      body: node.inside("body").map(lower),
      decorators: annotationsOf(node, lower),
    }),
    method_declaration: (node, lower) => ({
      kind: "function",
      name: node.get("name")?.text,
      parameters: [],
      body: [],
      decorators: annotationsOf(node, lower),
    }),
  });
}

export const routing: Routing = { frameworks: [spring], loadReader };
