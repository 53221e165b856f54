/** What the nodes of Ruby's grammar mean for the syntax record. */
import type { Lexed } from "../../syntax/prose.ts";
import type { WrittenParameter } from "../../syntax/record.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { type Called, hasToken, type Imported, type SyntaxTable, wholeModule } from "../../syntax/tree-sitter/table.ts";

const MAGIC_COMMENT = /^#\s*((?:frozen_string_literal|(?:en)?coding|shareable_constant_value):\s*\S+)/;
const MAIN_GUARD = /__FILE__\s*==\s*\$(0|PROGRAM_NAME)|\$(0|PROGRAM_NAME)\s*==\s*__FILE__/;
const PASSED: Record<string, WrittenParameter["passed"]> = {
  splat_parameter: "rest",
  forward_parameter: "rest",
  hash_splat_parameter: "named_rest",
  keyword_parameter: "name",
  block_parameter: "block",
};

const methodOf = (node: Syntax) => (node.type === "call" && !node.get("receiver") && node.get("method")?.text) || "";

const parameterOf = (node: Syntax): WrittenParameter => ({
  node,
  name: (node.type === "identifier" ? node : node.get("name"))?.text,
  default: node.get("value"),
  isOptional: node.type === "block_parameter",
  passed: PASSED[node.type] ?? "position",
});

const mixinsOf = (node: Syntax) =>
  node
    .inside("body")
    .flatMap((one) => (/^(include|prepend|extend)$/.test(methodOf(one)) ? one.inside("arguments") : []));

const symbolIn = (node: Syntax | undefined) => (node?.type === "simple_symbol" ? node.text.slice(1) : undefined);

function callOf(node: Syntax): Called[] | undefined {
  const name = node.get("method");
  const listed = node.inside("arguments").filter(({ type }) => type !== "heredoc_body");
  const trailing = [...listed.filter(({ type }) => type === "block_argument"), ...node.getAll("block")];
  return (
    name && [{ name, receiver: node.get("receiver"), given: listed.filter((one) => !trailing.includes(one)), trailing }]
  );
}

function requireOf(node: Syntax, _: Syntax, lexed: Lexed): Imported[] {
  const path = /^(require|require_relative|load)$/.test(methodOf(node)) ? node.get("arguments")?.first : undefined;
  return path ? [{ from: lexed.literalAt(path) ?? path.text, names: [wholeModule(path)] }] : [];
}

export const syntax: SyntaxTable = {
  strings: "string regex subshell character string_array symbol_array delimited_symbol heredoc_body uninterpreted",
  interpolations: "interpolation",
  branches: {
    "if elsif unless while until for when in_clause rescue conditional": true,
    "if_modifier unless_modifier while_modifier until_modifier rescue_modifier": true,
    "binary operator_assignment": hasToken("&&", "||", "and", "or", "&&=", "||="),
  },

  // As in `private def bake`.
  wrappers: "call argument_list",
  bases: { "class module": (node) => [node.get("superclass")?.first, ...mixinsOf(node)] },
  headers: {
    "method singleton_method": (node) => ({
      parameters: node.inside("parameters").map(parameterOf),
      body: node.get("body"),
    }),
  },

  calls: { call: callOf },
  arguments: {
    pair(node) {
      const key = node.get("key");
      const value = node.get("value") ?? key;
      return { node, name: symbolIn(key) ?? key?.text.replace(/^["']|["']$/g, ""), value, literal: symbolIn(value) };
    },
    simple_symbol: (node) => ({ node, literal: symbolIn(node) }),
    "splat_argument forward_argument": (node) => ({ node, value: node.first, spread: "positions" }),
    hash_splat_argument: (node) => ({ node, value: node.first, spread: "names" }),
  },
  tests: { cases: /^(it|specify|example|scenario|test)$/, suites: /^(RSpec\.)?(describe|context|feature)$/ },

  imports: { call: requireOf },
  deferred: { "method singleton_method lambda": true },
  directives: (root, lexed) =>
    lexed.comments
      .filter(({ end }) => end <= (root.first?.start ?? Infinity))
      .flatMap((comment) => MAGIC_COMMENT.exec(lexed.textOf(comment))?.[1] ?? []),
  statements: {
    "call identifier begin case if unless while until for if_modifier unless_modifier while_modifier": true,
  },
  isMainGuard: (node) => MAIN_GUARD.test(node.get("condition")?.text ?? ""),

  sequences: "program body_statement block_body then else do begin ensure",
  words: { simple_symbol: (node) => node },
};
