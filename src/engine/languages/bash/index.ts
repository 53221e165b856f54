import { bundledGrammar, loadLanguage } from "../tree-sitter/language.ts";
import { bashRules } from "./rules.ts";
import { HANDLERS } from "./syntax.ts";

export const load = () => loadLanguage({ wasm: bundledGrammar("bash"), handlers: HANDLERS, rules: bashRules });
