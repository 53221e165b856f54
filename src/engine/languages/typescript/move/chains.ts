/** `cart.total` takes `total` from a module that is imported whole, as a value, a type or an element. */
import type { Node } from "oxc-parser";
import type { Chain } from "../../api/module-syntax.ts";
import { addChildren } from "../syntax/nodes.ts";
import { isLabel } from "./free-names.ts";

function partsOf(node: Node): Chain["parts"] | undefined {
  if (node.type === "Identifier" || node.type === "JSXIdentifier")
    return [{ name: node.name, start: node.start, end: node.start + node.name.length }];
  const isMember = (node.type === "MemberExpression" && !node.computed) || node.type === "JSXMemberExpression";
  const sides = isMember
    ? [node.object, node.property]
    : node.type === "TSQualifiedName"
      ? [node.left, node.right]
      : [];
  const [left, right] = sides.map(partsOf);
  return left && right && [...left, ...right];
}

export function chainsIn(statements: Node[], roots: ReadonlySet<string>): Chain[] {
  const chains: Chain[] = [];
  const pending = roots.size > 0 ? [...statements] : [];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === "JSXClosingElement") continue;
    const parts = partsOf(node);
    if (parts && roots.has(parts[0]?.name ?? "")) chains.push({ parts });
    if (parts && parts.length > 1) continue;
    const children: Node[] = [];
    addChildren(node, children);
    if (node.type === "JSXElement" && node.closingElement) {
      const closing = partsOf(node.closingElement.name);
      if (closing && roots.has(closing[0]?.name ?? ""))
        chains.push({ parts: closing, opening: partsOf(node.openingElement.name) });
    }
    const labels = Object.entries(node).flatMap(([field, value]) => (isLabel(node, field) ? [value] : []));
    const isShorthand = node.type === "Property" && node.shorthand;
    for (const child of children) if (isShorthand || !labels.includes(child)) pending.push(child);
  }
  return chains;
}
