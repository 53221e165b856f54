/** What the nodes of Rust's grammar mean for the syntax record. */
import type { Lexed } from "../../syntax/prose.ts";
import type { WrittenParameter } from "../../syntax/record.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import {
  type Called,
  callReader,
  hasToken,
  type Imported,
  importedName,
  reach,
  type SyntaxTable,
  wholeModule,
} from "../../syntax/tree-sitter/table.ts";

const called = callReader({
  selections: "field_expression scoped_identifier scoped_type_identifier",
  instances: "generic_function generic_type generic_type_with_turbofish",
  names: "identifier field_identifier type_identifier",
});

function parameterOf(node: Syntax): WrittenParameter {
  const pattern = node.get("pattern");
  if (node.type === "self_parameter" || pattern?.type === "self") {
    return { node, name: "self", type: node.get("type") ?? node, passed: "receiver" };
  }
  const name = pattern?.type === "identifier" ? pattern.text : undefined;
  return {
    node,
    name,
    type: node.get("type") ?? node,
    passed: node.type === "variadic_parameter" ? "rest" : "position",
  };
}

/** One under `#[cfg]` may not be there. */
function fieldOf(node: Syntax, at: number, all: Syntax[]): WrittenParameter | [] {
  if (node.type !== "field_declaration") return [];
  const previous = all.slice(0, at).findLastIndex(({ type }) => type === "field_declaration");
  const isOptional = all.slice(previous + 1, at).some(({ first }) => first?.first?.text === "cfg");
  return { node, name: node.get("name")?.text, type: node.get("type"), isOptional, passed: "name" };
}

/** The fields of `struct Meters(u32)` are what its name is called with, and those of a struct what its literals must give. */
function fieldsHeader(node: Syntax) {
  const named = node.ofType("field_declaration_list")?.children;
  if (named) return { parameters: named.flatMap(fieldOf) };
  const fields = node.ofType("ordered_field_declaration_list")?.getAll("type");
  return fields && { parameters: fields.map((type): WrittenParameter => ({ node: type, type, passed: "position" })) };
}

const itemsOf = (tree: Syntax, lexed: Lexed) => lexed.itemsAt(lexed.tokensIn(tree), 0).map((node) => ({ node }));

/** A macro's arguments are bare tokens, in which `a.b(c)` is still a call. */
function callsInTokens(tree: Syntax, _: Syntax, lexed: Lexed): Called[] {
  const { children } = tree;
  return children.flatMap((name, at): Called[] => {
    const list = children[at + 1];
    if (name.type !== "identifier" || list?.type !== "token_tree" || !list.has("(")) return [];
    const before = children[at - 1];
    const lead = (before ?? tree.spanning(tree.start, tree.start)).gapTo(name);
    if (!/^!?$/.test(name.gapTo(list)) || /\bfn$/.test(lead)) return [];
    const receiver = /^(\??\.|::)$/.test(lead) ? before : undefined;
    return [{ span: reach(receiver ?? name, list), name, receiver, given: itemsOf(list, lexed) }];
  });
}

/** `use shelf::{Crate as Box, tools::*}` gives one import for each module that it takes names from. */
function usesIn(node: Syntax | undefined, prefix: string[]): Imported[] {
  if (!node) return [];
  const inside = (path: Syntax | undefined) => (path ? [...prefix, path.text] : prefix);
  if (node.type === "use_list") return node.children.flatMap((one) => usesIn(one, prefix));
  if (node.type === "scoped_use_list") return usesIn(node.get("list"), inside(node.get("path")));
  if (node.type === "use_wildcard") return [{ from: inside(node.first).join("::"), names: [wholeModule(node)] }];
  const path = node.type === "use_as_clause" ? (node.get("path") ?? node) : node;
  const name = path.get("name") ?? path;
  const from = inside(path.get("path")).join("::");
  const alias = node.get("alias")?.text;
  if (name.type === "self") return [{ from, names: [wholeModule(name, alias ?? from.split("::").at(-1))] }];
  return [
    from
      ? { from, names: [importedName(name, alias)] }
      : { from: name.text, names: [wholeModule(name, alias ?? name.text)] },
  ];
}

export const syntax: SyntaxTable = {
  strings: "string_literal raw_string_literal char_literal",
  branches: {
    "if_expression while_expression for_expression try_expression": true,
    match_arm: ({ first }) => first?.text !== "_",
    match_pattern: hasToken("if"),
    let_declaration: hasToken("else"),
    "binary_expression let_chain": hasToken("&&", "||"),
  },

  keywords: "unsafe",
  modifiers: "mutable_specifier",
  decorators: { attribute_item: true },
  bases: { trait_item: (node) => node.inside("bounds").filter(({ type }) => type !== "lifetime") },
  headers: {
    "function_item function_signature_item": (node) => ({
      parameters: node
        .inside("parameters")
        .filter(({ type }) => type !== "attribute_item")
        .map(parameterOf),
      result: node.get("return_type"),
      body: node.get("body"),
    }),
    "struct_item enum_variant": fieldsHeader,
  },

  calls: {
    call_expression: (node) =>
      called(node.get("function"), { given: node.inside("arguments").filter(({ type }) => type !== "attribute_item") }),
    struct_expression: (node) => called(node.get("name"), { form: "literal", given: node.inside("body") }),
    macro_invocation: (node, _, lexed) => called(node.get("macro"), { given: itemsOf(node.last ?? node, lexed) }),
    token_tree: callsInTokens,
  },
  arguments: {
    field_initializer: (node) => ({ node, name: node.get("field")?.text, value: node.get("value") }),
    shorthand_field_initializer: (node) => ({ node, name: node.last?.text }),
    base_field_initializer: (node) => ({ node, value: node.first, spread: "names" }),
  },

  imports: {
    use_declaration(node) {
      const isForwarded = node.ofType("visibility_modifier") !== undefined || undefined;
      const byModule = Map.groupBy(usesIn(node.get("argument"), []), ({ from }) => from);
      return Array.from(byModule, ([from, uses]) => ({ from, names: uses.flatMap(({ names }) => names), isForwarded }));
    },
  },
  directives: (root) => root.allOfType("inner_attribute_item").map(({ text }) => text),
  tuples: { "tuple_expression tuple_type tuple_pattern": ({ children }) => children.length === 1 },
};
