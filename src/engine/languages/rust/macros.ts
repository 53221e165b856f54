import type { Collector } from "../../resolve/extract/collector.ts";
import { ANY_COUNT, type Ref, UNKNOWN, type Want } from "../../resolve/facts.ts";
import type { Syntax } from "../../syntax/tree-sitter/node.ts";
import { callOf } from "./calls.ts";
import { keywordPath } from "./paths.ts";

const NAMES = new Set(["identifier", "self", "super", "crate"]);

/** Macros have names of their own, apart from functions. */
export const macroName = (name: Syntax): string => `${name.text}!`;

export function useMacro(file: Collector, name: Syntax | undefined, path?: string): void {
  if (name && !/^(::)?(std|core|alloc)$/.test(path ?? ""))
    file.use(file.derive("macro", [], macroName(name), ANY_COUNT), name);
}

/** `Tray { cups: 1 }` or `Tray { cups }`, and not `State::On { level }`, whose fields are the variant's. */
function opensStruct(tokens: Syntax[], index: number): boolean {
  const [path, name, body] = [index - 1, index, index + 1].map((at) => tokens[at]);
  if (!name || !body?.has("{") || name.gapTo(body) !== "" || !/^\p{Lu}.*\p{Ll}/u.test(name.text)) return false;
  return !(path?.gapTo(name) === "::" && /^\p{Lu}/u.test(path.text));
}

/**
 * A macro's arguments are bare tokens. This reads the chains in them, such as `a::b(c).d()`, and gives the last.
 * `struct` is the type whose fields the tree lists.
 */
export function readTokens(file: Collector, tree: Syntax, struct?: Ref): Ref {
  let chain = UNKNOWN;
  let isMethod = false;
  for (const [index, token] of tree.children.entries()) {
    const [previous, next] = [tree.children[index - 1], tree.children[index + 1]];
    const [before, after] = [(previous ?? tree.spanning(tree.start, tree.start)).gapTo(token), token.gapTo(next)];
    if (!NAMES.has(token.type)) {
      const last = readTokens(file, token, opensStruct(tree.children, index - 1) ? chain : undefined);
      if (before === "." && token.type === "integer_literal") chain = file.derive("field", [chain], token.text);
      else if (before === "" && token.has("(")) chain = callOf(file, chain, token.has(",") ? [] : [last], isMethod);
      else chain = before === "" && token.has("[") && !token.has("..") ? file.add("index", chain) : UNKNOWN;
      continue;
    }
    if (struct !== undefined && /[{,]$/.test(before)) {
      const isLabel = /^:(?!:)/.test(after);
      const isShorthand = after.startsWith(",") || !next;
      if (isLabel || isShorthand) file.member(struct, token, "value");
      if (isLabel) continue;
    }
    if (after === "!" && next?.type === "token_tree") useMacro(file, token);
    const isCall = after === "" && next?.has("(") && !/\bfn$/.test(before);
    const want: Want = isCall
      ? ANY_COUNT
      : after.startsWith("::") || opensStruct(tree.children, index)
        ? "type"
        : "value";
    if (before === "?.") chain = file.add("index", chain);
    isMethod = /(?<!\.)\.$/.test(before);
    if (isMethod || before.endsWith("::")) {
      chain = file.select(/^(\??\.|::)$/.test(before) ? chain : UNKNOWN, token.text, want);
    } else chain = (want === "type" ? keywordPath(file, token) : undefined) ?? file.lookUp(token.text, want, token);
    // A lone name may also be a function that is passed on, or a field.
    if (!/\bfn$/.test(before) && after !== "!") file.use(chain, token);
  }
  return chain;
}
