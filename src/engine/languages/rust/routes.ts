/** Reduces Rust to what decides routes. */

import { bundledGrammar } from "../../resolve/language.ts";
import { at } from "../api/routing/code.ts";
import * as common from "../api/routing/lower.ts";
import type { Routing } from "../api/routing/routing.ts";

const loadReader = () =>
  common.codeReader(bundledGrammar("rust"), {
    "identifier type_identifier self": common.name,
    "field_expression scoped_identifier": common.member,
    call_expression: common.call,
    "string_literal raw_string_literal": common.string,
    "generic_type generic_function try_expression await_expression": (node, lower) => lower(node.first),
    "reference_expression parenthesized_expression": common.inner,
    assignment_expression: common.assignment,
    "let_declaration const_item static_item": (node, lower) => ({
      kind: "assign",
      target: lower(node.get("pattern") ?? node.get("name")),
      value: lower(node.get("value")),
      declares: true,
    }),
    return_expression: common.returned,
    "block declaration_list": common.scoped,
    mod_item: (node) => (/^tests?$/.test(node.get("name")?.text ?? "") ? { kind: "other", parts: [] } : undefined),
    "function_item closure_expression": (node, lower) => {
      const block = node.get("body");
      const statements = block?.type === "block" ? block.children : [block];
      const body = statements.map(lower);
      const last = body.pop();
      return {
        kind: "function",
        name: node.get("name")?.text,
        self: node.get("parameters")?.ofType("self_parameter") && "self",
        parameters: common.parametersOf(node.get("parameters")?.allOfType("parameter") ?? [], (one) =>
          one.get("pattern"),
        ),
        body: last ? [...body, at(last, { kind: "return", value: last })] : [],
      };
    },
  });

export const routing: Routing = { loadReader, chainsCalls: true };
