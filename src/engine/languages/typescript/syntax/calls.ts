// oven.bake(tray, ...rest)     new Oven(220)     <Oven heat={220} />     sql`select 1`
import type { JSXElement, Node } from "oxc-parser";
import type { Argument, CallSyntax } from "../../../model/syntax.ts";
import { keyName, stringIn, unwrap } from "../extract/syntax.ts";
import { spanOf } from "./nodes.ts";

export function callsOf(nodes: readonly Node[]): CallSyntax[] {
  const calls: CallSyntax[] = [];
  function add(node: Node, callee: Node, form: CallSyntax["form"], given: Argument[]): void {
    const named = nameOf(unwrap(callee));
    if (!named) return;
    const { name, at, receiver } = named;
    calls.push({ start: node.start, end: node.end, name, at, receiver, form, arguments: given });
  }
  for (const node of nodes) {
    if (node.type === "CallExpression") add(node, node.callee, "call", node.arguments.map(argumentOf));
    else if (node.type === "NewExpression") add(node, node.callee, "construction", node.arguments.map(argumentOf));
    else if (node.type === "JSXElement") add(node, node.openingElement.name, "element", propsOf(node));
    else if (node.type === "TaggedTemplateExpression") {
      add(node, node.tag, "call", [argumentOf(node.quasi), ...node.quasi.expressions.map(argumentOf)]);
    }
  }
  return calls;
}

function nameOf(callee: Node): Pick<CallSyntax, "name" | "at" | "receiver"> | undefined {
  switch (callee.type) {
    case "Identifier":
    case "JSXIdentifier":
      return { name: callee.name, at: callee.start };
    case "Super":
      return { name: "super", at: callee.start };
    case "TSInstantiationExpression":
      return nameOf(callee.expression);
    case "JSXMemberExpression":
      return { name: callee.property.name, at: callee.property.start, receiver: spanOf(callee.object) };
    case "MemberExpression": {
      const name = keyName(callee.property, callee.computed);
      return name === undefined ? undefined : { name, at: callee.property.start, receiver: spanOf(callee.object) };
    }
    default:
      return undefined;
  }
}

const argumentOf = (node: Node): Argument =>
  node.type === "SpreadElement"
    ? { ...spanOf(node), value: spanOf(node.argument), spread: "positions" }
    : { start: node.start, end: node.end, value: spanOf(node), literal: stringIn(unwrap(node)) };

function propsOf({ openingElement, children, closingElement }: JSXElement): Argument[] {
  const props = openingElement.attributes.map((attribute): Argument => {
    if (attribute.type === "JSXSpreadAttribute")
      return { ...spanOf(attribute), value: spanOf(attribute.argument), spread: "names" };
    const { name, value } = attribute;
    const written = name.type === "JSXIdentifier" ? name.name : `${name.namespace.name}:${name.name.name}`;
    const given = value?.type === "JSXExpressionContainer" ? value.expression : (value ?? name);
    const { value: span, literal } = argumentOf(given);
    return { start: attribute.start, end: attribute.end, value: span, literal, name: written };
  });
  if (!closingElement || children.every((child) => child.type === "JSXText" && !child.value.trim())) return props;
  const value = { start: openingElement.end, end: closingElement.start };
  return [...props, { ...value, value, name: "children", isTrailing: true }];
}
