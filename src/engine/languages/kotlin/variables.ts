import type { Collector } from "../../resolve/extract/collector.ts";
import type { Parameter } from "../../resolve/extract/declarations.ts";
import { type Ref, type Role, UNKNOWN } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";

export const isType = ({ type }: Syntax): boolean => type.endsWith("_type") && !type.startsWith("parameter");
export const typeIn = (node: Syntax | undefined): Syntax | undefined => node?.children.find(isType);

const FUNCTIONS = ["function_type", "lambda_literal", "anonymous_function", "callable_reference"];

/** A variable hides a function of its name only if it can be called, which its type or its initialiser shows. */
export function roleOf(shape: Syntax | undefined): Role {
  if (shape?.type === "nullable_type" || shape?.type === "parenthesized_type") return roleOf(shape.last);
  return shape && FUNCTIONS.includes(shape.type) ? "value" : "data";
}

/** Binds `name`, `name: Type` or `(a, b)` to `value`. */
export function bindVariable(file: Collector, node: Syntax, value: Ref, from?: number, initialiser?: Syntax): void {
  if (node.type === "multi_variable_declaration") {
    for (const [index, part] of node.children.entries()) bindVariable(file, part, file.add("part", value, index), from);
    return;
  }
  const type = typeIn(node);
  file.local(
    node.ofType("simple_identifier"),
    type ? file.visit(type, "type") : value,
    from,
    roleOf(type ?? initialiser),
  );
}

export const variableIn = (node: Syntax): Syntax | undefined =>
  node.ofType("variable_declaration", "multi_variable_declaration");

export function parameterOf(file: Collector, node: Syntax): Parameter {
  const type = typeIn(node);
  return {
    name: node.ofType("simple_identifier"),
    type: type ? file.visit(type, "type") : UNKNOWN,
    role: roleOf(type),
  };
}

/** The grammar puts a parameter's modifiers before it and its default after it, as siblings. */
export function parametersOf(file: Collector, owner: Syntax): Parameter[] {
  const nodes = owner.ofType("function_value_parameters")?.children ?? [];
  const isDefault = (node: Syntax | undefined) => node !== undefined && !node.type.startsWith("parameter");
  file.visitAll(nodes.filter(isDefault));
  return nodes.flatMap((node, index) => {
    if (node.type !== "parameter") return [];
    const before = nodes[index - 1];
    const variadic = before?.type === "parameter_modifiers" && before.text.includes("vararg");
    return { ...parameterOf(file, node), variadic, optional: isDefault(nodes[index + 1]) };
  });
}
