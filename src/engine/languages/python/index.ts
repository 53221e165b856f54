import { handlers } from "../../resolve/extract/collector.ts";
import type { Facts } from "../../resolve/facts.ts";
import { bundledGrammar, treeSitterLanguage } from "../../resolve/language.ts";
import type { Language } from "../api/language.ts";
import { checks } from "./checks.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { naming } from "./naming.ts";
import { pythonRules } from "./rules.ts";
import { STATEMENTS } from "./statements.ts";
import { syntax } from "./syntax.ts";

export const HANDLERS = handlers(EXPRESSIONS, STATEMENTS);

export const language: Language<Facts> = {
  ...treeSitterLanguage({
    wasm: bundledGrammar("python"),
    handlers: HANDLERS,
    rules: pythonRules,
    checks,
    naming,
    syntax,
  }),
  loadModuleSyntax: async (lookups) => (await import("./module-syntax.ts")).moduleSyntax(lookups),
};
