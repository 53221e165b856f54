import { handlers } from "../tree-sitter/extract/collector.ts";
import { withoutDirectives } from "../tree-sitter/extract/directives.ts";
import { bundledGrammar, treeSitterLanguage } from "../tree-sitter/language.ts";
import { DECLARATIONS } from "./declarations.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { naming } from "./naming.ts";
import { csharpRules } from "./rules.ts";

export const language = treeSitterLanguage({
  wasm: bundledGrammar("c-sharp"),
  repair: withoutDirectives,
  handlers: handlers(EXPRESSIONS, DECLARATIONS),
  rules: csharpRules,
  naming,
});
