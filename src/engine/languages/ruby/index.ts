import { handlers } from "../tree-sitter/extract/collector.ts";
import { bundledGrammar, loadLanguage } from "../tree-sitter/language.ts";
import { DEFINITIONS } from "./definitions.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { rubyRules } from "./rules.ts";

export const load = () =>
  loadLanguage({ wasm: bundledGrammar("ruby"), handlers: handlers(EXPRESSIONS, DEFINITIONS), rules: rubyRules });
