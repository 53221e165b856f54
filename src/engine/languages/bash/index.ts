import { bundledGrammar, treeSitterLanguage } from "../../resolve/language.ts";
import { HANDLERS } from "./commands.ts";
import { naming } from "./naming.ts";
import { bashRules } from "./rules.ts";
import { syntax } from "./syntax.ts";

export const language = treeSitterLanguage({
  wasm: bundledGrammar("bash"),
  handlers: HANDLERS,
  rules: bashRules,
  checks: { isDynamic: true, lenientFiles: /./, hasLoneBrackets: true },
  naming,
  syntax,
});
