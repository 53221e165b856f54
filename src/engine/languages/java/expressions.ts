import { impliedParameter } from "../../resolve/extract/calls.ts";
import type { Handler } from "../../resolve/extract/collector.ts";
import {
  anonymousType,
  bindParameters,
  eitherOf,
  lambda,
  lastChild,
  nothing,
  onlyField,
  plainName,
  scoped,
  typeName,
  unknown,
} from "../../resolve/extract/declarations.ts";
import { callOverloaded, constructOverloaded } from "../../resolve/extract/overloads.ts";
import { ANY_COUNT, CONSTRUCTOR, NEW, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { ARITHMETIC, typeNamed } from "../jvm/types.ts";
import { parameterOf } from "./declarations.ts";

const TESTS = new Set(["!", "==", "!=", "<", ">", "<=", ">=", "&&", "||"]);

/** `Entry` in `Map.Entry<K, V>`. */
const lastNameIn = (type: Syntax): Syntax =>
  type.first && type.last ? lastNameIn(type.type === "generic_type" ? type.first : type.last) : type;

const invocation: Handler = (file, node) => {
  const [object, name, given] = [node.get("object"), node.get("name"), node.inside("arguments")];
  const callee = object ? file.member(file.visit(object), name, given.length) : file.name(name, given.length);
  return callOverloaded(file, callee, { given, typeArguments: node.inside("type_arguments") });
};

const readLambda: Handler = (file, node) =>
  lambda(file, () => {
    const list = node.get("parameters");
    const parameters = (list?.type === "identifier" ? [list] : (list?.children ?? [])).map((one, index) =>
      one.type === "identifier" ? { name: one, type: impliedParameter(file, node, index) } : parameterOf(file, one),
    );
    bindParameters(file, parameters);
    return file.visit(node.get("body"));
  });

const listOf =
  (field: string): Handler =>
  (file, node) => {
    file.visitAll(node.children.filter((child) => child.field !== field));
    return file.add("builtin", "array", [file.visit(node.get(field), "type")]);
  };

export const EXPRESSIONS: Record<string, Handler> = {
  identifier: plainName,
  this: (file, node) => file.lookUp("this", "value", node),
  super: (file, node) => file.add("super", file.lookUp("this", "value", node)),
  method_invocation: invocation,
  field_access(file, node) {
    const [owner, field] = [file.visit(node.get("object")), node.get("field")];
    return field?.type === "this" ? file.instance(owner) : file.member(owner, field, "value");
  },
  object_creation_expression(file, node) {
    const [written, given] = [node.get("type"), node.inside("arguments")];
    if (node.first !== written) file.visit(node.first);
    const type = constructOverloaded(file, file.visit(written, "type"), { given }, lastNameIn(written ?? node));
    const body = node.ofType("class_body");
    return body ? anonymousType(file, [type], body) : type;
  },
  explicit_constructor_invocation(file, node) {
    const given = node.inside("arguments");
    const callee = file.select(file.visit(node.get("constructor")), CONSTRUCTOR, given.length);
    return callOverloaded(file, file.use(callee, node), { given });
  },
  method_reference(file, node) {
    const owner = file.visit(node.first);
    return node.has("new")
      ? file.use(file.select(owner, NEW, ANY_COUNT), lastNameIn(node.first ?? node))
      : file.member(owner, node.last, ANY_COUNT);
  },
  lambda_expression: readLambda,
  cast_expression(file, node) {
    file.visit(node.get("value"));
    return file.visit(node.get("type"), "type");
  },
  instanceof_expression(file, node) {
    file.visitAll([node.get("left") ?? [], node.get("pattern") ?? []].flat());
    file.local(node.get("name"), file.visit(node.get("right"), "type"), node.start);
    return file.add("builtin", "boolean", []);
  },
  enhanced_for_statement: (file, node) =>
    file.block(() => {
      const [declared, iterated] = [file.visit(node.get("type"), "type"), file.visit(node.get("value"))];
      const body = node.get("body");
      file.local(node.get("name"), declared === UNKNOWN ? file.add("element", iterated) : declared, body?.start);
      return file.visit(body);
    }),
  array_access(file, node) {
    file.visit(node.get("index"));
    return file.add("index", file.visit(node.get("array")));
  },
  "annotation marker_annotation"(file, node) {
    file.visit(node.get("arguments"));
    return node.get("name")?.type === "identifier" ? file.name(node.get("name"), "type") : UNKNOWN;
  },
  element_value_pair: onlyField("value"),
  class_literal: (file, node) => file.add("builtin", "Class", [file.visit(node.first, "type")]),
  ternary_expression: eitherOf("consequence", "alternative"),
  "parenthesized_expression assignment_expression update_expression annotated_type": lastChild,
  labeled_statement: (file, node) => file.visit(node.last),
  "block constructor_body for_statement catch_clause try_with_resources_statement switch_rule": scoped,
  "binary_expression unary_expression"(file, node) {
    const operands = file.visitAll(node.children);
    return node.tokens.some((token) => TESTS.has(token))
      ? file.add("builtin", "boolean", [])
      : file.derive(ARITHMETIC, operands);
  },
  string_literal: typeNamed("String"),
  character_literal: typeNamed("char"),
  "true false": typeNamed("boolean"),
  "decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal": (file, { text }) =>
    file.add("builtin", /l$/i.test(text) ? "long" : "int", []),
  "decimal_floating_point_literal hex_floating_point_literal": (file, { text }) =>
    file.add("builtin", /f$/i.test(text) ? "float" : "double", []),
  "integral_type floating_point_type boolean_type void_type": (file, { text }) => file.add("builtin", text, []),
  null_literal: nothing,
  "break_statement continue_statement module_declaration": unknown,

  type_identifier: (file, node, want) => (node.text === "var" ? UNKNOWN : typeName(file, node, want)),
  scoped_type_identifier: (file, node) => file.instance(file.member(file.visit(node.first, "type"), node.last, "type")),
  generic_type: (file, node) =>
    file.instance(file.visit(node.first, "type"), file.visitAll(node.ofType("type_arguments")?.children, "type")),
  wildcard: (file, node) => file.visit(node.last, "type"),
  array_type: listOf("element"),
  array_creation_expression: listOf("type"),
};
