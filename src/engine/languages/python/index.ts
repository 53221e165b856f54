import type { Language } from "../language.ts";
import { handlers } from "../tree-sitter/extract/collector.ts";
import type { Facts } from "../tree-sitter/facts.ts";
import { bundledGrammar, treeSitterLanguage } from "../tree-sitter/language.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { naming } from "./naming.ts";
import { pythonRules } from "./rules.ts";
import { STATEMENTS } from "./statements.ts";

export const HANDLERS = handlers(EXPRESSIONS, STATEMENTS);

export const language: Language<Facts> = {
  ...treeSitterLanguage({ wasm: bundledGrammar("python"), handlers: HANDLERS, rules: pythonRules, naming }),
  loadModuleSyntax: async (lookups) => (await import("./module-syntax.ts")).moduleSyntax(lookups),
};
