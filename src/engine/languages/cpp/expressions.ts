import { callWith, construct } from "../tree-sitter/extract/calls.ts";
import type { Collector, Handler } from "../tree-sitter/extract/collector.ts";
import {
  eitherOf,
  foreign,
  lambda,
  lastChild,
  nothing,
  onlyField,
  plainName,
  scoped,
  typeName,
  unknown,
} from "../tree-sitter/extract/declarations.ts";
import type { Syntax } from "../tree-sitter/extract/syntax.ts";
import { type Ref, UNKNOWN, type Want } from "../tree-sitter/facts.ts";
import { bindLocal } from "./declarations.ts";
import { readParameters, unwrap } from "./declarators.ts";

/** The member that stands for what a pointer, smart pointer or iterator points at. */
export const POINTEE = "operator->";

const typeArgumentsOf = (node: Syntax | undefined): Syntax[] =>
  node?.type === "qualified_identifier" ? typeArgumentsOf(node.get("name")) : (node?.inside("arguments") ?? []);

/** A name that may have qualifiers and template arguments, looked for in `owner` if there is one. */
function named(file: Collector, node: Syntax | undefined, want: Want, owner?: Ref): Ref {
  if (!node) return UNKNOWN;
  if (node.type === "dependent_name") return named(file, node.first, want, owner);
  if (node.type === "qualified_identifier") {
    const scope = node.get("scope");
    return named(file, node.get("name"), want, scope ? named(file, scope, "type", owner) : file.add("namespace", ""));
  }
  const name = node.type.startsWith("template_") ? node.get("name") : node;
  const isType = /^(type_identifier|template_type)$/.test(node.type);
  const meant = isType ? "type" : want;
  const found = owner === undefined ? file.name(name, meant) : file.member(owner, name, meant);
  return isType ? file.instance(found, file.visitAll(node.inside("arguments"), "type")) : found;
}

const call: Handler = (file, node) => {
  const [callee, given] = [node.get("function"), node.inside("arguments")];
  const typeArguments = typeArgumentsOf(callee?.get("field") ?? callee);
  const name = unwrap(callee).name?.text ?? "";
  if (/^(move|forward)$/.test(name) && given.length === 1 && callee?.text.startsWith("std::"))
    return file.visit(given[0]);
  if (!/^(make_(unique|shared)|(static|dynamic|reinterpret|const)_cast)$/.test(name)) {
    return callWith(file, file.visit(callee, given.length), given, typeArguments);
  }
  const type = file.visit(typeArguments[0], "type");
  if (name.startsWith("make")) return file.add("builtin", "unique_ptr", [construct(file, type, given, node)]);
  file.visitAll(given);
  return type;
};

export const EXPRESSIONS: Record<string, Handler> = {
  identifier: plainName,
  type_identifier: typeName,
  "qualified_identifier template_function template_type": (file, node, want) => named(file, node, want),
  this: (file, node) => file.lookUp("this", "value", node),
  call_expression: call,
  field_expression(file, node, want) {
    const owner = file.visit(node.get("argument"));
    return named(file, node.get("field"), want, node.has("->") ? file.select(owner, POINTEE, "value") : owner);
  },
  pointer_expression(file, node) {
    const operand = file.visit(node.get("argument"));
    return node.has("*") ? file.select(operand, POINTEE, "value") : operand;
  },
  "new_expression compound_literal_expression": (file, node) =>
    construct(file, file.visit(node.get("type"), "type"), node.inside(node.get("value") ? "value" : "arguments"), node),
  cast_expression(file, node) {
    file.visit(node.get("value"));
    return file.visit(node.get("type"), "type");
  },
  subscript_expression: (file, node) => file.add("index", file.visitAll(node.children)[0] ?? UNKNOWN),
  lambda_expression: (file, node) =>
    lambda(file, () => {
      const signature = node.get("declarator");
      readParameters(file, signature);
      file.visit(node.get("body"));
      return file.visit(signature?.ofType("trailing_return_type"), "type");
    }),
  for_range_loop: (file, node) =>
    file.block(() => {
      const [type, iterated, body] = [
        file.visit(node.get("type"), "type"),
        file.visit(node.get("right")),
        node.get("body"),
      ];
      const item = type === UNKNOWN ? file.add("element", iterated) : type;
      bindLocal(file, unwrap(node.get("declarator")).name, item, body?.start ?? node.end);
      return file.visit(body);
    }),
  catch_clause: (file, node) =>
    file.block(() => {
      readParameters(file, node);
      return file.visit(node.get("body"));
    }),
  conditional_expression: eitherOf("consequence", "alternative"),
  "type_descriptor initializer_pair": (file, node, want) => file.visit(node.get("type") ?? node.get("value"), want),
  "parenthesized_expression trailing_return_type dependent_type": lastChild,
  labeled_statement: (file, node) => file.visit(node.last),
  "compound_statement if_statement for_statement while_statement switch_statement": scoped,
  linkage_specification: onlyField("body"),
  "primitive_type sized_type_specifier string_literal raw_string_literal number_literal char_literal true false":
    foreign,
  null: nothing,
  "placeholder_type_specifier preproc_call attribute_declaration attribute_specifier": unknown,
};
