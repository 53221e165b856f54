import { construct, impliedParameter, pass } from "../../resolve/extract/calls.ts";
import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import {
  anonymousType,
  assignment,
  bindParameters,
  eitherOf,
  foreign,
  foreignAround,
  lambda,
  lastChild,
  nothing,
  onlyField,
  scoped,
  typeName,
} from "../../resolve/extract/declarations.ts";
import { callOverloaded } from "../../resolve/extract/overloads.ts";
import { CONSTRUCTOR, FOREIGN, NOTHING, type Ref, UNKNOWN, type Want } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { typeNamed } from "../jvm/types.ts";
import { basesIn, parameterOf, partsOf } from "./declarations.ts";
import { readNestedPackage } from "./packages.ts";
import { bindPattern } from "./patterns.ts";

/** A mention of a method without parameters stands for its result. */
const read = (file: Collector, mention: Ref, want: Want) => (want === "value" ? file.add("read", mention) : mention);

const readName: Handler = (file, node, want) => {
  if (node.text !== "this" && node.text !== "super") return read(file, file.name(node, want), want);
  const self = file.lookUp("this", "value", node);
  if (node.text === "super") return file.add("super", self);
  return typeof want === "number" ? file.use(file.select(self, CONSTRUCTOR, want), node) : self;
};

const readMember: Handler = (file, node, want) => {
  if (node.last?.text === "this") return file.instance(file.lookUp(node.first?.text ?? "", "type", node));
  return read(file, file.member(file.visit(node.first), node.last, want), want);
};

function argumentsIn(list: Syntax | undefined): Syntax[] {
  if (list?.type === "arguments")
    return list.children.map((one) => (one.type === "assignment_expression" ? (one.last ?? one) : one));
  const isLambda = list?.type === "block" && list.children.length === 1 && list.first?.type === "lambda_expression";
  return isLambda ? list.children : list ? [list] : [];
}

function call(file: Collector, callee: Ref, given: Syntax[], typeArguments?: Syntax[], positional?: number): Ref {
  // In `_.name`, the underscore is the parameter of the function that the argument stands for.
  for (const [index, argument] of given.entries()) {
    let start = argument;
    while (start.first && /^(field|call|infix)_expression$/.test(start.type)) start = start.first;
    if (start !== argument && start.type === "wildcard") pass(start, callee, index);
  }
  return callOverloaded(file, callee, { given, typeArguments, positional });
}

const readCall: Handler = (file, node) => {
  const [callee, given] = [node.get("function"), argumentsIn(node.get("arguments"))];
  // An argument with a name or a placeholder does not have the type that it seems to have.
  const positional = node
    .inside("arguments")
    .some(({ type, text }) => type === "assignment_expression" || /\b_\b/.test(text.slice(0, 200)))
    ? 0
    : undefined;
  const named = callee?.type === "generic_function" ? callee.get("function") : callee;
  return call(file, file.visit(named, given.length), given, callee?.inside("type_arguments"), positional);
};

const readInfix: Handler = (file, node) => {
  const [left, operator, right] = [node.get("left"), node.get("operator"), node.get("right")];
  if (left?.text === "package" && operator) return readNestedPackage(file, operator, right);
  // An operator that ends in a colon is a method of its right side.
  const [receiver, argument] = operator?.text.endsWith(":") ? [right, left] : [left, right];
  const given = argument?.type === "tuple_expression" ? argument.children : argumentsIn(argument);
  return call(file, file.member(file.visit(receiver), operator, given.length), given);
};

function readCases(file: Collector, cases: Syntax | undefined, subject: Ref): Ref {
  const results = (cases?.allOfType("case_clause") ?? []).map((clause) =>
    file.block(() => {
      bindPattern(file, clause.get("pattern"), subject);
      return file.visitAll(clause.children.filter(({ field }) => field !== "pattern")).at(-1) ?? FOREIGN;
    }),
  );
  return file.either(results);
}

const readFor: Handler = (file, node) =>
  file.block(() => {
    for (const step of node.inside("enumerators")) {
      const [pattern, source, ...guards] = step.children;
      const value = file.visit(source ?? pattern);
      if (source) bindPattern(file, pattern, step.has("=") ? value : file.add("element", value), source.end);
      file.visitAll(guards);
    }
    file.visitAll(node.children.filter(({ field }) => field !== "enumerators"));
    return UNKNOWN;
  });

const readLambda: Handler = (file, node) =>
  lambda(file, () => {
    const list = node.get("parameters");
    const parameters = (list?.type === "bindings" ? list.children : list ? [list] : []).map((one, index) =>
      one.get("type")
        ? parameterOf(file, one)
        : { name: one.get("name") ?? one, type: impliedParameter(file, node, index) },
    );
    bindParameters(file, parameters);
    return file.visitAll(node.children.filter((child) => child !== list)).at(-1) ?? FOREIGN;
  });

const readNew: Handler = (file, node) => {
  const [written, body] = [node.ofType("compound_type") ?? node, node.ofType("template_body")];
  const bases = basesIn(file, written.children);
  const type = construct(file, bases.at(-1) ?? UNKNOWN, argumentsIn(node.ofType("arguments")), node);
  return body || bases.length > 1 ? anonymousType(file, bases, body) : type;
};

const readTuple: Handler = (file, node, want) => file.add("builtin", "tuple", file.visitAll(node.children, want));

export const EXPRESSIONS: Record<string, Handler> = {
  "identifier operator_identifier": readName,
  "field_expression stable_identifier": readMember,
  call_expression: readCall,
  infix_expression: readInfix,
  instance_expression: readNew,
  generic_function(file, node, want) {
    const [subject, types] = [node.get("function"), file.visitAll(node.inside("type_arguments"), "type")];
    const value = file.visit(subject, want);
    return subject?.get("field")?.text === "asInstanceOf" ? (types[0] ?? UNKNOWN) : value;
  },
  lambda_expression: readLambda,
  wildcard: (file, node) => impliedParameter(file, node, 0),
  case_block: (file, node) => lambda(file, () => readCases(file, node, impliedParameter(file, node, 0))),
  "indented_cases catch_clause": (file, node) =>
    readCases(file, node.ofType("case_block", "indented_cases") ?? node, UNKNOWN),
  match_expression: (file, node) => readCases(file, node.get("body"), file.visit(node.get("value"))),
  for_expression: readFor,
  if_expression: eitherOf("consequence", "alternative"),
  "return_expression throw_expression"(file, node) {
    file.visitAll(node.children);
    return NOTHING;
  },
  "tuple_expression tuple_type": readTuple,
  "block indented_block": scoped,
  "parenthesized_expression ascription_expression": lastChild,
  interpolated_string_expression: (file, node, want) => foreignAround(file, node.last ?? node, want),
  string: typeNamed("String"),
  boolean_literal: typeNamed("boolean"),
  character_literal: typeNamed("char"),
  integer_literal: (file, { text }) => file.add("builtin", /l$/i.test(text) ? "long" : "int", []),
  "floating_point_literal unit": foreign,
  null_literal: nothing,

  assignment_expression: assignment,
  type_identifier: typeName,
  stable_type_identifier: (file, node) => file.instance(file.member(file.visit(node.first), node.last, "type")),
  generic_type: (file, node) =>
    file.instance(file.visit(node.get("type"), "type"), file.visitAll(node.inside("type_arguments"), "type")),
  function_type: (file, node) =>
    file.add("builtin", "function", [
      file.visit(node.get("return_type"), "type"),
      ...file.visitAll(node.inside("parameter_types"), "type"),
    ]),
  "compound_type infix_type": (file, node) => file.either(basesIn(file, partsOf(node))),
  singleton_type: (file, node) => file.visit(node.first),
  "lazy_parameter_type repeated_parameter_type": onlyField("type"),
};
