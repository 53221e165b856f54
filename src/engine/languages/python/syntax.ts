/** What the nodes of Python's grammar mean for the syntax record. */
import type { WrittenParameter } from "../../syntax/record.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import {
  callReader,
  type Imported,
  importedName,
  type SyntaxTable,
  wholeModule,
} from "../../syntax/tree-sitter/table.ts";
import { parameterName } from "./definitions.ts";
import { fieldsHeader } from "./fields.ts";

const MAIN_GUARD = /^\(?\s*(__name__\s*==\s*["']__main__["']|["']__main__["']\s*==\s*__name__)/;
const NEVER_AT_LOAD = /^\(?\s*((\w+\.)?TYPE_CHECKING|MYPY|False)\s*\)?$/;
/** In these, parentheses around a whole expression only let it run over several lines. */
const WRAPS_FREELY =
  /^(\w*assignment|(return|if|while|for|assert|raise|expression)_statement|elif_clause|keyword_argument|argument_list|pair)$/;

const called = callReader({ selections: "attribute", names: "identifier" });
const conditionOf = (node: Syntax) => node.get("condition")?.text ?? "";

function parametersOf(node: Syntax, hasReceiver: boolean): WrittenParameter[] {
  const written = node.inside("parameters");
  const slash = written.findIndex(({ type }) => type === "positional_separator");
  let isAfterStar = false;
  return written.flatMap((parameter, at) => {
    const { type } = parameter.type === "typed_parameter" ? (parameter.first ?? parameter) : parameter;
    let passed: WrittenParameter["passed"] = isAfterStar ? "name" : at < slash ? "position" : "either";
    if (type === "list_splat_pattern") passed = "rest";
    else if (type === "dictionary_splat_pattern") passed = "named_rest";
    else if (at === 0 && hasReceiver) passed = "receiver";
    isAfterStar ||= passed === "rest" || type === "keyword_separator";
    if (type.endsWith("_separator")) return [];
    const name = parameterName(parameter)?.text;
    return { node: parameter, name, type: parameter.get("type"), default: parameter.get("value"), passed };
  });
}

function isMethod(outer: Syntax[]): boolean {
  const isStatic = outer[0]?.allOfType("decorator").some(({ first }) => first?.text === "staticmethod");
  return !isStatic && outer.find(({ type }) => /^(class|function)_definition$/.test(type))?.type === "class_definition";
}

function importsOf(node: Syntax): Imported[] {
  return node.getAll("name").map((one) => {
    const module = one.get("name") ?? one;
    return { from: module.text, names: [wholeModule(module, (one.get("alias") ?? module.first)?.text)] };
  });
}

function importFrom(node: Syntax): Imported[] {
  const star = node.ofType("wildcard_import");
  const names = node.getAll("name").map((one) => importedName(one.get("name") ?? one, one.get("alias")?.text));
  return [{ from: node.get("module_name")?.text ?? "__future__", names: star ? [wholeModule(star)] : names }];
}

export const syntax: SyntaxTable = {
  strings: "string",
  interpolations: "interpolation format_expression",
  stringParts: "type_conversion format_specifier",
  branches: {
    "if_statement elif_clause conditional_expression if_clause boolean_operator": true,
    "for_statement for_in_clause while_statement except_clause except_group_clause": true,
    case_clause: ({ first }) => first?.text !== "_",
  },

  wrappers: "decorated_definition expression_statement assignment",
  keywords: "async",
  decorators: { decorator: true },
  bases: { class_definition: (node) => node.inside("superclasses").filter(({ type }) => type !== "keyword_argument") },
  headers: {
    class_definition: fieldsHeader,
    function_definition: (node, outer) => ({
      parameters: parametersOf(node, isMethod(outer)),
      result: node.get("return_type"),
      body: node.get("body"),
    }),
  },

  calls: {
    call(node) {
      const list = node.get("arguments");
      const given = list?.type === "generator_expression" ? [list] : (list?.children ?? []);
      return called(node.get("function"), { given: given.filter(({ type }) => type !== "line_continuation") });
    },
  },
  arguments: {
    keyword_argument: (node) => ({ node, name: node.get("name")?.text, value: node.get("value") }),
    list_splat: (node) => ({ node, value: node.first, spread: "positions" }),
    dictionary_splat: (node) => ({ node, value: node.first, spread: "names" }),
  },

  imports: { import_statement: importsOf, "import_from_statement future_import_statement": importFrom },
  deferred: {
    "function_definition lambda": true,
    block: (node, parent) =>
      node.field === "consequence" && (NEVER_AT_LOAD.test(conditionOf(parent)) || MAIN_GUARD.test(conditionOf(parent))),
  },
  statements: {
    "if_statement for_statement while_statement with_statement try_statement match_statement": true,
    "assert_statement raise_statement delete_statement print_statement": true,
    expression_statement: ({ first }) => first?.type !== "string",
  },
  isMainGuard: (node) => node.type === "if_statement" && MAIN_GUARD.test(conditionOf(node)),

  sequences: "module block",
  indented: "block",
  bare: {
    parenthesized_expression: (node, parent) => (WRAPS_FREELY.test(parent.type) ? node.first : undefined),
    import_from_statement(node) {
      const [first, last] = [node.get("name"), node.last];
      return first && last && { start: first.start, end: last.end };
    },
  },
  tuples: {
    "tuple tuple_pattern": ({ children }) => children.length === 1,
    subscript: (node) => node.getAll("subscript").length === 1,
  },
  quotesAreAlike: true,
};
