/** What the nodes of Go's grammar mean for the syntax record. */
import type { WrittenParameter } from "../../syntax/record.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { callReader, hasToken, type SyntaxTable, wholeModule } from "../../syntax/tree-sitter/table.ts";

const DIRECTIVE = /^\/\/(go:build .*| ?\+build .*)/;

const called = callReader({
  selections: "selector_expression qualified_type",
  instances: "index_expression generic_type type_instantiation_expression parenthesized_expression",
  names: "identifier field_identifier type_identifier",
});

/** `x, y int` is two parameters. */
function parametersIn(list: Syntax[], isReceiver = false): WrittenParameter[] {
  return list.flatMap((node) => {
    const passed = isReceiver ? "receiver" : node.has("...") ? "rest" : "position";
    const names = node.getAll("name");
    const type = node.get("type");
    if (names.length <= 1) return { node, name: names[0]?.text, type, passed };
    return names.map((name): WrittenParameter => ({ node: name, name: name.text, type, passed }));
  });
}

function embeddedIn(type: Syntax | undefined) {
  if (type?.type === "interface_type") return type.allOfType("type_elem");
  const fields = type?.type === "struct_type" ? (type.first?.children ?? []) : [];
  return fields.filter((field) => !field.get("name")).map((field) => field.get("type"));
}

export const syntax: SyntaxTable = {
  strings: "interpreted_string_literal raw_string_literal rune_literal",
  branches: {
    "if_statement for_statement expression_case type_case communication_case": true,
    binary_expression: hasToken("&&", "||"),
  },

  bases: { type_spec: (node) => embeddedIn(node.get("type")) },
  headers: {
    "function_declaration method_declaration method_elem": (node) => ({
      parameters: [...parametersIn(node.inside("receiver"), true), ...parametersIn(node.inside("parameters"))],
      result: node.get("result"),
      body: node.get("body"),
    }),
    type_spec(node) {
      const type = node.get("type");
      return type?.type === "struct_type" ? { parameters: parametersIn(type.first?.children ?? []) } : undefined;
    },
  },

  calls: {
    call_expression: (node) => called(node.get("function"), { given: node.inside("arguments") }),
    // With type arguments and one argument, a call looks like a conversion.
    type_conversion_expression: (node) => called(node.get("type"), { given: node.getAll("operand") }),
    composite_literal: (node) => called(node.get("type"), { form: "literal", given: node.inside("body") }),
  },
  arguments: {
    variadic_argument: (node) => ({ node, value: node.first, spread: "positions" }),
    keyed_element: (node) => ({ node, name: node.first?.text, value: node.last }),
  },

  imports: {
    import_spec(node) {
      const path = node.get("path") ?? node;
      const from = path.text.slice(1, -1);
      const local = node.get("name")?.text ?? from.slice(from.lastIndexOf("/") + 1);
      return [{ from, names: local === "_" ? [] : [wholeModule(path, local === "." ? "*" : local)] }];
    },
  },
  directives: (root, lexed) =>
    lexed.comments
      .filter(({ end }) => end <= (root.first?.start ?? Infinity))
      .flatMap((comment) => DIRECTIVE.exec(lexed.textOf(comment))?.[1]?.trim() ?? []),

  sequences:
    "source_file statement_list field_declaration_list interface_type import_spec_list var_spec_list const_declaration",
};
