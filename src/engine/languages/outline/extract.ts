import type { Node, Query, QueryMatch } from "web-tree-sitter";
import type { CodeSymbol, SymbolKind } from "../../model/graph.ts";
import type { Prose } from "../../syntax/prose.ts";
import { recordOfProse } from "../../syntax/record.ts";
import type { Layout } from "../../syntax/tokens.ts";
import type { Extraction } from "../api/language.ts";
import { SymbolList } from "../api/symbol-list.ts";

/** The calls of a file. `source` is a symbol's position, or -1 for the file. */
export type OutlineFacts = { source: number; name: string; offsets: number[] }[];

/** A declaration, or without a `kind` a call. */
interface Found {
  kind?: SymbolKind;
  name: string;
  nameStart: number;
  start: number;
  end: number;
  pattern: number;
}

const MAX_NAME = 200;
/** What these grammars call their comments and strings. A string's interpolations count as part of it. */
const COMMENT = /comments?$|^(haddock|pod(_statement)?)$/;
const STRING =
  /^(\w+_)?string(_(literal|value|lit|expression|constant_expr|\w+_quoted))?$|^(str_lit|char|char_lit|character|char_constant_expr|heredoc_template|heredoc_body_statement)$/;

export function extractOutline(
  path: string,
  text: string,
  root: Node,
  query: Query,
  layout: Layout,
): Extraction<OutlineFacts> {
  const found = query.matches(root).flatMap((match) => readMatch(match, text) ?? []);
  found.sort((a, b) => a.start - b.start || b.end - a.end || a.pattern - b.pattern);

  const list = new SymbolList(path, text);
  const { symbols } = list;
  const calls = new Map<string, OutlineFacts[number]>();
  const declaredNames = new Set<number>();
  /** The positions of the symbols around the current place, outermost first. */
  const around: number[] = [];
  let previousStart = -1;
  for (const { kind, name, nameStart, start, end } of found) {
    while (around.length > 0 && (symbols[around.at(-1) as number] as CodeSymbol).end <= start) around.pop();
    const source = around.at(-1) ?? -1;
    const parent = symbols[source];
    if (!kind) {
      if (declaredNames.has(start)) continue;
      const call = calls.get(`${source} ${name}`) ?? { source, name, offsets: [] };
      if (call.offsets.at(-1) !== start) call.offsets.push(start);
      calls.set(`${source} ${name}`, call);
      continue;
    }
    declaredNames.add(nameStart);
    const isLocal = kind === "variable" && (parent?.kind === "function" || parent?.kind === "method");
    if (start === previousStart || isLocal) continue;
    previousStart = start;

    const last = symbols.at(-1);
    // A type signature and the equations after it are one function.
    if (last?.name === name && last.kind === kind && last.parent === (parent?.id ?? path)) list.extend(last, end);
    else {
      const lineLength = text.slice(start, Math.min(end, start + MAX_NAME)).search(/\r?\n|$/);
      const own = kind === "function" && parent?.kind === "class" ? "method" : kind;
      list.add({ name, kind: own, parent, nameStart, start, end, bodyStart: start + lineLength, exported: true });
    }
    around.push(symbols.length - 1);
  }

  // These grammars misread some valid code, so what they cannot place is a gap and not a syntax error.
  const unread = root.hasError ? [root.descendantsOfType("ERROR")[0] ?? root] : [];
  const gaps = unread.map((node) => ({
    line: list.lines.lineAt(node.startIndex),
    message: "The grammar could not read this",
  }));
  const record = recordOfProse(text, symbols, proseIn(root), { ...layout, statementEnds: selectorEnds(root) });
  return { symbols, facts: [...calls.values()], ...record, syntaxErrors: [], gaps };
}

/** In a style sheet, the space in `nav .open` is an operator. */
const selectorEnds = (root: Node): number[] =>
  root.descendantsOfType("descendant_selector").flatMap(({ firstChild }) => firstChild?.endIndex ?? []);

function proseIn(root: Node): Prose {
  const types = root.tree.language.types.filter((type) => COMMENT.test(type) || STRING.test(type));
  const prose: Prose = { comments: [], strings: [] };
  let reached = 0;
  for (const { type, isNamed, startIndex: start, endIndex: end } of root.descendantsOfType(types)) {
    if (!isNamed || start < reached) continue;
    (COMMENT.test(type) ? prose.comments : prose.strings).push({ start, end });
    reached = end;
  }
  return prose;
}

function readMatch({ captures, patternIndex: pattern }: QueryMatch, text: string): Found | undefined {
  const names = captures.filter(({ name }) => name === "name" || name === "call").map(({ node }) => node);
  const whole = captures.find(({ name }) => name !== "name" && !name.startsWith("_"));
  const name = names.map((node) => text.slice(node.startIndex, node.endIndex).replace(/\s+/g, " ")).join(".");
  if (!whole || !names[0] || !name || name.length > MAX_NAME) return undefined;
  const kind = whole.name === "call" ? undefined : (whole.name as SymbolKind);
  return {
    kind,
    name,
    nameStart: names[0].startIndex,
    start: whole.node.startIndex,
    end: whole.node.endIndex,
    pattern,
  };
}
