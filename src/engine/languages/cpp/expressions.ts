import { construct } from "../../resolve/extract/calls.ts";
import type { Collector, Handler } from "../../resolve/extract/collector.ts";
import {
  eitherOf,
  lambda,
  lastChild,
  nothing,
  plainName,
  scoped,
  typeName,
  unknown,
} from "../../resolve/extract/declarations.ts";
import { FOREIGN, NEW, type Ref, UNKNOWN, type Want } from "../../resolve/facts.ts";
import { callOperator, operation, SUBSCRIPT } from "../../resolve/operators.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { bindLocal } from "./declarations.ts";
import { readParameters, typeOf, unwrap } from "./declarators.ts";
import { assignment, readInitialiser } from "./pointers.ts";
import { constIn, POINTEE, qualify } from "./qualifiers.ts";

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

/** `(*hook)(x)` and `(name)(x)` call what `hook(x)` and `name(x)` do. */
const peeled = (node: Syntax | undefined): Syntax | undefined =>
  node?.type === "parenthesized_expression" || node?.type === "pointer_expression" ? peeled(node.last) : node;

/** Which function a name means is settled once the arguments are known. */
function plainCall(file: Collector, callee: Syntax | undefined, given: Syntax[], typeArguments: Syntax[]): Ref {
  const table = callee?.type === "subscript_expression" ? callee.first : undefined;
  const written = table ? file.visit(table) : file.visit(callee, given.length);
  const [use, mention] = [file.facts.uses.at(-1), file.expression(written)];
  const args = file.visitAll(given);
  if (table) {
    file.visitAll(callee?.children.slice(1));
    file.use(file.derive("stored in", [written], "", given.length), table);
    return UNKNOWN;
  }
  const isNamed = use?.value === written && (mention?.kind === "name" || mention?.kind === "member");
  if (isNamed) use.value = file.derive("callee", [written, ...args], mention.name, given.length);
  return file.add("call", isNamed ? use.value : written, args, file.visitAll(typeArguments, "type"));
}

const builtIn = (file: Collector, name: string) => file.add("builtin", name, []);

const call: Handler = (file, node) => {
  const [callee, given] = [peeled(node.get("function")), node.inside("arguments")];
  const typeArguments = typeArgumentsOf(callee?.get("field") ?? callee);
  const name = unwrap(callee).name?.text ?? "";
  if (/^(move|forward)$/.test(name) && given.length === 1 && callee?.text.startsWith("std::"))
    return file.visit(given[0]);
  if (!/^(make_(unique|shared)|(static|dynamic|reinterpret|const)_cast)$/.test(name)) {
    return plainCall(file, callee, given, typeArguments);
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
  this: (file, node) => qualify(file, file.lookUp("this", "value", node), "*"),
  assignment_expression: assignment,
  call_expression: call,
  field_expression(file, node, want) {
    const owner = file.visit(node.get("argument"));
    return named(file, node.get("field"), want, node.has("->") ? file.select(owner, POINTEE, "value") : owner);
  },
  pointer_expression(file, node) {
    const operand = file.visit(node.get("argument"));
    return node.has("*") ? file.select(operand, POINTEE, "value") : qualify(file, operand, "*");
  },
  new_expression(file, node) {
    file.visitAll([...node.getAll("placement"), ...node.getAll("declarator")]);
    const type = node.get("type");
    return qualify(file, construct(file, file.visit(type, "type"), node.inside("arguments"), type ?? node), "*");
  },
  compound_literal_expression(file, node) {
    const [type, list] = [file.visit(node.get("type"), "type"), node.get("value") ?? node];
    file.use(file.select(type, NEW, list.children.length), node);
    readInitialiser(file, list, type);
    return type;
  },
  initializer_list(file, node) {
    readInitialiser(file, node, UNKNOWN);
    return UNKNOWN;
  },
  cast_expression(file, node) {
    file.visit(node.get("value"));
    return file.visit(node.get("type"), "type");
  },
  subscript_expression(file, node) {
    const subject = file.visitAll(node.children).slice(0, 1);
    if (!file.path.endsWith(".c")) callOperator(file, SUBSCRIPT, subject, node.first);
    return file.derive("subscript", subject);
  },
  binary_expression(file, node, want) {
    if (!file.path.endsWith(".c")) return operation(file, node, want);
    file.visitAll(node.children);
    return UNKNOWN;
  },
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
      const declarator = unwrap(node.get("declarator"));
      const item = type === UNKNOWN ? file.add("element", iterated) : typeOf(file, type, node, declarator);
      bindLocal(file, declarator.name, item, body?.start ?? node.end);
      return file.visit(body);
    }),
  catch_clause: (file, node) =>
    file.block(() => {
      readParameters(file, node);
      return file.visit(node.get("body"));
    }),
  conditional_expression: eitherOf("consequence", "alternative"),
  type_descriptor(file, node) {
    const [type, qualifier] = [
      file.visit(node.get("type"), "type"),
      constIn(node) + unwrap(node.get("declarator")).marks,
    ];
    return qualifier ? qualify(file, type, qualifier) : type;
  },
  "parenthesized_expression trailing_return_type dependent_type": lastChild,
  "compound_statement if_statement for_statement while_statement switch_statement": scoped,
  "primitive_type sized_type_specifier": (file, node) => builtIn(file, node.text),
  "string_literal raw_string_literal concatenated_string": (file) => qualify(file, builtIn(file, "char"), "const*"),
  number_literal: (file, node) =>
    /^-?\d{1,9}$/.test(node.text)
      ? builtIn(file, "int")
      : /^-?\d+\.\d+$/.test(node.text)
        ? builtIn(file, "double")
        : FOREIGN,
  char_literal: (file) => builtIn(file, "char"),
  "true false": (file) => builtIn(file, "bool"),
  null: nothing,
  "placeholder_type_specifier preproc_call attribute_declaration attribute_specifier": unknown,
};
