import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import {
  anonymousType,
  bindParameters,
  foreign,
  foreignAround,
  lambda,
  lastChild,
  nothing,
  scoped,
  typeName,
  unknown,
} from "../../resolve/extract/declarations.ts";
import { store } from "../../resolve/extract/stores.ts";
import { ANY_COUNT, NOTHING, type Ref, UNKNOWN, type Want } from "../../resolve/facts.ts";
import { callOperator, operation, readOperation, SUBSCRIPT } from "../../resolve/operators.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { typeNamed } from "../jvm/types.ts";
import { misreadCall } from "./calls.ts";
import { basesOf, initialiseBases, readBody, withAccessors } from "./declarations.ts";
import { bindVariable, isType, parametersOf, typeIn, variableIn } from "./variables.ts";

/** `this`, or with `this@Outer` an instance of that class. */
const readThis: Handler = (file, node) => {
  const label = node.ofType("type_identifier");
  return label && /^\p{Lu}/u.test(label.text)
    ? file.instance(file.lookUp(label.text, "type", label))
    : file.lookUp("this", "value", node);
};

const readUserType: Handler = (file, node) => {
  const [first, ...rest] = node.allOfType("type_identifier");
  const type = rest.reduce((owner, name) => file.member(owner, name, "type"), file.name(first, "type"));
  return file.instance(type, file.visitAll(node.allOfType("type_arguments").at(-1)?.children, "type"));
};

const readFunctionType: Handler = (file, node) => {
  const receivers = node.children.slice(0, -1).filter((one) => isType(one) || one.type === "type_identifier");
  const parameters = (node.ofType("function_type_parameters")?.children ?? []).map((one) =>
    isType(one) ? one : (typeIn(one) ?? one),
  );
  const parts = [file.visit(node.last, "type"), ...file.visitAll([...receivers, ...parameters], "type")];
  return file.add("builtin", receivers.length > 0 ? "receiver function" : "function", parts);
};

/** Reads a branch in which `subject` has passed the type test `test`. */
function readNarrowed(file: Collector, branch: Syntax | undefined, subject?: Syntax, test?: Syntax): Ref {
  return file.block(() => {
    const isNarrowed = subject?.type === "simple_identifier" && test?.has("is");
    if (isNarrowed) file.local(subject, file.visit(test?.last, "type"), branch?.start, "data");
    return file.visit(branch);
  });
}

const readIf: Handler = (file, node) => {
  const [condition, consequence, alternative] = ["condition", "consequence", "alternative"].map((field) =>
    node.get(field),
  );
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
      const conditions = entry.allOfType("when_condition").flatMap((one) => one.children);
      file.visitAll(conditions);
      const test = conditions.length === 1 ? conditions[0] : undefined;
      return readNarrowed(file, entry.last, header ? subject : test?.first, test);
    });
    return file.either(results);
  });

/** `.name` or `[index]` after `owner`. */
function readSuffix(file: Collector, owner: Ref, suffix: Syntax | undefined, want: Want): Ref {
  if (suffix?.type === "navigation_suffix") {
    return file.member(owner, suffix.ofType("simple_identifier"), suffix.has("::") ? ANY_COUNT : want);
  }
  file.visit(suffix);
  if (suffix?.type !== "indexing_suffix") return UNKNOWN;
  callOperator(file, SUBSCRIPT, [owner], suffix);
  return file.add("index", owner);
}

const readChain: Handler = (file, { children: [first, ...suffixes] }, want) =>
  suffixes.reduce((owner, suffix) => readSuffix(file, owner, suffix, want), file.visit(first));

const comparison: Handler = (file, node) => {
  readOperation(file, node);
  return file.add("builtin", "boolean", []);
};

export const EXPRESSIONS: Record<string, Handler> = {
  "simple_identifier interpolated_identifier"(file, node, want) {
    const value = file.name(node, want);
    return want === "type" ? file.instance(value) : value;
  },
  this_expression: readThis,
  super_expression: (file, node) =>
    typeIn(node) ? file.visit(typeIn(node), "type") : file.add("super", readThis(file, node, "value")),
  "navigation_expression indexing_expression directly_assignable_expression": readChain,
  elvis_expression: (file, node) => file.either(file.visitAll(node.children)),
  comparison_expression: (file, node, want) => misreadCall(file, node) ?? comparison(file, node, want),
  equality_expression: comparison,
  "additive_expression multiplicative_expression range_expression": operation,
  assignment(file, node) {
    const [place = UNKNOWN, value = UNKNOWN] = node.has("=") ? file.visitAll(node.children) : readOperation(file, node);
    store(file, place, value);
    return UNKNOWN;
  },
  "conjunction_expression disjunction_expression check_expression boolean_literal": typeNamed("boolean"),
  prefix_expression: (file, node, want) => (node.has("!") ? typeNamed("boolean") : lastChild)(file, node, want),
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
      return file.visit(node.ofType("statements"));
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
    return anonymousType(file, bases, withAccessors(node.ofType("class_body")));
  },
  anonymous_function: (file, node) =>
    lambda(file, () => {
      bindParameters(file, parametersOf(file, node));
      return readBody(file, node);
    }),
  jump_expression(file, node) {
    file.visitAll(node.children);
    return NOTHING;
  },
  statements: scoped,
  "parenthesized_expression postfix_expression control_structure_body": lastChild,
  string_literal: typeNamed("String"),
  character_literal: typeNamed("char"),
  "integer_literal hex_literal bin_literal": typeNamed("int"),
  long_literal: typeNamed("long"),
  "real_literal unsigned_literal": foreign,
  range_expression: foreignAround,
  null_literal: nothing,
  "label file_annotation": unknown,

  type_identifier: typeName,
  user_type: readUserType,
  function_type: readFunctionType,
  "nullable_type parenthesized_type type_projection": (file, node) => file.visit(node.last, "type"),
};
