import type { Collector, Handler } from "../tree-sitter/extract/collector.ts";
import {
  anonymousType,
  bindParameters,
  foreign,
  foreignAround,
  lambda,
  lastChild,
  scoped,
  unknown,
} from "../tree-sitter/extract/declarations.ts";
import type { Syntax } from "../tree-sitter/extract/syntax.ts";
import { ANY_COUNT, FOREIGN, NOTHING, type Ref, UNKNOWN } from "../tree-sitter/facts.ts";
import { misreadCall } from "./calls.ts";
import { basesOf, initialiseBases, readBody } from "./declarations.ts";
import { bindVariable, isType, parametersOf, typeIn, variableIn } from "./variables.ts";

const LITERALS = new Map([
  ["null", NOTHING],
  ["true", FOREIGN],
  ["false", FOREIGN],
]);

/** `this`, or with `this@Outer` an instance of that class. */
const readThis: Handler = (file, node) => {
  const label = node.ofType("identifier");
  return label && /^\p{Lu}/u.test(label.text)
    ? file.instance(file.lookUp(label.text, "type", label))
    : file.lookUp("this", "value", node);
};

const readUserType: Handler = (file, node) => {
  const [first, ...rest] = node.allOfType("identifier");
  const type = rest.reduce((owner, name) => file.member(owner, name, "type"), file.name(first, "type"));
  return file.instance(type, file.visitAll(node.allOfType("type_arguments").at(-1)?.children, "type"));
};

const readFunctionType: Handler = (file, node) => {
  const receivers = node.children.slice(0, -1).filter(isType);
  const parameters = (node.ofType("function_type_parameters")?.children ?? []).map((one) =>
    isType(one) ? one : (typeIn(one) ?? one),
  );
  const parts = [file.visit(node.last, "type"), ...file.visitAll([...receivers, ...parameters], "type")];
  return file.add("builtin", receivers.length > 0 ? "receiver function" : "function", parts);
};

/** Reads a branch in which `subject` has passed the type test `test`. */
function readNarrowed(file: Collector, branch: Syntax | undefined, subject?: Syntax, test?: Syntax): Ref {
  return file.block(() => {
    const isNarrowed = subject?.type === "identifier" && test?.has("is");
    if (isNarrowed) file.local(subject, file.visit(test?.last, "type"), branch?.start, "data");
    return file.visit(branch);
  });
}

const readIf: Handler = (file, node) => {
  const [condition, consequence, alternative] = node.children;
  file.visit(condition);
  const taken = readNarrowed(file, consequence, condition?.first, condition);
  return alternative ? file.either([taken, file.visit(alternative)]) : UNKNOWN;
};

const readWhen: Handler = (file, node) =>
  file.block(() => {
    const header = node.ofType("when_subject");
    const [declared, value] = [header && variableIn(header), file.visit(header?.last)];
    if (declared) bindVariable(file, declared, value, header?.end);
    const subject = declared?.first ?? header?.last;
    const results = node.allOfType("when_entry").map((entry) => {
      const conditions = entry.getAll("condition");
      file.visitAll(conditions);
      const test = conditions.length === 1 ? conditions[0] : undefined;
      return readNarrowed(file, entry.last, header ? subject : test?.first, test);
    });
    return file.either(results);
  });

export const EXPRESSIONS: Record<string, Handler> = {
  identifier(file, node, want) {
    const value = LITERALS.get(node.text) ?? file.name(node, want);
    return want === "type" ? file.instance(value) : value;
  },
  this_expression: readThis,
  super_expression: (file, node) =>
    typeIn(node) ? file.visit(typeIn(node), "type") : file.add("super", readThis(file, node, "value")),
  navigation_expression: (file, node, want) =>
    file.member(file.visit(node.first), node.last, node.has("::") ? ANY_COUNT : want),
  index_expression(file, node) {
    const [subject = UNKNOWN] = file.visitAll(node.children);
    return file.add("index", subject);
  },
  binary_expression(file, node) {
    const call = misreadCall(file, node);
    if (call !== undefined) return call;
    const operands = file.visitAll(node.children);
    if (node.has("?:")) return file.either(operands);
    // Arithmetic operators can be overloaded.
    return node.tokens.some((token) => "+-*/%".includes(token)) ? UNKNOWN : FOREIGN;
  },
  unary_expression: (file, node, want) => (node.has("!!") ? lastChild : foreignAround)(file, node, want),
  as_expression(file, node) {
    file.visit(node.first);
    return file.visit(node.last, "type");
  },
  if_expression: readIf,
  when_expression: readWhen,
  try_expression: (file, node) =>
    file.either(file.visitAll(node.children).slice(0, node.ofType("finally_block") ? -1 : undefined)),
  catch_block: (file, node) =>
    file.block(() => {
      bindVariable(file, node, UNKNOWN);
      return file.visit(node.last);
    }),
  for_statement: (file, node) =>
    file.block(() => {
      const target = variableIn(node);
      const [iterated, body] = node.children.slice(target ? node.children.indexOf(target) + 1 : 0);
      if (target) bindVariable(file, target, file.add("element", file.visit(iterated)), iterated?.end);
      return file.visit(body);
    }),
  object_literal(file, node) {
    const bases = basesOf(file, node);
    initialiseBases(file, node, bases);
    return anonymousType(file, bases, node.ofType("class_body"));
  },
  anonymous_function: (file, node) =>
    lambda(file, () => {
      bindParameters(file, parametersOf(file, node));
      return readBody(file, node);
    }),
  "return_expression throw_expression"(file, node) {
    file.visitAll(node.children.filter(({ field }) => field !== "label"));
    return NOTHING;
  },
  block: scoped,
  "parenthesized_expression labeled_expression annotated_expression": lastChild,
  "string_literal multiline_string_literal is_expression in_expression": foreignAround,
  "number_literal float_literal character_literal": foreign,
  "label file_annotation": unknown,

  user_type: readUserType,
  function_type: readFunctionType,
  "nullable_type parenthesized_type type_projection": (file, node) => file.visit(node.last, "type"),
};
