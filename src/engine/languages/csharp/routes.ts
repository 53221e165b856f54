/** Reduces C# to what decides routes. */

import { bundledGrammar } from "../../resolve/language.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { at, declare } from "../api/routing/code.ts";
import * as common from "../api/routing/lower.ts";
import type { Routing } from "../api/routing/routing.ts";

const attributesOf = (node: Syntax, lower: common.Lower) =>
  node.allOfType("attribute_list").flatMap((list) => list.allOfType("attribute").map(lower));

const loadReader = () =>
  common.codeReader(bundledGrammar("c-sharp"), {
    "identifier qualified_name": common.name,
    generic_name: (node, lower) => lower(node.first),
    member_access_expression: common.member,
    invocation_expression: common.call,
    "string_literal interpolated_string_expression": common.string,
    verbatim_string_literal: (node) => ({ kind: "text", value: node.text.slice(2, -1) }),
    binary_expression: common.sum("+"),
    "initializer_expression collection_expression": common.list,
    "implicit_array_creation_expression array_creation_expression collection_element expression_element arrow_expression_clause":
      common.inner,
    "argument attribute_argument": (node, lower) => {
      if (node.last?.type === "assignment_expression") return common.pair(node.last, lower);
      return (node.children.length > 1 ? common.pair : common.inner)(node, lower);
    },
    attribute: (node, lower) => ({
      kind: "call",
      callee: lower(node.first),
      args: node.ofType("attribute_argument_list")?.children.map(lower) ?? [],
    }),
    assignment_expression: common.assignment,
    variable_declarator: (node, lower) =>
      node.children.length > 1 ? declare(node, node.first?.text ?? "", lower(node.last)) : undefined,
    return_statement: common.returned,
    class_declaration: (node, lower) => ({
      kind: "class",
      name: node.get("name")?.text ?? "",
      bases: node.ofType("base_list")?.children.map(lower),
      isAbstract: node.allOfType("modifier").some(({ text }) => text === "abstract"),
      body: node.inside("body").map(lower),
      decorators: attributesOf(node, lower),
    }),
    "method_declaration local_function_statement lambda_expression": (node, lower) => {
      const [body, given] = [node.get("body"), node.get("parameters")];
      const parameters = given?.type === "implicit_parameter" ? [given] : (given?.children ?? []);
      return {
        kind: "function",
        name: node.get("name")?.text,
        parameters: common.parametersOf(parameters, (one) => one.get("name")),
        extendsReceiver: parameters[0]?.text.startsWith("this "),
        body: [body?.type === "block" ? lower(body) : at(node, { kind: "return", value: lower(body) })],
        decorators: attributesOf(node, lower),
      };
    },
  });

export const routing: Routing = { loadReader, chainsCalls: true, hasOverloads: true };
