/**
 *     message CallLift { int32 floor = 1; }
 *     service Lifts { rpc Call(CallLift) returns (Ack); }
 */
import type { SymbolKind } from "../../model/graph.ts";
import type { Extract } from "../api/language.ts";
import { Nesting } from "./nesting.ts";

const KINDS: Record<string, SymbolKind> = { message: "type", enum: "enum", service: "interface", rpc: "method" };
const PROSE = /(\/\/.*|\/\*[\s\S]*?(?:\*\/|$))|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;
const FIELD = /\b((?:(?:optional|required|repeated)\s+)?(?:map\s*<[^>;]*>\s*|(?!option\b)[\w.]+\s+))(\w+)\s*=\s*\d+/;
/** Comments and strings are matched so that they are passed over. */
const TOKEN = new RegExp(
  String.raw`${PROSE.source}|[{};]|\b((message|enum|service|rpc)\s+)(\w+)(?:\s*\([^{};]*)?|${FIELD.source}`,
  "g",
);

export const extract: Extract = (path, text) => {
  const declarations = new Nesting(path, text);
  let level = 0;
  for (const found of text.matchAll(TOKEN)) {
    const { 0: token, 3: keyword = "", index: start } = found;
    const lead = found[2] ?? found[5] ?? "";
    const name = found[4] ?? found[6];
    const end = start + token.length;
    if (name) {
      declarations.open({
        name,
        kind: KINDS[keyword] ?? "field",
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
