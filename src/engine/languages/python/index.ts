import { handlers } from "../tree-sitter/extract/collector.ts";
import { bundledGrammar, loadLanguage } from "../tree-sitter/language.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { pythonRules } from "./rules.ts";
import { STATEMENTS } from "./statements.ts";
import { pythonSurface } from "./surface.ts";

export const load = () =>
  loadLanguage({
    wasm: bundledGrammar("python"),
    handlers: handlers(EXPRESSIONS, STATEMENTS),
    rules: pythonRules,
    surface: pythonSurface,
  });
