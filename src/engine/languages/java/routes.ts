/** Reduces Java to what decides Spring's routes: classes, their annotations and their constants. */

import { bundledGrammar } from "../../resolve/language.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { declare } from "../api/routing/code.ts";
import * as common from "../api/routing/lower.ts";
import type { Routing } from "../api/routing/routing.ts";

const annotationsOf = (node: Syntax, lower: common.Lower) =>
  node.ofType("modifiers")?.allOfType("annotation", "marker_annotation").map(lower);

const loadReader = () =>
  common.codeReader(bundledGrammar("java"), {
    "identifier type_identifier scoped_identifier": common.name,
    "field_access scoped_type_identifier": common.member,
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
      bases: [
        ...node.inside("superclass"),
        ...(node.ofType("super_interfaces", "extends_interfaces")?.first?.children ?? []),
      ].map(lower),
      isAbstract: node.type === "interface_declaration" || node.hasModifier("abstract"),
      body: node.inside("body").map(lower),
      decorators: annotationsOf(node, lower),
    }),
    method_declaration: (node, lower) => ({
      kind: "function",
      name: node.get("name")?.text,
      parameters: node.inside("parameters").map((one) => ({ name: "", text: one.get("type")?.text ?? "" })),
      body: [],
      decorators: annotationsOf(node, lower),
    }),
  });

export const routing: Routing = { loadReader, hasOverloads: true };
