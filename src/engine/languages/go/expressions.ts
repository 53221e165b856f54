import type { Collector, Handler, Statement } from "../../resolve/extract/collector.ts";
import { foreign, lastChild, nothing, plainName, scoped, typeName } from "../../resolve/extract/declarations.ts";
import { lambdaOrHandler, noteInlineHandler } from "../../resolve/extract/inline-handlers.ts";
import { store } from "../../resolve/extract/stores.ts";
import { type Ref, UNKNOWN, type Want } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { readFunction, readMembers, signatureOf, valuesFor } from "./declarations.ts";
import { maybeInterface } from "./outside.ts";

const typeIn = (file: Collector, node: Syntax, field = "type") => file.visit(node.get(field), "type");

const call: Handler = (file, node) => {
  const [callee, given] = [node.get("function"), node.inside("arguments")];
  noteInlineHandler(file, { receiver: callee?.get("operand"), method: callee?.get("field"), given }, /^func_literal$/);
  const target = file.visit(callee, given.length);
  const args = file.visitAll(given);
  const [first = UNKNOWN] = args;
  if (callee?.text === "new" || callee?.text === "make") return file.instance(first);
  if (callee?.text === "append") return first;
  return file.add("call", target, args, file.visitAll(node.inside("type_arguments"), "type"));
};

/** `f[T](x)` is parsed as a conversion to a generic type, so its name is looked up as the call that it may be. */
function calleeInType(file: Collector, type: Syntax | undefined, want: Want): Ref {
  if (type?.type === "qualified_type")
    return file.member(file.name(type.get("package"), "value"), type.get("name"), want);
  return file.name(type, want);
}

const conversion: Handler = (file, node) => {
  const [type, operand] = [node.get("type"), file.visit(node.get("operand"))];
  if (type?.type !== "generic_type") return file.visit(type, "type");
  return file.add(
    "call",
    calleeInType(file, type.get("type"), 1),
    [operand],
    file.visitAll(type.inside("type_arguments"), "type"),
  );
};

function readLiteral(file: Collector, body: Syntax | undefined, type: Ref): void {
  for (const element of body?.children ?? []) {
    const key = element.type === "keyed_element" ? element.first?.first : undefined;
    const value = (key ? element.last : element)?.first;
    const place = key?.type === "identifier" ? file.member(type, key, "value") : file.visit(key);
    if (value?.type === "literal_value") readLiteral(file, value, file.add("index", type));
    else store(file, place, file.visit(value));
  }
}

function declare(file: Collector, node: Syntax, values: (count: number) => Ref[]): void {
  const names = node.inside("left");
  const types = values(names.length);
  if (!node.has(":=")) file.visitAll(names);
  else for (const [index, name] of names.entries()) file.local(name, types[index] ?? UNKNOWN, node.end);
}

const shortDeclaration: Statement = (file, node) => {
  const right = node.get("right");
  const values = right?.type === "expression_list" ? right.children : node.getAll("right");
  declare(file, node, (count) => valuesFor(file, count, values));
};

const typeSwitch: Statement = (file, node) =>
  file.block(() => {
    file.visit(node.get("initializer"));
    const subject = file.visit(node.get("value"));
    for (const clause of node.allOfType("type_case", "default_case")) {
      file.block(() => {
        const types = file.visitAll(clause.getAll("type"), "type");
        file.local(
          node.get("alias")?.first,
          types.length === 1 ? (types[0] as Ref) : subject,
          clause.getAll("type").at(-1)?.end,
        );
        file.visitAll(clause.children.filter(({ field }) => field !== "type"));
      });
    }
  });

export const STATEMENTS: Record<string, Statement> = {
  "short_var_declaration receive_statement": shortDeclaration,
  assignment_statement(file, node) {
    const places = file.visitAll(node.inside("left"));
    for (const [index, value] of file.visitAll(node.inside("right")).entries())
      store(file, places[index] ?? UNKNOWN, value);
  },
  range_clause: (file, node) =>
    declare(file, node, () => {
      const iterated = file.visit(node.get("right"));
      return [file.add("part", file.add("element", iterated), 0), file.add("index", iterated)];
    }),
  type_switch_statement: typeSwitch,
};

export const EXPRESSIONS: Record<string, Handler> = {
  identifier: plainName,
  selector_expression: (file, node, want) => file.member(file.visit(node.get("operand")), node.get("field"), want),
  call_expression: call,
  type_conversion_expression: conversion,
  type_instantiation_expression: (file, node, want) => calleeInType(file, node.get("type"), want),
  type_assertion_expression(file, node) {
    file.visit(node.get("operand"));
    return typeIn(file, node);
  },
  composite_literal(file, node) {
    const type = typeIn(file, node);
    readLiteral(file, node.get("body"), type);
    return type;
  },
  func_literal: (file, node) => lambdaOrHandler(file, node, () => readFunction(file, node)),
  unary_expression(file, node, want) {
    const operand = file.visit(node.get("operand"), want);
    return node.has("<-") ? file.add("index", operand) : operand;
  },
  index_expression(file, node, want) {
    file.visit(node.get("index"));
    return file.add("index", file.visit(node.get("operand"), typeof want === "number" ? want : "value"));
  },
  "slice_expression binary_expression": (file, node) => file.visitAll(node.children)[0] ?? UNKNOWN,
  "parenthesized_expression parenthesized_type type_elem type_constraint": lastChild,
  "block if_statement for_statement expression_switch_statement expression_case default_case communication_case":
    scoped,
  "interpreted_string_literal raw_string_literal int_literal float_literal rune_literal true false": foreign,
  nil: nothing,

  type_identifier: (file, node, want) => (node.text === "any" ? UNKNOWN : typeName(file, node, want)),
  qualified_type: (file, node) => maybeInterface(file, node, file.instance(calleeInType(file, node, "type"))),
  // No one points at an interface.
  pointer_type: (file, node) =>
    node.last?.type === "qualified_type"
      ? file.instance(calleeInType(file, node.last, "type"))
      : file.visit(node.last, "type"),
  generic_type: (file, node) => file.instance(typeIn(file, node), file.visitAll(node.inside("type_arguments"), "type")),
  // Each collection is a map from the first name in a `range` clause to the second.
  "slice_type array_type implicit_length_array_type": (file, node) =>
    file.add("builtin", "map", [UNKNOWN, typeIn(file, node, "element")]),
  map_type: (file, node) => file.add("builtin", "map", [typeIn(file, node, "key"), typeIn(file, node, "value")]),
  channel_type: (file, node) => file.add("builtin", "map", Array(2).fill(typeIn(file, node, "value"))),
  function_type(file, node) {
    const { parameters, returns } = signatureOf(file, node);
    return file.add("builtin", "function", [returns, ...parameters]);
  },
  "struct_type interface_type": (file, node) =>
    node.children.length === 0
      ? UNKNOWN
      : file.within({ kind: "type" }, (id) => {
          readMembers(file, node, false);
          return file.instance(file.add("definition", id));
        }),
};
