/** Splits a file's tokens among its symbols, so that each can be compared without its members, comments and layout. */
import { firstEndingAfter, forEachStretch, type Span } from "../../base/spans.ts";
import type { ReadSyntax } from "../../index/parse/parse-one.ts";
import { type CodeSymbol, isCallable } from "../../model/graph.ts";
import type { Header, SymbolSyntax, Token } from "../../model/syntax.ts";
import { lastName } from "./uses.ts";

/** What stands between two declarations, or before the first. */
const BOUNDARY = /^[;,{}(]$/;

/** A symbol in one version. */
export interface Declaration {
  symbol: CodeSymbol;
  /** Its own code, without its members'. */
  tokens: string[];
  /** A file has none. */
  syntax?: SymbolSyntax;
  headers: Header[];
  parent?: Declaration;
  memberNames: string[];
}

/** Its modifiers, and its decorators with their arguments. */
export const marksOf = ({ syntax }: Declaration): string[] => [
  ...(syntax?.modifiers ?? []),
  ...(syntax?.decorators ?? []).flatMap(({ name, arguments: given }) => [lastName(name), ...given]),
];

/** It says so, or stands in a block that implements a trait. */
export const isMarkedOverride = (each: Declaration): boolean =>
  each.symbol.variant !== undefined || marksOf(each).some((mark) => mark.toLowerCase() === "override");

/** A function in a variable with a type of its own, by which it is called: `const fee: Rate = () => 1`. */
export const hasDeclaredType = ({ symbol, headers, tokens, parent }: Declaration): boolean =>
  isCallable(symbol) &&
  headers[0]?.body !== undefined &&
  parent?.symbol.kind !== "variable" &&
  tokens[tokens.indexOf(symbol.name) + 1] === ":";

/** The file's own node comes first. */
export function declarationsIn(file: CodeSymbol, text: string, read: ReadSyntax): Declaration[] {
  const top: Declaration = { symbol: file, tokens: [], headers: [], memberNames: [] };
  const byId = new Map<string | undefined, Declaration>([[file.id, top]]);
  const all = read.declared.map((symbol, at) => {
    const parent = byId.get(symbol.parent);
    parent?.memberNames.push(symbol.name);
    const headers = read.headers[at] ?? [];
    const declaration: Declaration = { symbol, tokens: [], syntax: read.symbols[at], headers, parent, memberNames: [] };
    byId.set(symbol.id, declaration);
    return declaration;
  });

  const { tokens } = read;
  const ends = new Set(read.declared.map(({ end }) => end));
  const spans = all.map((declaration) => wholeSpan(declaration, text, tokens, ends));
  let next = 0;
  forEachStretch(spans, text.length + 1, (position, start, end) => {
    const owner = all[position] ?? top;
    // A member that comes or goes takes its comma or its end of line along, which is no change to what holds it.
    let followsMember = start > (spans[position]?.start ?? 0) && !isCallable(owner.symbol);
    for (let token = tokens[next]; token && token.start < end; token = tokens[++next]) {
      const word = token.canonical ?? text.slice(token.start, token.end);
      followsMember &&= token.kind === "layout" || word === "," || word === ";" || word === "";
      const isLeading = token.kind === "layout" && owner.tokens.length === 0;
      if (word !== "" && !followsMember && !isLeading) owner.tokens.push(word);
    }
  });
  for (const { tokens: own } of [top, ...all]) while (own.at(-1) === ";" || own.at(-1) === "<out>") own.pop();
  return [top, ...all];
}

/** With its attributes, and with the keywords and the type that stand before it on its line. */
function wholeSpan({ symbol, syntax, parent }: Declaration, text: string, tokens: Token[], ends: Set<number>): Span {
  let start = Math.min(symbol.start, syntax?.attributesStart ?? symbol.start);
  for (let at = firstEndingAfter(tokens, start) - 1; at >= 0; at--) {
    const token = tokens[at] as Token;
    const word = text.slice(token.start, token.end);
    const isOwn = token.kind === "name" || syntax?.modifiers.length;
    const isApart = text.slice(token.end, start).includes("\n") && !syntax?.modifiers.includes(word);
    const isOthers = ends.has(token.end) || (parent?.syntax && token.start <= parent.symbol.start);
    if (!isOwn || isApart || isOthers || token.kind === "layout" || BOUNDARY.test(word)) break;
    start = token.start;
  }
  return { start, end: symbol.end };
}
