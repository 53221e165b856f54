import { handlers } from "../../resolve/extract/collector.ts";
import { bundledGrammar, treeSitterLanguage } from "../../resolve/language.ts";
import { DEFINITIONS } from "./definitions.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { naming } from "./naming.ts";
import { rubyRules } from "./rules.ts";
import { syntax } from "./syntax.ts";

export const language = treeSitterLanguage({
  wasm: bundledGrammar("ruby"),
  handlers: handlers(EXPRESSIONS, DEFINITIONS),
  rules: rubyRules,
  naming,
  syntax,
});
