import { rootPackage } from "../jvm/packages.ts";
import { handlers } from "../tree-sitter/extract/collector.ts";
import { CONSTRUCTOR } from "../tree-sitter/facts.ts";
import { treeSitterLanguage } from "../tree-sitter/language.ts";
import { library } from "../tree-sitter/link/library.ts";
import { findMember } from "../tree-sitter/link/members.ts";
import type { Rules } from "../tree-sitter/link/rules.ts";
import { CALLS } from "./calls.ts";
import { DECLARATIONS } from "./declarations.ts";
import { EXPRESSIONS } from "./expressions.ts";

const RULES: Rules = {
  roles: {
    type: ["type"],
    value: ["value", "data", "type", "extension"],
    call: ["function", "type", "value", "extension"],
  },
  overloadsAcrossScopes: true,
  impliedImports: true,
  constructorName: CONSTRUCTOR,
  indexMethod: "get",
  unbound: rootPackage,
  invoked: (resolver, value, query) =>
    value.kind === "instance" ? findMember(resolver, value, { ...query, name: "invoke" }) : undefined,
  library: library({
    item: `get getValue getOrNull getOrPut getOrElse first firstOrNull last lastOrNull single singleOrNull find next
      removeAt removeFirst removeLast poll peek minBy maxBy minByOrNull maxByOrNull await`,
    same: "filter filterNot filterNotNull sorted sortedBy sortedWith distinct take drop reversed takeIf takeUnless",
    items: "toList toMutableList toSet asSequence iterator",
    numbered: "withIndex",
    mapped: "map mapNotNull",
    visitors: `forEach onEach map mapNotNull flatMap filter filterNot any all none count find first firstOrNull last
      lastOrNull sortedBy groupBy associateBy sumOf joinToString removeAll`,
  }),
};

/** The grammar wants a line end or a semicolon before the brace that closes a class. */
const endMembers = (text: string): string => text.replace(/(?<=[^\s{;>]) (?=\})/g, ";");

export const language = treeSitterLanguage({
  wasm: "@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm",
  handlers: handlers({ ...EXPRESSIONS, ...CALLS }, DECLARATIONS),
  repair: endMembers,
  rules: () => RULES,
});
