/** What the nodes of Lua's grammar mean for the syntax record. */
import type { Lexed } from "../../syntax/prose.ts";
import type { WrittenParameter } from "../../syntax/record.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { callReader, hasToken, type Imported, type SyntaxTable } from "../../syntax/tree-sitter/table.ts";

const called = callReader({ selections: "dot_index_expression method_index_expression", names: "identifier" });

function functionHeader(node: Syntax | undefined) {
  const list = node?.get("parameters");
  if (!node || !list) return undefined;
  const parameters = list.children.map(
    (one): WrittenParameter =>
      one.type === "identifier" ? { node: one, name: one.text, passed: "position" } : { node: one, passed: "rest" },
  );
  const name = node.get("name");
  if (name?.type === "method_index_expression") parameters.unshift({ node: name, name: "self", passed: "receiver" });
  return { parameters, body: node.get("body") };
}

function requireOf(node: Syntax, _: Syntax, lexed: Lexed): Imported[] {
  const path = node.get("name")?.text === "require" ? node.get("arguments")?.first : undefined;
  const from = path && lexed.literalAt(path);
  return from === undefined ? [] : [{ from, names: [] }];
}

export const syntax: SyntaxTable = {
  strings: "string",
  branches: {
    "if_statement elseif_statement for_statement while_statement repeat_statement": true,
    binary_expression: hasToken("and", "or"),
  },

  wrappers: "variable_declaration",
  keywords: "local",
  headers: {
    function_declaration: functionHeader,
    field: (node) => functionHeader(node.get("value")),
    assignment_statement: (node) => functionHeader(node.last?.first),
  },

  calls: { function_call: (node) => called(node.get("name"), { given: node.inside("arguments") }) },
  arguments: { vararg_expression: (node) => ({ node, spread: "positions" }) },
  tests: { cases: /^(it|test|spec)$/, suites: /^(describe|context|insulate|expose)$/, blocks: "function_definition" },

  imports: { function_call: requireOf },
  deferred: { "function_declaration function_definition": true },
  statements: { "function_call if_statement for_statement while_statement repeat_statement do_statement": true },
  sequences: "chunk block",
  quotesAreAlike: true,
};
