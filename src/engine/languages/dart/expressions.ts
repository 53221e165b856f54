/**
 *     well.pump?.run(1)..stop();
 *     if (tool is Pump) tool.run();
 */

import { callWith, impliedParameter } from "../../resolve/extract/calls.ts";
import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import {
  assignment,
  bindParameters,
  foreign,
  foreignAround,
  lambda,
  lastChild,
  nothing,
  plainName,
  scoped,
  unknown,
} from "../../resolve/extract/declarations.ts";
import { ANY_COUNT, FOREIGN, type Ref, UNKNOWN } from "../../resolve/facts.ts";
import { callOperator, operation, SUBSCRIPT } from "../../resolve/operators.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { constructorOf, functionType, namedType, parametersOf, typeIn, typeOf } from "./types.ts";

const givenIn = (node: Syntax) => node.ofType("arguments")?.children.flatMap((one) => one.last ?? []) ?? [];
const typeArgumentsIn = (node: Syntax | undefined) => node?.ofType("type_arguments")?.children;
const wantBefore = (next: Syntax | undefined) => (next?.type === "argument_part" ? ANY_COUNT : "value");

/** A call of what is named like a class. A library's keeps its type arguments. */
function madeBy(file: Collector, callee: Ref, node: Syntax, typeArguments = typeArgumentsIn(node)): Ref {
  const call = callWith(file, callee, givenIn(node), typeArguments);
  return file.instance(file.derive("made", [callee, call]), file.visitAll(typeArguments, "type"));
}

function follow(file: Collector, start: Ref, steps: Syntax[]): Ref {
  return steps.reduce((value, step, index) => {
    if (step.type === "argument_part") return callWith(file, value, givenIn(step), typeArgumentsIn(step));
    if (step.type === "cascade_section") {
      follow(file, value, step.children);
      return value;
    }
    if (!step.type.endsWith("_selector")) {
      file.visit(step);
      return value;
    }
    if (step.first?.type !== "identifier" || step.has("[")) {
      file.visitAll(step.children);
      callOperator(file, SUBSCRIPT, [value], step);
      return file.add("index", value);
    }
    const member = file.member(value, step.first, wantBefore(steps[index + 1]));
    // Reading a property of the library's, such as `first`, may give one of the project's objects.
    return steps[index + 1]?.type === "argument_part" ? member : file.add("read", member);
  }, start);
}

const chain: Handler = (file, { children: [start, ...rest] }) => {
  const steps = rest.flatMap((step) => (step.type === "selector" ? step.children : [step]));
  const [first, ...later] = steps;
  const head = file.visit(start, wantBefore(first));
  if (first?.type !== "argument_part" || !/^\p{Lu}\w*$/u.test(start?.text ?? "")) return follow(file, head, steps);
  return follow(file, madeBy(file, head, first), later);
};

/** Gives the variables that `test` proves to be of a type that type, in the current scope. */
function promote(file: Collector, test: Syntax | undefined, outcome: boolean): void {
  if (test?.type === "parenthesized_expression") promote(file, test.first, outcome);
  if (test?.type === (outcome ? "logical_and_expression" : "logical_or_expression")) {
    for (const side of test.children) promote(file, side, outcome);
  }
  if (test?.type !== "type_test_expression" || test.first?.type !== "identifier") return;
  if (test.last?.first?.text.includes("!") !== outcome) file.local(test.first, typeOf(file, test.last), test.end);
}

const guarded = (file: Collector, test: Syntax | undefined, outcome: boolean, node: Syntax | undefined): Ref =>
  file.block(() => {
    promote(file, test, outcome);
    return file.visit(node);
  });

const conditional: Handler = (file, node) => {
  const [test, body] = [node.first, node.get("consequence")];
  const value = file.block(() => {
    file.visitAll(node.children.filter(({ field }) => field !== "consequence" && field !== "alternative"));
    return file.either([guarded(file, test, true, body), guarded(file, test, false, node.get("alternative"))]);
  });
  const last = body?.type === "block" ? body.last : body;
  if (node.type === "if_statement" && /^(return|throw|continue|break)\b/.test(last?.text ?? ""))
    promote(file, test, false);
  return value;
};

const logical: Handler = (file, node) =>
  file.block(() => {
    for (const side of node.children) {
      file.visit(side);
      promote(file, side, node.type === "logical_and_expression");
    }
    return FOREIGN;
  });

/** In `var (a, b) = pair` every name is a new variable. */
function bindPattern(file: Collector, node: Syntax): void {
  if (node.type === "constant_pattern") file.local(node.first, UNKNOWN, node.end);
  else if (node.type === "variable_pattern" || node.type === "type") file.visit(node);
  else for (const child of node.children) bindPattern(file, child);
}

export const EXPRESSIONS: Record<string, Handler> = {
  "identifier identifier_dollar_escaped": plainName,
  this: (file, node) => file.lookUp("this", "value", node),
  super: (file, node) => file.add("super", file.lookUp("this", "value", node)),
  chain,
  type: namedType,
  function_type: functionType,
  "new_expression const_object_expression constructor_invocation"(file, node) {
    const type = typeIn(node);
    return madeBy(file, constructorOf(file, type, node.ofType("identifier")), node, typeArgumentsIn(type));
  },
  annotation(file, node) {
    const name = node.get("name");
    if (name?.type === "identifier") file.name(name, node.ofType("arguments") ? ANY_COUNT : "value");
    return file.visit(node.ofType("arguments"));
  },
  function_expression: (file, node) =>
    lambda(file, () => {
      const parameters = parametersOf(file, node.get("parameters")).map(({ name, type }, index) => ({
        name,
        type: type === UNKNOWN ? impliedParameter(file, node, index) : type,
      }));
      bindParameters(file, parameters);
      return file.visit(node.get("body"));
    }),
  "function_body function_expression_body argument named_argument": (file, node) => file.visit(node.last),
  assignment_expression: assignment,
  "parenthesized_expression assignable_expression unary_expression": lastChild,
  await_expression: (file, node) => file.add("element", file.visit(node.last)),
  type_cast_expression(file, node) {
    file.visit(node.first);
    return typeOf(file, node.last);
  },
  "additive_expression multiplicative_expression relational_expression equality_expression shift_expression": operation,
  "bitwise_and_expression bitwise_or_expression bitwise_xor_expression": operation,
  if_null_expression: (file, node) => file.either(file.visitAll(node.children)),
  "if_statement if_element conditional_expression": conditional,
  "logical_and_expression logical_or_expression": logical,
  "list_literal set_or_map_literal"(file, node) {
    const declared = file.visitAll(typeArgumentsIn(node), "type");
    const items = file.visitAll(node.children.filter(({ type }) => type !== "type_arguments"));
    return file.add(
      "builtin",
      declared.length === 2 ? "Map" : "List",
      declared.length > 0 ? declared : [file.either(items)],
    );
  },
  for_loop_parts(file, node) {
    const [name, pattern] = [node.get("name"), node.children.find(({ type }) => type.endsWith("_pattern"))];
    if (!name && !pattern) return lastChild(file, node, "value");
    const item = file.add("element", file.visit(node.get("value")));
    if (pattern) bindPattern(file, pattern);
    file.local(name, typeIn(node) ? typeOf(file, node) : item, node.end);
    return UNKNOWN;
  },
  try_statement: (file, node) =>
    file.block(() => {
      let caught = UNKNOWN;
      for (const child of node.children) {
        if (child.type !== "catch_clause") caught = file.visit(child);
        else
          for (const [index, name] of child.first?.children.entries() ?? [])
            file.local(name, index ? FOREIGN : caught, name.end);
      }
      return UNKNOWN;
    }),
  variable_pattern(file, node) {
    file.local(node.last, typeOf(file, node), node.end);
    return UNKNOWN;
  },
  pattern_variable_declaration(file, node) {
    file.visit(node.last);
    for (const pattern of node.children.slice(0, -1)) bindPattern(file, pattern);
    return UNKNOWN;
  },
  block: (file, node) =>
    file.block(() => {
      file.visitAll(node.children);
      return UNKNOWN;
    }),
  "for_statement for_element switch_statement_case switch_expression_case": scoped,
  string_literal: foreignAround,
  "decimal_integer_literal decimal_floating_point_literal true false void_type": foreign,
  null_literal: nothing,
  "label break_statement continue_statement": unknown,
};
