import { handlers } from "../tree-sitter/extract/collector.ts";
import { bundledGrammar, loadLanguage } from "../tree-sitter/language.ts";
import { DECLARATIONS } from "./declarations.ts";
import { EXPRESSIONS, STATEMENTS } from "./expressions.ts";
import { goRules } from "./rules.ts";

export const load = () =>
  loadLanguage({
    wasm: bundledGrammar("go"),
    handlers: handlers(EXPRESSIONS, { ...DECLARATIONS, ...STATEMENTS }),
    rules: goRules,
  });
