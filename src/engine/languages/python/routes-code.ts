/** Reduces Python to what decides routes. */

import { bundledGrammar } from "../../resolve/language.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { at, type Code, declare, memberOf } from "../api/routing/code.ts";
import * as common from "../api/routing/lower.ts";

const moduleOf = (node: Syntax, module: string): Code => at(node, { kind: "import", module });

export const loadReader = () =>
  common.codeReader(bundledGrammar("python"), {
    identifier: common.name,
    attribute: common.member,
    call: common.call,
    string: common.string,
    concatenated_string: (node, lower) => ({ kind: "sum", parts: node.children.map(lower) }),
    binary_operator: common.sum("+"),
    "list tuple set expression_list pattern_list tuple_pattern": common.list,
    dictionary: (node, lower) => ({ kind: "record", items: node.children.map(lower) }),
    "keyword_argument pair": common.pair,
    "expression_statement parenthesized_expression decorator list_splat await": common.inner,
    "assignment augmented_assignment": (node, lower) =>
      node.get("right") ? common.assignment(node, lower) : undefined,
    return_statement: common.returned,
    for_statement: (node, lower) => ({
      kind: "loop",
      target: lower(node.get("left")),
      list: lower(node.get("right")),
      body: node.inside("body").map(lower),
    }),
    "function_definition lambda": (node, lower) => {
      const parameters = common.parametersOf(node.inside("parameters"), ({ first }) => first);
      const self = /^(self|cls)$/.test(parameters[0]?.name ?? "") ? parameters.shift()?.name : undefined;
      return { kind: "function", name: node.get("name")?.text, parameters, self, body: node.inside("body").map(lower) };
    },
    class_definition: (node, lower) => ({
      kind: "class",
      name: node.get("name")?.text ?? "",
      bases: node.inside("superclasses").map(lower),
      body: node.inside("body").map(lower),
    }),
    decorated_definition: (node, lower) => ({
      ...lower(node.last),
      decorators: node.allOfType("decorator").map(lower),
    }),
    import_statement: (node) => ({
      kind: "other",
      parts: node.children.map((one) => {
        const module = (one.get("name") ?? one.first ?? one).text;
        return declare(one, one.get("alias")?.text ?? module, moduleOf(one, module));
      }),
    }),
    import_from_statement: (node) => {
      const module = moduleOf(node, node.first?.text ?? "");
      const parts = node.children.slice(1).map((one) => {
        if (one.type === "wildcard_import") return declare(one, `*${one.start}`, module);
        const name = one.get("name") ?? one;
        return declare(one, (one.get("alias") ?? one).text, memberOf(name, module, name.text));
      });
      return { kind: "other", parts };
    },
  });
