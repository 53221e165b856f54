/**
 *     type Query { lift(id: ID!): Lift }
 *     query Nearest { lift(id: 1) { floor } }
 */
import type { SymbolKind } from "../../model/graph.ts";
import type { Extract } from "../api/language.ts";
import { Nesting } from "./nesting.ts";

const KINDS = new Map<string, SymbolKind>([
  ...["type", "input", "union", "scalar"].map((keyword) => [keyword, "type"] as const),
  ...["query", "mutation", "subscription", "fragment", "directive"].map((keyword) => [keyword, "function"] as const),
  ["interface", "interface"],
  ["enum", "enum"],
]);
const PROSE = /(#.*)|"""[\s\S]*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"/g;
const TOKEN = new RegExp(String.raw`${PROSE.source}|@?\w+|[^\s,]`, "g");
const FIELD_FOLLOWS = /\s*[(:]/y;
const REST_OF_HEAD = /[^{}#\r\n]{0,200}/y;

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

export const extract: Extract = (path, text) => {
  const declarations = new Nesting(path, text);
  let [braces, parentheses] = [0, 0];
  let keyword: { kind: SymbolKind; start: number } | undefined;
  for (const { 0: token, index: at } of text.matchAll(TOKEN)) {
    if (token.startsWith("#") || token.startsWith('"')) continue;
    const end = at + token.length;
    const open = (kind: SymbolKind, start: number) => {
      const signatureEnd = end + (matchAt(REST_OF_HEAD, text, end)?.length ?? 0);
      declarations.open({ name: token.replace("@", ""), kind, level: braces, start, nameStart: at, signatureEnd });
    };
    const isName = parentheses === 0 && /^@?\w/.test(token);
    const kind = isName && braces === 0 && !keyword && KINDS.get(token);
    if (kind) declarations.closeFrom(0);
    else if (isName && keyword) open(keyword.kind, keyword.start);
    else if (isName && braces === 1 && !token.startsWith("@") && matchAt(FIELD_FOLLOWS, text, end)) {
      // In an operation, it is a selection.
      if (declarations.innermost && declarations.innermost.kind !== "function") open("field", at);
    }
    keyword = kind ? { kind, start: at } : undefined;

    braces += Number(token === "{") - Number(token === "}");
    parentheses += Number(token === "(") - Number(token === ")");
    const endsBody = token === "}" && braces === 0 && parentheses === 0;
    if (endsBody) declarations.closeFrom(1);
    declarations.reached = end;
    if (endsBody) declarations.closeFrom(0);
  }
  return declarations.finish(text, PROSE);
};
