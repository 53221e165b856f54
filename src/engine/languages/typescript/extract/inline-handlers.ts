/** `app.get("/seats", (request, response) => {})`: makes a symbol of the function, which the code around it refers to. */
import type { CallExpression, Node } from "oxc-parser";
import { inlineHandlerName, mayDeclareRoute } from "../../api/routing/inline-handlers.ts";
import type { Ref } from "../terms.ts";
import type { NodePlace } from "./place.ts";
import { type FunctionLiteral, isFunction } from "./syntax.ts";

const names = new WeakMap<Node, string>();

/** Also inside a wrapper, such as `guarded(async () => {})`. */
function functionIn(node: Node | undefined): Node | undefined {
  if (node?.type === "CallExpression") return node.arguments.findLast(isFunction);
  return node && isFunction(node) ? node : undefined;
}

/** Call it before the arguments are read. */
export function noteInlineHandler({ callee, arguments: given }: CallExpression, { file }: NodePlace): void {
  if (given.length < 2 || callee.type !== "MemberExpression" || callee.property.type !== "Identifier") return;
  const method = callee.property.name;
  const [first] = given;
  const handler = mayDeclareRoute(method) && functionIn(given.at(-1));
  if (!handler || first?.type !== "Literal" || typeof first.value !== "string") return;
  const receiver = callee.object.type === "CallExpression" ? callee.object.callee : callee.object;
  const last = receiver.type === "MemberExpression" ? receiver.property : receiver;
  const name = inlineHandlerName({
    file: file.path,
    receiver: last.type === "Identifier" ? last.name : "",
    method,
    path: first.value,
  });
  if (name) names.set(handler, name);
}

/** The place inside the function. */
export function enterInlineHandler(node: FunctionLiteral, value: Ref, at: NodePlace): NodePlace {
  const name = node.id ? undefined : names.get(node);
  if (!name) return at;
  const { file, owner: parent } = at;
  const { start, end, body } = node;
  const declaration = file.add({ kind: "value", name, type: value });
  file.use("references", declaration, parent, node);
  const symbol = { name, nameStart: start, start, end, bodyStart: body?.start, parent, exported: false };
  return { ...at, owner: file.symbol(declaration, { ...symbol, kind: "function" }) };
}
