/** `router({ gate: router({ open: procedure.mutation(() => {}) }) })`: tRPC's parts are calls, yet declare what clients name. */
import type { Node } from "oxc-parser";

const lastName = (callee: Node) =>
  callee.type === "MemberExpression" && callee.property.type === "Identifier"
    ? callee.property.name
    : callee.type === "Identifier"
      ? callee.name
      : "";

export function isProcedure(node: Node): boolean {
  if (node.type !== "CallExpression" || !/^(query|mutation|subscription)$/.test(lastName(node.callee))) return false;
  for (let link: Node = node.callee; ; ) {
    if (/procedure/i.test(lastName(link))) return true;
    if (link.type === "MemberExpression") link = link.object;
    else if (link.type === "CallExpression") link = link.callee;
    else return false;
  }
}

export const isRouter = (node: Node): boolean =>
  node.type === "CallExpression" &&
  /^(router|createTRPCRouter)$/.test(lastName(node.callee)) &&
  node.arguments[0]?.type === "ObjectExpression";
