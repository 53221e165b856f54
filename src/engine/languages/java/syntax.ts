/** What the nodes of Java's grammar mean for the syntax record. */
import type { WrittenParameter } from "../../syntax/record.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { callReader, hasToken, importedName, type SyntaxTable, wholeModule } from "../../syntax/tree-sitter/table.ts";

const called = callReader({
  selections: "scoped_type_identifier",
  instances: "generic_type",
  names: "identifier type_identifier this super",
});

function parameterOf(node: Syntax): WrittenParameter {
  if (node.type === "receiver_parameter") return { node, name: "this", type: node.first, passed: "receiver" };
  if (node.type !== "spread_parameter") {
    return { node, name: node.get("name")?.text, type: node.get("type"), passed: "position" };
  }
  return { node, name: node.last?.text, type: node.children.find(({ type }) => type !== "modifiers"), passed: "rest" };
}

export const syntax: SyntaxTable = {
  strings: "string_literal character_literal",
  branches: {
    "if_statement ternary_expression catch_clause guard": true,
    "for_statement enhanced_for_statement while_statement do_statement": true,
    switch_label: hasToken("case"),
    binary_expression: hasToken("&&", "||"),
  },

  wrappers: "field_declaration constant_declaration",
  decorators: { "annotation marker_annotation": true },
  bases: {
    "class_declaration interface_declaration enum_declaration record_declaration": (node) =>
      node
        .allOfType("superclass", "super_interfaces", "extends_interfaces")
        .flatMap((clause) => (clause.ofType("type_list") ?? clause).children),
  },
  headers: {
    "method_declaration constructor_declaration record_declaration annotation_type_element_declaration": (node) => ({
      parameters: node.inside("parameters").map(parameterOf),
      result: node.get("type"),
      body: node.get("body"),
    }),
  },

  calls: {
    method_invocation: (node) =>
      called(node.get("name"), { receiver: node.get("object"), given: node.inside("arguments") }),
    object_creation_expression: (node) =>
      called(node.get("type"), { form: "construction", given: node.inside("arguments") }),
    explicit_constructor_invocation: (node) =>
      called(node.get("constructor"), { form: "construction", given: node.inside("arguments") }),
  },

  imports: {
    import_declaration(node) {
      const path = node.first ?? node;
      const star = node.ofType("asterisk");
      if (star) return [{ from: path.text, names: [wholeModule(star)] }];
      return [{ from: path.get("scope")?.text ?? "", names: [importedName(path.get("name") ?? path)] }];
    },
  },
};
