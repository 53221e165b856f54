/**
 *     Parcel::to("north")->ship();
 *     require __DIR__ . "/rates.php";
 */

import { callWith, construct } from "../../resolve/extract/calls.ts";
import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import { foreign, foreignAround, lastChild, nothing, unknown } from "../../resolve/extract/declarations.ts";
import { noteInlineHandler } from "../../resolve/extract/inline-handlers.ts";
import { FOREIGN, NOTHING, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import { callOnController } from "../../resolve/possible-call.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { closure, readClass } from "./declarations.ts";
import { classIn, named, relativeType } from "./names.ts";
import { assignment, narrow } from "./variables.ts";

const argumentsOf = (node: Syntax) => node.ofType("arguments")?.children ?? [];
const ownerOf = (file: Collector, node: Syntax) =>
  node.get("scope") ? classIn(file, node.get("scope")) : file.visit(node.get("object"));

const methodCall: Handler = (file, node) => {
  const [owner, name, given] = [ownerOf(file, node), node.get("name"), argumentsOf(node)];
  if (name?.type === "name") {
    noteInlineHandler(file, { receiver: node.first, method: name, given }, /^(anonymous|arrow)_function$/);
    callOnController(file, node.get("object"), owner, name);
    return callWith(file, file.member(owner, name, given.length), given);
  }
  file.visit(name);
  return callWith(file, UNKNOWN, given);
};

const functionCall: Handler = (file, node) => {
  const [callee = node, given] = [node.get("function"), argumentsOf(node)];
  const isNamed = /^(name|qualified_name|relative_name)$/.test(callee.type);
  const value = callWith(
    file,
    isNamed ? named(file, callee, "function", given.length) : file.visit(callee, given.length),
    given,
  );
  if (callee.text === "assert") narrow(file, given[0]?.last, true, node.end, file.branchEnd);
  return value;
};

const property: Handler = (file, node) => {
  const [owner, written] = [ownerOf(file, node), node.get("name")];
  // `A::$b` names a property, and `$a->$b` computes the name of one.
  const name = node.get("scope") ? written?.first : written;
  if (name?.type === "name") return file.use(file.select(owner, `$${name.text}`, "value"), name);
  file.visit(written);
  return UNKNOWN;
};

const creation: Handler = (file, node) => {
  const { first = node } = node;
  if (first.type === "anonymous_class") {
    file.visitAll(argumentsOf(first));
    return file.within({ kind: "type" }, (id) => readClass(file, first, file.add("definition", id)));
  }
  return construct(file, classIn(file, node.first), argumentsOf(node), first.ofType("name") ?? first);
};

/** `[$this, "run"]` and `[Job::class, "run"]` name a method. */
const array: Handler = (file, node) => {
  const [owner, method] = node.children.map((item) => (item.children.length === 1 ? item.first : undefined));
  const items = node.children.map((item) => lastChild(file, item, "value"));
  const name = node.children.length === 2 ? method?.ofType("string_content") : undefined;
  if (name && owner?.text === "$this") file.member(file.visit(owner), name, "any");
  if (name && owner?.text.endsWith("::class")) file.member(classIn(file, owner.first), name, "any");
  return items.length === 0 ? NOTHING : UNKNOWN;
};

/** The path that an expression spells, with `.` for the file's own folder. */
function pathIn(node: Syntax | undefined): string | undefined {
  if (node?.type === "parenthesized_expression") return pathIn(node.first);
  if (node?.text === "__DIR__" || node?.text === "dirname(__FILE__)") return ".";
  if (node?.text === "dirname(__DIR__)") return "..";
  if (!node?.has(".")) return node?.children.length === 1 ? node.ofType("string_content")?.text : undefined;
  const parts = node.children.map(pathIn);
  return parts.includes(undefined) ? undefined : parts.join("");
}

function operation(file: Collector, node: Syntax): Ref {
  const [left, right] = [file.visit(node.first), node.last ?? node];
  if (node.has("&&") || node.has("||")) narrow(file, node.first, node.has("&&"), right.start, right.end);
  const value = node.has("instanceof") ? classIn(file, right) : file.visit(node.last);
  return node.has("??") ? file.either([left, value]) : FOREIGN;
}

export const EXPRESSIONS: Record<string, Handler> = {
  variable_name(file, node, want) {
    const value = relativeType(file, node.text) ?? file.lookUp(node.text, want, node);
    return typeof want === "number" ? file.use(value, node) : value;
  },
  "name qualified_name": (file, node) => named(file, node, "const", "value"),
  function_call_expression: functionCall,
  "member_call_expression nullsafe_member_call_expression scoped_call_expression": methodCall,
  "member_access_expression nullsafe_member_access_expression scoped_property_access_expression": property,
  class_constant_access_expression: (file, node) => file.member(classIn(file, node.first), node.last, "value"),
  object_creation_expression: creation,
  attribute: creation,
  "anonymous_function arrow_function": closure,
  "assignment_expression reference_assignment_expression augmented_assignment_expression": assignment,
  array_creation_expression: array,
  subscript_expression(file, node) {
    const [subject = UNKNOWN] = file.visitAll(node.children);
    return file.add("index", subject);
  },
  binary_expression: operation,
  conditional_expression(file, node) {
    const [test, body] = [file.visit(node.first), node.get("body")];
    if (body) narrow(file, node.first, true, body.start, body.end);
    return file.either([body ? file.visit(body) : test, file.visit(node.get("alternative"))]);
  },
  "match_block union_type intersection_type type_list": (file, node) => file.either(file.visitAll(node.children)),
  "require_expression require_once_expression include_expression include_once_expression"(file, node) {
    const path = pathIn(node.first);
    if (path) file.imports(file.add("module", path), node);
    else file.visit(node.first);
    return UNKNOWN;
  },
  argument: (file, node) => file.visit(node.last),
  "parenthesized_expression clone_expression optional_type match_expression": lastChild,
  "match_conditional_expression match_default_expression": lastChild,
  named_type: (file, node) => classIn(file, node.first),
  primitive_type(_, { text }) {
    if (/^(null|false)$/.test(text)) return NOTHING;
    return /^(mixed|object|array|iterable|callable)$/.test(text) ? UNKNOWN : FOREIGN;
  },
  "encapsed_string heredoc": foreignAround,
  "string integer float boolean": foreign,
  null: nothing,
  "declare_directive goto_statement named_label_statement": unknown,
};
