/**
 *     message CallLift { int32 floor = 1; }
 *     service Lifts { rpc Call(CallLift) returns (Ack); }
 */
import type { SymbolKind } from "../../model/graph.ts";
import type { Extract } from "../api/language.ts";
import { Nesting } from "./nesting.ts";

const KINDS: Record<string, SymbolKind> = { message: "type", enum: "enum", service: "interface", rpc: "method" };
const PROSE = /(\/\/.*|\/\*[\s\S]*?(?:\*\/|$))|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
/** Comments and strings are matched so that they are passed over. */
const TOKEN = new RegExp(
  String.raw`${PROSE.source}|[{};]|\b((message|enum|service|rpc)\s+)(\w+)(?:\s*\([^{};]*)?`,
  "g",
);

export const extract: Extract = (path, text) => {
  const declarations = new Nesting(path, text);
  let level = 0;
  for (const { 0: token, 2: lead = "", 3: keyword = "", 4: name, index: start } of text.matchAll(TOKEN)) {
    const end = start + token.length;
    if (name) {
      declarations.open({
        name,
        kind: KINDS[keyword],
        level,
        start,
        nameStart: start + lead.length,
        signatureEnd: end,
      });
    } else if (token === "{") level++;
    else if (token === "}" || token === ";") {
      if (token === "}") level--;
      declarations.reached = end;
      declarations.closeFrom(level);
    }
  }
  return declarations.finish(text, PROSE);
};
