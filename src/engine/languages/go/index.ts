import { handlers } from "../../resolve/extract/collector.ts";
import { bundledGrammar, treeSitterLanguage } from "../../resolve/language.ts";
import { checks } from "./checks.ts";
import { DECLARATIONS } from "./declarations.ts";
import { EXPRESSIONS, STATEMENTS } from "./expressions.ts";
import { naming } from "./naming.ts";
import { repair } from "./repair.ts";
import { goRules } from "./rules.ts";
import { syntax } from "./syntax.ts";

export const language = treeSitterLanguage({
  wasm: bundledGrammar("go"),
  handlers: handlers(EXPRESSIONS, { ...DECLARATIONS, ...STATEMENTS }),
  repair,
  rules: goRules,
  checks,
  naming,
  syntax,
});
