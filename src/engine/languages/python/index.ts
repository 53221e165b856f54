import { handlers } from "../tree-sitter/extract/collector.ts";
import { bundledGrammar, treeSitterLanguage } from "../tree-sitter/language.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { naming } from "./naming.ts";
import { pythonRules } from "./rules.ts";
import { STATEMENTS } from "./statements.ts";

export const HANDLERS = handlers(EXPRESSIONS, STATEMENTS);

export const language = treeSitterLanguage({
  wasm: bundledGrammar("python"),
  handlers: HANDLERS,
  rules: pythonRules,
  naming,
});
