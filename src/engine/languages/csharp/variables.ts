/**
 *     Pump pump = new();
 *     var (left, right) = pair;
 *     if (tool is Pump running) { }
 */
import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import { FOREIGN, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

/** The type that its place gives to an expression, which `new()` takes for its own. */
export const expected = new WeakMap<Syntax, Ref>();

export function expecting(file: Collector, node: Syntax | undefined, type: Ref): Ref {
  const value = node?.type === "arrow_expression_clause" ? node.first : node;
  if (value) expected.set(value, type);
  return file.visit(value);
}

function bindPattern(file: Collector, node: Syntax | undefined, value: Ref): void {
  if (node?.type === "identifier") file.local(node, value, node.end);
  for (const [index, part] of node?.children.entries() ?? []) bindPattern(file, part, file.add("part", value, index));
}

export function readVariables(file: Collector, node: Syntax, declare: (name: Syntax, read: () => Ref) => void): void {
  for (const declarator of node.allOfType("variable_declarator")) {
    const [name, value] = [declarator.get("name"), declarator.has("=") ? declarator.children[1] : undefined];
    const read = () => {
      const type = file.visit(node.get("type"), "type");
      const initial = expecting(file, value, type);
      return node.get("type")?.type === "implicit_type" ? initial : type;
    };
    if (name) declare(name, read);
    else bindPattern(file, declarator.first, read());
  }
}

/** The declared type of a loop's or a query's variable, or else that of the items. */
function itemType(file: Collector, node: Syntax, iterated: Syntax | undefined): Ref {
  const [declared, item] = [file.visit(node.get("type"), "type"), file.add("element", file.visit(iterated))];
  return declared === UNKNOWN ? item : declared;
}

export const VARIABLES: Record<string, Handler> = {
  foreach_statement: (file, node) =>
    file.block(() => {
      bindPattern(file, node.get("left"), itemType(file, node, node.get("right")));
      return file.visit(node.get("body"));
    }),
  from_clause(file, node) {
    bindPattern(file, node.get("name"), itemType(file, node, node.last));
    return UNKNOWN;
  },
  let_clause(file, node) {
    bindPattern(file, node.first, file.visit(node.last));
    return UNKNOWN;
  },
  "declaration_pattern declaration_expression catch_declaration var_pattern recursive_pattern"(file, node) {
    const type = file.visit(node.get("type"), "type");
    for (const clause of node.children.filter(({ field }) => field === undefined)) {
      for (const part of clause.allOfType("subpattern")) {
        if (part.has(":") && part.first?.type === "identifier") file.member(type, part.first, "value");
        file.visit(part.last);
      }
    }
    bindPattern(file, node.get("name"), type);
    return type;
  },
  return_statement(file, node) {
    expecting(file, node.first, file.scopeAt(file.enclosing("function") ?? 0).returns ?? UNKNOWN);
    return FOREIGN;
  },
};
