import type { Collector } from "../tree-sitter/extract/collector.ts";
import type { Syntax } from "../tree-sitter/extract/syntax.ts";
import { ANY_COUNT, type Ref, UNKNOWN, type Want } from "../tree-sitter/facts.ts";
import { keywordPath } from "./paths.ts";

const NAMES = new Set(["identifier", "self", "super", "crate"]);

/** Macros have names of their own, apart from functions. */
export const macroName = (name: Syntax): string => `${name.text}!`;

/** A macro's arguments are bare tokens. This reads the chains in them, such as `a::b(c).d()`, as calls. */
export function readTokens(file: Collector, tree: Syntax): void {
  let chain: Ref = UNKNOWN;
  for (const [index, token] of tree.children.entries()) {
    const [previous, next] = [tree.children[index - 1], tree.children[index + 1]];
    const [before, after] = [previous?.gapTo(token) ?? "", token.gapTo(next)];
    if (!NAMES.has(token.type)) {
      readTokens(file, token);
      chain = before === "" && token.has("(") ? file.add("call", chain, []) : UNKNOWN;
      continue;
    }
    const isCall = after === "" && next?.has("(") && !before.endsWith("fn");
    const want: Want = isCall ? ANY_COUNT : after.startsWith("::") ? "type" : "value";
    if (before === "?.") chain = file.add("index", chain);
    if (/(?<!\.)\.$|::$/.test(before)) {
      chain = file.select(/^(\??\.|::)$/.test(before) ? chain : UNKNOWN, token.text, want);
    } else chain = (want === "type" ? keywordPath(file, token) : undefined) ?? file.lookUp(token.text, want, token);
    if (isCall || /^\p{Lu}/u.test(token.text)) file.use(chain, token);
  }
}
