import { handlers } from "../tree-sitter/extract/collector.ts";
import { bundledGrammar, treeSitterLanguage } from "../tree-sitter/language.ts";
import { DECLARATIONS, TYPE_DEFINITIONS } from "./declarations.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { NAMESPACES } from "./namespaces.ts";
import { cppRules } from "./rules.ts";

/** Macros that stand for an attribute or for nothing: in `class API Name`, before a declaration, or alone on a line. */
const BARE_MACRO =
  /(?<=\b(?:class|struct) )[A-Z][A-Z\d_]+(?= \w+\s*[{:f])|(?<=^[ \t]*)[A-Z][A-Z\d]*_[A-Z\d_]+(?=[ \t]*\r?$| [\w:<>]+[ *&]+[\w:]+[ (])/gm;

export const language = treeSitterLanguage({
  wasm: bundledGrammar("cpp"),
  handlers: handlers({ ...EXPRESSIONS, ...TYPE_DEFINITIONS }, { ...NAMESPACES, ...DECLARATIONS }),
  repair: (text) => text.replace(BARE_MACRO, (name) => " ".repeat(name.length)),
  rules: cppRules,
});
