import type { WrittenParameter } from "../../syntax/record.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import {
  type Called,
  callReader,
  importedName,
  reach,
  type SyntaxTable,
  wholeModule,
} from "../../syntax/tree-sitter/table.ts";

const TYPE = /_type$/;

const called = callReader({ selections: "navigation_expression navigation_suffix", names: "simple_identifier" });
const typeIn = (node: Syntax | undefined) => node?.children.find(({ type }) => TYPE.test(type));

/** The grammar puts a parameter's modifiers before it and its default after it. */
function parametersIn(list: Syntax | undefined): WrittenParameter[] {
  const parts = list?.children ?? [];
  return parts.flatMap((node, at): WrittenParameter[] => {
    if (node.type !== "parameter" && node.type !== "class_parameter") return [];
    const [before, after] = [parts[at - 1], parts[at + 1]];
    const modifiers = before?.type === "parameter_modifiers" ? before : node.ofType("modifiers");
    const isRest = modifiers?.children.some((modifier) => modifier.has("vararg"));
    const beside = after && !/parameter/.test(after.type) ? after : undefined;
    const value = node.has("=") ? node.last : beside;
    const name = node.ofType("simple_identifier")?.text;
    const whole = reach(modifiers ?? node, value ?? node) ?? node;
    return [{ node: whole, name, type: typeIn(node), default: value, passed: isRest ? "rest" : "either" }];
  });
}

function functionHeader(node: Syntax) {
  const list = node.ofType("function_value_parameters");
  const types = node.children.filter(({ type }) => TYPE.test(type));
  const extended = types.filter(({ end }) => end <= (list?.start ?? 0));
  const receivers = extended.map((type): WrittenParameter => ({ node: type, name: "this", type, passed: "receiver" }));
  return {
    parameters: [...receivers, ...parametersIn(list)],
    result: types[extended.length],
    body: node.ofType("function_body", "statements"),
  };
}

/** In `run(1) { }` the grammar may take the block for a second call, of the first one's result. */
function callOf(node: Syntax, parent: Syntax): Called[] {
  const isContinued =
    parent.type === "call_expression" && parent.first === node && !parent.last?.ofType("value_arguments");
  const blocks = [node, ...(isContinued ? [parent] : [])].flatMap(
    ({ last }) => last?.allOfType("annotated_lambda") ?? [],
  );
  const given = node.last?.ofType("value_arguments")?.children ?? [];
  return called(node.first, { span: isContinued ? parent : node, given, trailing: blocks });
}

export const syntax: SyntaxTable = {
  strings: "string_literal character_literal",
  interpolations: "interpolated_expression interpolated_identifier",
  branches: {
    "if_expression for_statement while_statement do_while_statement catch_block": true,
    "conjunction_expression disjunction_expression elvis_expression": true,
    when_entry: (node) => !node.has("else"),
  },

  keywords: "companion enum",
  modifiers: "binding_pattern_kind",
  decorators: { annotation: true },
  bases: {
    "class_declaration object_declaration companion_object": (node) =>
      node.allOfType("delegation_specifier").map((base) => typeIn(base) ?? typeIn(base.first)),
  },
  headers: {
    "function_declaration secondary_constructor": functionHeader,
    primary_constructor: (node) => ({ parameters: parametersIn(node) }),
    class_declaration(node) {
      const primary = node.ofType("primary_constructor");
      return primary && { parameters: parametersIn(primary) };
    },
  },

  calls: {
    call_expression: callOf,
    constructor_invocation(node) {
      const name = node.first?.allOfType("type_identifier").at(-1);
      return name && [{ name, form: "construction", given: node.ofType("value_arguments")?.children ?? [] }];
    },
    constructor_delegation_call(node) {
      const name = node.spanning(node.start, node.start + (node.tokens[0]?.length ?? 0));
      return [{ name, form: "construction", given: node.ofType("value_arguments")?.children ?? [] }];
    },
  },
  arguments: {
    value_argument(node) {
      const spread = node.last?.type === "spread_expression" || node.has("*") ? "positions" : undefined;
      return { node, name: node.has("=") ? node.first?.text : undefined, value: node.last, spread };
    },
  },
  tests: { cases: /^(test|it|should)$/, suites: /^(describe|context)$/ },

  imports: {
    import_header(node) {
      const parts = node.first?.children ?? [];
      const star = node.ofType("wildcard_import");
      const name = parts.at(-1);
      const from = (star ? parts : parts.slice(0, -1)).map(({ text }) => text).join(".");
      const alias = node.ofType("import_alias")?.first?.text;
      const span = reach(node, node.last);
      return [{ span, from, names: star ? [wholeModule(star)] : name ? [importedName(name, alias)] : [] }];
    },
  },
  directives: (root) => root.allOfType("file_annotation").map(({ text }) => text.trim()),
  sequences: "source_file statements class_body import_list",
};
