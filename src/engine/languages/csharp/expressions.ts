/**
 *     await well?.Pump.Start<int>(new() { Speed = 1 });
 */

import { construct, impliedParameter } from "../../resolve/extract/calls.ts";
import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import { bindParameters, lastChild, nothing, scoped, unknown } from "../../resolve/extract/declarations.ts";
import { lambdaOrHandler, noteInlineHandler } from "../../resolve/extract/inline-handlers.ts";
import { callOverloaded, constructOverloaded } from "../../resolve/extract/overloads.ts";
import { store } from "../../resolve/extract/stores.ts";
import { FOREIGN, type Ref, UNKNOWN, type Want } from "../../resolve/facts.ts";
import { callOperator, readOperation, SUBSCRIPT } from "../../resolve/operators.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { argumentsOf, callOf, parametersOf } from "./declarations.ts";
import { readRegistration } from "./injection.ts";
import { builtin, identifierOf, mention, TYPES, typeArgumentsOf } from "./types.ts";
import { expected, expecting, VARIABLES } from "./variables.ts";

const LITERALS: Record<string, string> = {
  string_literal: "string",
  verbatim_string_literal: "string",
  raw_string_literal: "string",
  interpolated_string_expression: "string",
  character_literal: "char",
  boolean_literal: "bool",
  is_pattern_expression: "bool",
  is_expression: "bool",
  typeof_expression: "Type",
};

/** `this` and `base` are keywords, and so no children. */
function operand(file: Collector, node: Syntax, field: string): Ref {
  if (node.get(field)) return file.visit(node.get(field));
  const self = file.lookUp("this", "value", node);
  return node.text.startsWith("base") ? file.add("super", self) : self;
}

function memberOf(file: Collector, owner: Ref, name: Syntax | undefined, want: Want): Ref {
  if (!name) return UNKNOWN;
  const position = ["Item1", "Item2", "Item3"].indexOf(name.text);
  if (position >= 0) return file.add("part", owner, position);
  const member = mention(file, owner, name, want);
  // Reading a property of the library's, such as `Value`, may give one of the project's objects.
  return want === "value" ? file.add("read", member) : member;
}

const invocation: Handler = (file, node) => {
  const [callee = node, given] = [node.get("function"), argumentsOf(node)];
  const name = callee.get("name") ?? callee.ofType("member_binding_expression")?.get("name") ?? callee;
  readRegistration(file, name, given);
  noteInlineHandler(file, { receiver: callee.get("expression"), method: name, given }, /^lambda_expression$/);
  if (callee.text === "nameof") {
    file.visitAll(given);
    return builtin(file, "string");
  }
  return callOverloaded(file, file.visit(callee, given.length), {
    ...callOf(node),
    typeArguments: typeArgumentsOf(name),
  });
};

/** `{ Speed = 1 }` after `new` or `with` names members of the object. */
function initialise(file: Collector, type: Ref, items: Syntax[] = []): Ref {
  for (const item of items) {
    const isMember = item.has("=") && item.first?.type === "identifier";
    if (isMember) assign(file, file.member(type, item.first, "value"), item.children[1]);
    else expecting(file, item, file.add("element", type));
  }
  return type;
}

function assign(file: Collector, place: Ref, node: Syntax | undefined): Ref {
  const value = expecting(file, node, place);
  store(file, place, value);
  return value;
}

const creation: Handler = (file, node) => {
  const written = node.get("type");
  const type = written ? file.visit(written, "type") : (expected.get(node) ?? UNKNOWN);
  constructOverloaded(file, type, callOf(node), written ? identifierOf(written) : node);
  return initialise(file, type, node.ofType("initializer_expression")?.children);
};

const readLambda: Handler = (file, node) =>
  lambdaOrHandler(file, node, () => {
    const list = node.get("parameters");
    const written = list?.type === "implicit_parameter" ? [{ name: list, type: UNKNOWN }] : parametersOf(file, list);
    const typed = written.map(({ name, type }, index) => ({
      name,
      type: type === UNKNOWN ? impliedParameter(file, node, index) : type,
    }));
    bindParameters(file, typed);
    const result = file.visit(node.last);
    return node.last?.type === "block" ? UNKNOWN : result;
  });

export const EXPRESSIONS: Record<string, Handler> = {
  ...TYPES,
  ...VARIABLES,
  invocation_expression: invocation,
  member_access_expression: (file, node, want) =>
    memberOf(file, operand(file, node, "expression"), node.get("name"), want),
  conditional_access_expression(file, node, want) {
    const owner = operand(file, node, "condition");
    if (node.last?.type === "member_binding_expression") return memberOf(file, owner, node.last.get("name"), want);
    file.visit(node.last);
    return file.add("index", owner);
  },
  element_access_expression(file, node) {
    file.visit(node.get("subscript"));
    const owner = operand(file, node, "expression");
    callOperator(file, SUBSCRIPT, [owner], node.first);
    return file.add("index", owner);
  },
  "object_creation_expression implicit_object_creation_expression": creation,
  with_expression: (file, node) => initialise(file, file.visit(node.first), node.allOfType("with_initializer")),
  anonymous_object_creation_expression(file, node) {
    const isLabel = (child: Syntax, index: number) => child.gapTo(node.children[index + 1]) === "=";
    file.visitAll(node.children.filter((child, index) => !isLabel(child, index)));
    return UNKNOWN;
  },
  array_creation_expression: (file, node) =>
    initialise(file, file.visit(node.get("type"), "type"), node.ofType("initializer_expression")?.children),
  implicit_array_creation_expression: (file, node) =>
    file.add("builtin", "list", [file.either(file.visitAll(node.first?.children))]),
  attribute(file, node) {
    const name = node.get("name") ?? node;
    const [{ text }, owner] = [identifierOf(name), name.get("qualifier") && file.visit(name.get("qualifier"), "type")];
    const spellings = [`${text}Attribute`, text].map((one) =>
      owner === undefined ? file.lookUp(one, "type", name) : file.select(owner, one, "type"),
    );
    const type = file.instance(file.derive("firstDeclared", spellings));
    const isProperty = ({ type }: Syntax) => type === "assignment_expression";
    construct(
      file,
      type,
      argumentsOf(node).filter((one) => !isProperty(one)),
      identifierOf(name),
    );
    return initialise(file, type, argumentsOf(node).filter(isProperty));
  },
  "lambda_expression anonymous_method_expression": readLambda,
  argument: (file, node) => (node.first ? file.visit(node.last) : operand(file, node, "expression")),
  assignment_expression: (file, node) => assign(file, file.visit(node.get("left")), node.get("right")),
  "cast_expression default_expression"(file, node) {
    file.visit(node.get("value"));
    return file.visit(node.get("type"), "type");
  },
  as_expression(file, node) {
    file.visit(node.get("left"));
    return file.visit(node.get("right"), "type");
  },
  binary_expression(file, node) {
    const sides = readOperation(file, node);
    if (node.has("??")) return file.derive("present", sides);
    return /^([=!]=|[<>]=?|&&|\|\|)$/.test(node.tokens[0] ?? "") ? builtin(file, "bool") : file.either(sides);
  },
  conditional_expression(file, node) {
    const [, ...branches] = file.visitAll(node.children);
    return file.either(branches);
  },
  switch_expression: (file, node) => file.either(file.visitAll(node.children).slice(1)),
  tuple_expression: (file, node) => file.add("builtin", "tuple", file.visitAll(node.children)),
  await_expression: (file, node) => file.add("element", file.visit(node.first)),
  "parenthesized_expression postfix_unary_expression prefix_unary_expression checked_expression": lastChild,
  "block for_statement using_statement catch_clause switch_expression_arm": scoped,
  query_expression: (file, node) =>
    file.block(() => {
      file.visitAll(node.children);
      return UNKNOWN;
    }),
  [Object.keys(LITERALS).join(" ")](file, node) {
    for (const child of node.children) file.visit(child, child.field === "type" ? "type" : "value");
    return builtin(file, LITERALS[node.type] ?? "");
  },
  integer_literal: (file, { text }) => (/^\d{1,9}$/.test(text) ? builtin(file, "int") : FOREIGN),
  real_literal: (file, { text }) => builtin(file, /f$/i.test(text) ? "float" : /m$/i.test(text) ? "decimal" : "double"),
  null_literal: nothing,
  labeled_statement: (file, node) => file.visit(node.last),
  "goto_statement preproc_pragma preproc_define extern_alias_directive": unknown,
};
