/**
 *     $kiln = new Kiln();
 *     if ($tool instanceof Wheel) { $tool->spin(); }
 *
 * A variable has the type of what was last assigned to it, or of the test that guards it.
 */
import type { Collector, Handler, Statement } from "../../resolve/extract/collector.ts";
import { type Ref, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { assignedTo } from "./declarations.ts";
import { docType, tagsBefore } from "./doc-types.ts";
import { classIn, contextOf } from "./names.ts";

const LEAVES = /^(return_statement|continue_statement|break_statement|throw_expression)$/;

function assign(file: Collector, target: Syntax | undefined, value: Ref, from: number): void {
  if (target?.type === "variable_name") file.local(target, value, from);
  else if (target?.type === "by_ref") assign(file, target.first, value, from);
  else if (target?.type === "list_literal") for (const part of target.children) assign(file, part, UNKNOWN, from);
  else if (target) assignProperty(file, target, value);
}

function assignProperty(file: Collector, target: Syntax, value: Ref): void {
  file.visit(target);
  const isItem = target.type === "subscript_expression";
  const property = isItem ? target.first : target;
  if (!/^(\$this|self|static)$/.test(property?.first?.text ?? "")) return;
  const name = property?.get("name")?.text.replace(/^\$?/, "$");
  if (name) assignedTo(file, name).push(isItem ? file.add("builtin", "list", [value]) : value);
}

export const assignment: Handler = (file, node) => {
  const [target, given] = [node.get("left"), file.visit(node.get("right"))];
  if (node.type === "augmented_assignment_expression" && !node.has("??=")) return file.visit(target);
  const value = node.has("??=") ? file.either([file.visit(target), given]) : given;
  const tag = tagsBefore(node).find(({ tag, variable = target?.text }) => tag === "var" && variable === target?.text);
  assign(file, target, tag ? docType(file, tag.type) : value, node.end);
  return value;
};

/** Types the variables that `test` proves something about when it comes out as `outcome`. */
export function narrow(
  file: Collector,
  test: Syntax | undefined,
  outcome: boolean,
  from: number,
  until?: number,
): void {
  if (test?.type === "parenthesized_expression" || test?.has("!")) {
    narrow(file, test.last, outcome !== test.has("!"), from, until);
  } else if (test?.has(outcome ? "&&" : "||")) {
    for (const side of test.children) narrow(file, side, outcome, from, until);
  } else if (outcome && test?.has("instanceof") && test.first?.type === "variable_name") {
    const value = classIn(file, test.last);
    file.bind({ name: test.first.text, role: "value", value, from, until, temporary: true });
  }
}

function branch(file: Collector, node: Syntax, read = (): unknown => file.visitAll(node.children)): void {
  const outer = file.branchEnd;
  file.branchEnd = node.end;
  read();
  file.branchEnd = outer;
}

const conditional: Statement = (file, node) => {
  const [test, body] = [node.get("condition"), node.get("body")];
  file.visit(test);
  if (!body) return;
  narrow(file, test, true, body.start, body.end);
  branch(file, body, () => file.visit(body));
  for (const other of node.getAll("alternative")) branch(file, other, () => file.visit(other));
  const last = body.type === "compound_statement" ? body.last : body;
  const leaves = [last, last?.first].some((one) => LEAVES.test(one?.type ?? ""));
  if (leaves && node.type === "if_statement") narrow(file, test, false, node.end, file.branchEnd);
};

export const STATEMENTS: Record<string, Statement> = {
  "if_statement else_if_clause while_statement": conditional,
  "for_statement case_statement default_statement": (file, node) => branch(file, node),
  foreach_statement(file, node) {
    const [iterated, target, ...body] = node.children;
    if (!target) return;
    const [key, item] = target.type === "pair" ? target.children : [undefined, target];
    const tags = [node, body[0]?.first ?? node].flatMap(tagsBefore);
    const [element, tag] = [
      file.add("element", file.visit(iterated)),
      tags.find(({ variable }) => variable === item?.text),
    ];
    branch(file, node, () => {
      assign(file, key, UNKNOWN, target.end);
      assign(file, item, tag ? docType(file, tag.type) : element, target.end);
      file.visitAll(body);
    });
  },
  catch_clause: (file, node) =>
    branch(file, node, () => {
      assign(file, node.get("name"), file.visit(node.get("type")), node.start);
      file.visit(node.get("body"));
    }),
  return_statement(file, node) {
    const value = file.visit(node.first);
    if (node.first) contextOf(file).results?.push(value);
  },
};
