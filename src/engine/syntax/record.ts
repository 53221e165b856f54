/** Makes the syntax record of what a parser found. Whatever is the same for all parsers is worked out here. */
import { firstEndingAfter, forEachStretch, type Span } from "../base/spans.ts";
import { type CodeSymbol, isCallable } from "../model/graph.ts";
import type {
  CallSyntax,
  Decorator,
  FileSyntax,
  Header,
  Parameter,
  SymbolSyntax,
  SyntaxDetail,
} from "../model/syntax.ts";
import { Lexed, type Prose } from "./prose.ts";
import { type Layout, tokensOf } from "./tokens.ts";

/** An extractor's part of the record. The functions read the tree that was already parsed. */
export interface SyntaxRecord {
  syntax: FileSyntax;
  /** Costs one more walk of the tree, the first time. */
  calls(): CallSyntax[];
  detail(): SyntaxDetail;
}

/** What is written around a symbol's name. */
export interface Head {
  /** Where the statement that declares it starts, which may be before the symbol. */
  start: number;
  modifiers: string[];
  decorators: Span[];
  bases: Span[];
}

export interface WrittenParameter {
  node: Span;
  name?: string;
  type?: Span;
  /** Where the name stands, if the type is written around it. */
  nameInType?: Span;
  default?: Span;
  isOptional?: boolean;
  passed: Parameter["passed"];
}

export interface Findings extends Partial<Pick<FileSyntax, "directives" | "imports" | "testBlocks" | "statements">> {
  /** Where each further path through the code begins, in any order. */
  branches?: number[];
  /** One for each symbol. */
  heads?: Head[];
  calls?(): CallSyntax[];
  headers?(): Header[][];
  layout?(): Layout;
}

const SHEBANG = /^#!(?!\[).*/;
/** After its sign, and after a target such as the `get:` of `@get:Rule`. */
const DECORATOR_NAME = /^[@#![\s]*(?:\w+:(?!:))?(\\?[\p{ID_Continue}$]+(?:(?:\.|::|\\)[\p{ID_Continue}$]+)*)/u;

export function recordOf(lexed: Lexed, symbols: readonly CodeSymbol[], found: Findings): SyntaxRecord {
  const { directives = [], imports = [], testBlocks = [], statements = [] } = found;
  const branches = branchesOf(symbols, found.branches ?? [], lexed.text.length);
  const syntax: FileSyntax = {
    comments: lexed.comments,
    strings: lexed.strings,
    directives: [...(SHEBANG.exec(lexed.text) ?? []), ...directives],
    symbols: symbols.map((symbol, at) => symbolSyntax(lexed, symbol, found.heads?.[at], branches[at] as number)),
    imports,
    testBlocks: testBlocks.sort((a, b) => a.start - b.start),
    statements,
  };
  let known: CallSyntax[] | undefined;
  const calls = () => {
    known ??= (found.calls?.() ?? []).sort((a, b) => a.at - b.at);
    return known;
  };
  const detail = () => ({
    ...syntax,
    tokens: tokensOf(lexed, found.layout?.() ?? {}),
    headers: found.headers?.() ?? symbols.map(() => []),
    calls: calls(),
  });
  return { syntax, calls, detail };
}

/** For a language of which only the comments and strings are known. */
export const recordOfProse = (text: string, symbols: readonly CodeSymbol[], prose: Prose, layout: Layout = {}) =>
  recordOf(new Lexed(text, prose), symbols, { layout: () => layout });

export function parameterOf(written: WrittenParameter, lexed: Lexed): Parameter {
  const { node, name, type, isOptional, passed } = written;
  return {
    start: node.start,
    end: node.end,
    name,
    type: type && lexed.spaced(type, written.nameInType),
    default: written.default && lexed.spaced(written.default),
    isOptional: isOptional === true || written.default !== undefined || passed === "rest" || passed === "named_rest",
    passed,
  };
}

function symbolSyntax(lexed: Lexed, symbol: Span, head: Head | undefined, branches: number): SymbolSyntax {
  const decorators = (head?.decorators ?? []).map((span) => decoratorAt(lexed, span)).sort((a, b) => a.start - b.start);
  const attributesStart = decorators[0]?.start;
  const start = Math.min(symbol.start, head?.start ?? symbol.start, attributesStart ?? symbol.start);
  return {
    commentStart: commentAbove(lexed, start),
    attributesStart,
    modifiers: head?.modifiers ?? [],
    decorators,
    bases: head?.bases.map((base) => lexed.nameIn(base)) ?? [],
    branches,
  };
}

/** `@route("/", strict)`, `#[path = "x"]` and `@impl true` all have a name and arguments. */
function decoratorAt(lexed: Lexed, { start, end }: Span): Decorator {
  const [head = "", name = ""] = DECORATOR_NAME.exec(lexed.textOf({ start, end })) ?? [];
  const tokens = lexed.tokensIn({ start: start + head.length, end });
  const sign = tokens[0] && lexed.textOf(tokens[0]);
  const open = sign === "<" || sign === "(" ? tokens.findIndex((token) => lexed.textOf(token) === "(") : -1;
  const rest = tokens.slice(sign === "=" ? 1 : 0, tokens.length - (head.split("[").length - 1));
  const whole = rest[0] && sign !== "<" ? [{ start: rest[0].start, end: (rest.at(-1) as Span).end }] : [];
  const given = open < 0 ? whole : lexed.itemsAt(tokens, open);
  return { start, end, name, arguments: given.map((span) => lexed.textOf(span)) };
}

/** Comments count from the last blank line on, and not those that follow code on their line. */
export function commentAbove(
  { text, comments }: { text: string; comments: Span[] },
  start: number,
): number | undefined {
  let found: number | undefined;
  let below = start;
  for (let at = firstEndingAfter(comments, start) - 1; at >= 0; at--) {
    const comment = comments[at] as Span;
    if (!/^[ \t]*(\r?\n)?[ \t]*$/.test(text.slice(comment.end, below))) break;
    let lineStart = comment.start;
    while (text[lineStart - 1] === " " || text[lineStart - 1] === "\t") lineStart--;
    if (lineStart === 0 ? SHEBANG.test(text) : text[lineStart - 1] !== "\n") break;
    found = comment.start;
    below = comment.start;
  }
  return found;
}

/** A branch belongs to the innermost function around it, or else to the outermost symbol. */
function branchesOf(symbols: readonly CodeSymbol[], offsets: number[], length: number): Uint32Array {
  const counts = new Uint32Array(symbols.length);
  if (offsets.length === 0) return counts;
  const sorted = Int32Array.from(offsets).sort();
  const positions = new Map<string | undefined, number>(symbols.map(({ id }, position) => [id, position]));
  let next = 0;
  forEachStretch(symbols, length, (innermost, _, end) => {
    const first = next;
    while ((sorted[next] ?? end) < end) next++;
    if (innermost < 0 || next === first) return;
    let owner = innermost;
    while (!isCallable(symbols[owner]) && positions.has(symbols[owner]?.parent)) {
      owner = positions.get(symbols[owner]?.parent) as number;
    }
    counts[owner] = (counts[owner] as number) + next - first;
  });
  return counts;
}
