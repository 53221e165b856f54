import { handlers } from "../../resolve/extract/collector.ts";
import { bundledGrammar, type Grammar, treeSitterLanguage } from "../../resolve/language.ts";
import { scanErb } from "../../syntax/templates/erb.ts";
import { DEFINITIONS } from "./definitions.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { naming } from "./naming.ts";
import { rubyRules } from "./rules.ts";
import { syntax } from "./syntax.ts";

const grammar: Grammar = {
  wasm: bundledGrammar("ruby"),
  handlers: handlers(EXPRESSIONS, DEFINITIONS),
  rules: rubyRules,
  checks: {
    isDynamic: true,
    catchAllMethod: "method_missing",
    judgesNewCalls: true,
    gathersNames: true,
    hasLoneBrackets: true,
    expectedErrors: /^(ArgumentError|NoMethodError|NameError|LoadError|defined\??|respond_to\??)$/,
  },
  naming,
  syntax,
};

export const language = treeSitterLanguage(grammar);
export const templates = treeSitterLanguage({ ...grammar, embedded: scanErb });
