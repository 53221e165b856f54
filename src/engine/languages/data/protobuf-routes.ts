/** Reduces a proto file to one class, whose methods are its rpcs. Each HTTP binding is a decorator: `get("/v1/memos")`. */
import { at, type Code, type CodeOf, literal, named } from "../api/routing/code.ts";
import type { ReadCode, Routing } from "../api/routing/routing.ts";

const TOKEN = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\w+(?:\.\w+)*/g;
const VERB = /^(get|put|post|delete|patch)$/;

const readCode: ReadCode = (_path, text) => {
  const rpcs: (CodeOf<"function"> & { decorators: Code[] })[] = [];
  let previous = "";
  let isInOption = false;
  let customMethod = "";
  for (const { 0: token, index: start } of text.matchAll(TOKEN)) {
    if (token.startsWith("/")) continue;
    const span = { start, end: start + token.length };
    const rpc = rpcs.at(-1);
    const value = /^["']/.test(token) ? token.slice(1, -1) : undefined;
    if (previous === "rpc")
      rpcs.push({ ...span, kind: "function", name: token, parameters: [], body: [], decorators: [] });
    if (previous === "option" || previous === "rpc") isInOption = token === "google.api.http";
    else if (rpc && isInOption && value !== undefined) {
      if (previous === "kind") customMethod = value;
      const method = previous === "path" ? customMethod : VERB.exec(previous)?.[0];
      if (method)
        rpc.decorators.push(at(span, { kind: "call", callee: named(span, method), args: [literal(span, value)] }));
    }
    previous = token;
  }
  return [{ kind: "class", name: "", body: rpcs, start: 0, end: text.length }];
};

export const routing: Routing = { loadReader: async () => readCode };
