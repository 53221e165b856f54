/** What the nodes of Dart's grammar mean for the syntax record. */
import type { Lexed } from "../../syntax/prose.ts";
import type { WrittenParameter } from "../../syntax/record.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import {
  type Called,
  type Imported,
  importedName,
  reach,
  type SyntaxTable,
  wholeModule,
} from "../../syntax/tree-sitter/table.ts";

const SELECTS = /assignable_selector$|^cascade_selector$/;

const argumentsOf = (node: Syntax | undefined) => node?.ofType("arguments")?.children ?? [];
const typeIn = (node: Syntax) => node.ofType("type", "void_type", "function_type", "record_type");

/** The grammar leaves `required` before a parameter and its default after it. */
function parametersIn(list: Syntax): WrittenParameter[] {
  const read = (node: Syntax, more: Partial<WrittenParameter>): WrittenParameter => {
    const own = node.ofType("constructor_param", "super_formal_parameter") ?? node;
    return { node, name: own.allOfType("identifier").at(-1)?.text, type: typeIn(own), passed: "position", ...more };
  };
  const optional = list.ofType("optional_formal_parameters");
  const parts = optional?.children ?? [];
  const further = parts.flatMap((node, at) => {
    if (!optional || node.type !== "formal_parameter") return [];
    const lead = optional.spanning(parts[at - 1]?.end ?? optional.start, node.start).text;
    const isRequired = /\brequired\s*$/.test(lead) || node.text.startsWith("required ");
    const after = parts[at + 1];
    const value = after && !/^(formal_parameter|annotation)$/.test(after.type) ? after : undefined;
    return read(node, { default: value, isOptional: !isRequired, passed: optional.has("{") ? "name" : "position" });
  });
  return [...list.allOfType("formal_parameter").map((node) => read(node, {})), ...further];
}

function headerOf(signature: Syntax, outer: Syntax[]) {
  const list = signature.ofType("formal_parameter_list");
  const body = outer.slice(0, 2).find(({ type }) => type === "function")?.last;
  return list && { parameters: parametersIn(list), result: typeIn(signature), body };
}

/** In `well.pump.run(1)..stop()`, a list of arguments calls the name before it. */
function callsInChain(chain: Syntax): Called[] {
  const parts = chain.children.flatMap((part) => (part.type === "selector" ? part.children : part));
  return parts.flatMap((part, at): Called[] => {
    const before = parts[at - 1];
    if (part.type !== "argument_part" || !before) return [];
    const isMember = SELECTS.test(before.type);
    const name = isMember ? before.ofType("identifier") : before.type === "identifier" ? before : undefined;
    const receiver = isMember ? reach(chain, parts[at - 2] ?? chain.spanning(chain.start, before.start)) : undefined;
    return name ? [{ span: reach(chain, part), name, receiver, given: argumentsOf(part) }] : [];
  });
}

function construction(node: Syntax): Called[] | undefined {
  const name =
    node.ofType("identifier") ??
    node.ofType("type")?.allOfType("type_identifier").at(-1) ??
    node.ofType("super", "this");
  return name && node.ofType("arguments") && [{ name, form: "construction", given: argumentsOf(node) }];
}

function importOf(node: Syntax, _: Syntax, lexed: Lexed): Imported[] {
  const written = node.ofType("configurable_uri")?.first ?? node.ofType("uri") ?? node;
  const shown = node.allOfType("combinator").flatMap((one) => (one.has("show") ? one.children : []));
  const prefix = node.ofType("identifier")?.text;
  const names = shown.length > 0 && !prefix ? shown.map((one) => importedName(one)) : [wholeModule(written, prefix)];
  return [{ from: lexed.literalAt(written) ?? written.text, names, isForwarded: node.has("export") || undefined }];
}

export const syntax: SyntaxTable = {
  strings: "string_literal",
  interpolations: "template_substitution",
  branches: {
    "if_statement if_element conditional_expression if_null_expression logical_and_operator logical_or_operator": true,
    "for_statement for_element while_statement do_statement switch_statement_case": true,
    switch_expression_case: ({ first }) => first?.text !== "_",
    // Each handler is a block after the first.
    block: (node, parent) => parent.type === "try_statement" && node.field !== "body",
  },

  wrappers: "declaration method_signature function",
  keywords: "static factory late external",
  modifiers: "abstract sealed base final_builtin const_builtin",
  decorators: { "annotation marker_annotation": true },
  bases: {
    "class_definition enum_declaration mixin_declaration": (node) =>
      [
        node,
        ...node.allOfType("superclass", "mixins", "interfaces"),
        ...(node.get("superclass")?.allOfType("mixins") ?? []),
      ].flatMap((clause) => clause.allOfType("type")),
  },
  headers: {
    "function_signature setter_signature operator_signature constructor_signature": headerOf,
    "constant_constructor_signature factory_constructor_signature redirecting_factory_constructor_signature": headerOf,
  },

  calls: {
    "chain cascade_section": callsInChain,
    "new_expression const_object_expression initializer_list_entry redirection": construction,
  },
  arguments: {
    argument: (node) => ({ node, value: node.children.length === 1 ? node.first : node }),
    named_argument: (node) => ({ node, name: node.first?.first?.text, value: node.last }),
  },
  tests: { cases: /^(test|testWidgets)$/, suites: /^group$/, blocks: "function_expression" },

  imports: { "import_specification library_export part_directive": importOf },
  quotesAreAlike: true,
};
