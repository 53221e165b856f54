/** `mux.HandleFunc("GET /seats", func(…) { … })`: makes a symbol of the function, which the code around it refers to. */
import { inlineHandlerName, mayDeclareRoute } from "../../languages/api/routing/inline-handlers.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import type { Ref } from "../facts.ts";
import type { Collector } from "./collector.ts";
import { define, lambda } from "./declarations.ts";

/** As deep as the last argument of a wrapper lies. */
const MAX_DEPTH = 4;

const names = new WeakMap<Syntax, string>();

/** Call it before the arguments are visited. `functions` matches the language's node types for a function without a name. */
export function noteInlineHandler(
  file: Collector,
  call: { receiver: Syntax | undefined; method: Syntax | undefined; given: Syntax[] },
  functions: RegExp,
): void {
  const method = call.method?.text ?? "";
  if (call.given.length < 2 || !mayDeclareRoute(method)) return;
  const path = /^(["'`])([^"'`]*)\1$/.exec(call.given[0]?.text ?? "")?.[2];
  const functionIn = (node: Syntax | undefined, depth: number): Syntax | undefined =>
    !node || functions.test(node.type) ? node : depth < MAX_DEPTH ? functionIn(node.last, depth + 1) : undefined;
  const handler = call.given.map((node) => functionIn(node, 0)).findLast(Boolean);
  if (!handler || path === undefined) return;
  const name = inlineHandlerName({ file: file.path, receiver: call.receiver?.text ?? "", method, path });
  if (name) names.set(handler, name);
}

/** A `lambda`, with a symbol if it was noted as a handler. */
export function lambdaOrHandler(file: Collector, node: Syntax, read: () => Ref): Ref {
  const label = names.get(node);
  if (!label) return lambda(file, read);
  const name = node.spanning(node.start, node.start);
  return file.block(() => {
    const { value } = define(
      file,
      { node, name, label, kind: "function", body: node.get("body"), exported: false },
      () => {
        const { scope } = file;
        scope.returns = read();
      },
    );
    file.use(file.lookUp(label, "any", name), name);
    return value;
  });
}
