import { bundledGrammar, treeSitterLanguage } from "../../resolve/language.ts";
import { naming } from "./naming.ts";
import { bashRules } from "./rules.ts";
import { HANDLERS } from "./syntax.ts";

export const language = treeSitterLanguage({
  wasm: bundledGrammar("bash"),
  handlers: HANDLERS,
  rules: bashRules,
  naming,
});
