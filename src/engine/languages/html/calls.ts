/**
 * The calls in a template's code. A template reads and calls alike, so each name that it does not bind is a call:
 *
 *     {% include "a.html" %}   the call `include`      tide.level|round   `tide`, `level` on `tide`, and `|round`
 *     ~{parts/head :: top}     `~{` of "parts/head"    #{title}  @{/quay}   `#{` of "title", `@{` of "/quay"
 */
import type { Span } from "../../base/spans.ts";
import type { Argument, CallSyntax, Token } from "../../model/syntax.ts";
import type { Lexed } from "../../syntax/prose.ts";
import type { Code } from "../../syntax/templates/html.ts";

const THYMELEAF = /^(th:|data-th-|layout:)/;
const TAKES_FRAGMENT = /[:-](replace|insert|include|decorate)$/;
/** What follows `~{`, `#{` or `@{`, up to its parameters. */
const NAMED = /^\s*([^\s($:']+?)\s*(?:::|\(|\}\s*$|$)/;
const BINDS_NEXT = /^(let|as)$/;

export function callsIn(lexed: Lexed, code: Code): CallSyntax[] {
  const tokens = lexed.tokensIn(code);
  const word = (at: number) => (tokens[at] && tokens[at].kind !== "string" ? lexed.textOf(tokens[at]) : "");
  const calls: CallSyntax[] = [];
  const add = ({ start, end }: Span, name: string, given: Argument[], receiver?: Span) =>
    calls.push({ start, end, name, at: start, receiver, form: "call", arguments: given });
  function addNamed(span: Span, name: string): void {
    const literal = NAMED.exec(lexed.textOf(span))?.[1];
    if (literal) add(span, name, [{ ...span, value: span, literal }]);
  }

  const isThymeleaf = THYMELEAF.test(code.attribute ?? "") || /^[$#*@]\{/.test(lexed.textOf(code));
  if (TAKES_FRAGMENT.test(code.attribute ?? "") && tokens[0]?.kind === "name") addNamed(code, "~{");
  const first = code.form === "statement" ? tokens.findIndex(({ kind }) => kind === "name") : -1;
  /** The signs of the braces that are open, as `$` for `${`. */
  const braces: string[] = [];
  for (const [at, token] of tokens.entries()) {
    if (word(at) === "}") braces.pop();
    if (word(at) === "{") braces.push(word(at - 1));
    if (isThymeleaf && word(at) === "{" && /^[~#@]$/.test(word(at - 1))) {
      const end = lexed.itemsAt(tokens, at)[0]?.end ?? token.end;
      addNamed({ start: token.end, end }, `${word(at - 1)}{`);
    }
    if (token.kind !== "name" || word(at) === "$" || (isThymeleaf && !/^[$*]$/.test(braces.at(-1) ?? ""))) continue;
    const isKey = word(at + 1) === ":" && /^[{,]$/.test(word(at - 1));
    const isBound = BINDS_NEXT.test(word(at - 1)) || word(at + 1) === "of";
    const given = word(at + 1) === "(" ? lexed.itemsAt(tokens, at + 1) : [];
    const argumentsOf = (spans: Span[]) => spans.map((span) => argumentAt(lexed, span));
    if (at === first) add(token, word(at), argumentsOf(wordsIn(tokens.slice(at + 1))));
    else if (isBound) add(token, `let ${word(at)}`, []);
    else if (word(at - 1) === "|") add(token, `|${word(at)}`, argumentsOf(at > 1 ? tokens.slice(at - 2, at - 1) : []));
    else if (!isKey) add(token, word(at), argumentsOf(given), receiverOf(tokens, at, word));
  }
  return calls;
}

/** The last token of what stands before the dot. */
function receiverOf(tokens: Token[], at: number, word: (at: number) => string): Span | undefined {
  return word(at - 1) === "." ? tokens[/^[?!]$/.test(word(at - 2)) ? at - 3 : at - 2] : undefined;
}

/** The arguments of a statement, which white space parts. */
function wordsIn(tokens: Token[]): Span[] {
  const words: Span[] = [];
  let depth = 0;
  for (const { start, end, kind } of tokens) {
    const last = words.at(-1);
    if (last && (depth > 0 || last.end === start)) last.end = end;
    else words.push({ start, end });
    depth += Number(kind === "open") - Number(kind === "close");
  }
  return words;
}

function argumentAt(lexed: Lexed, { start, end }: Span): Argument {
  const [name, sign, next] = lexed.tokensIn({ start, end });
  const isNamed = name?.kind === "name" && sign && next && lexed.textOf(sign) === "=";
  const value = { start: isNamed ? next.start : start, end };
  return { start, end, value, name: isNamed ? lexed.textOf(name) : undefined, literal: lexed.literalAt(value) };
}
