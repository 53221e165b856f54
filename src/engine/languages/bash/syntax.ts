/** What the nodes of Bash's grammar mean for the syntax record. */
import type { Lexed } from "../../syntax/prose.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { hasToken, type Imported, type SyntaxTable, wholeModule } from "../../syntax/tree-sitter/table.ts";

const SPLITS = /^"?\$(@|\{\w+\[@\]\})"?$|^\$/;

const nameOf = (command: Syntax) => command.get("name")?.first;

function sourceOf(node: Syntax, _: Syntax, lexed: Lexed): Imported[] {
  const path = /^(source|\.)$/.test(nameOf(node)?.text ?? "") ? node.get("argument") : undefined;
  return path ? [{ from: lexed.literalAt(path) ?? path.text, names: [wholeModule(path)] }] : [];
}

export const syntax: SyntaxTable = {
  strings: "string raw_string ansi_c_string heredoc_body",
  interpolations: "simple_expansion expansion command_substitution arithmetic_expansion",
  branches: {
    "if_statement elif_clause for_statement c_style_for_statement while_statement list": true,
    case_item: (node) => node.get("value")?.text !== "*",
    binary_expression: hasToken("&&", "||"),
  },

  headers: {
    function_definition: (node) => ({
      parameters: [{ node: node.get("name") ?? node, passed: "rest" }],
      body: node.get("body"),
    }),
  },

  calls: {
    command(node) {
      const name = nameOf(node);
      return name?.type === "word" ? [{ name, given: node.getAll("argument") }] : [];
    },
  },
  arguments: {
    word: (node) => ({ node, literal: node.text }),
    "string simple_expansion expansion": (node) => ({ node, spread: SPLITS.test(node.text) ? "positions" : undefined }),
  },

  imports: { command: sourceOf },
  deferred: { function_definition: true },
  statements: {
    "command pipeline list subshell redirected_statement test_command compound_statement": true,
    "if_statement case_statement for_statement c_style_for_statement while_statement": true,
  },
  isMainGuard: ({ first }) => first?.type === "test_command" && first.text.includes("BASH_SOURCE"),

  sequences: "program compound_statement do_group subshell if_statement elif_clause else_clause case_item",
  words: {
    "word regex extglob_pattern": (node) => node,
    // The parenthesis after a pattern closes nothing.
    case_item(node) {
      const end = node.getAll("value").at(-1)?.end ?? node.start;
      const close = node.spanning(end).text.indexOf(")");
      return node.has("(") ? undefined : { start: end + close, end: end + close + 1 };
    },
  },
};
