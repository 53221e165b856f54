import { handlers } from "../../resolve/extract/collector.ts";
import { type Grammar, treeSitterLanguage } from "../../resolve/language.ts";
import { scanBlade } from "../../syntax/templates/blade.ts";
import { DECLARATIONS } from "./declarations.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { naming } from "./naming.ts";
import { phpRules } from "./rules.ts";
import { syntax } from "./syntax.ts";
import { STATEMENTS } from "./variables.ts";

const grammar: Grammar = {
  wasm: "@cursorless/tree-sitter-wasms/out/tree-sitter-php.wasm",
  handlers: handlers(EXPRESSIONS, { ...DECLARATIONS, ...STATEMENTS }),
  rules: phpRules,
  checks: {
    isDynamic: true,
    judgesNewCalls: true,
    overridesMustFit: true,
    ignoresExtraArguments: true,
    impliedMethods: /^(cases|from|tryFrom)$/,
    makesNames: /\b__call(Static)?\b/,
    expectedErrors: /^(ArgumentCountError|(function|method|class)_exists)$/,
  },
  naming,
  syntax,
};

export const language = treeSitterLanguage(grammar);
export const templates = treeSitterLanguage({ ...grammar, embedded: scanBlade });
