import { handlers } from "../../resolve/extract/collector.ts";
import { withoutDirectives } from "../../resolve/extract/directives.ts";
import { bundledGrammar, treeSitterLanguage } from "../../resolve/language.ts";
import { DECLARATIONS } from "./declarations.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { naming } from "./naming.ts";
import { csharpRules } from "./rules.ts";
import { syntax } from "./syntax.ts";

export const language = treeSitterLanguage({
  wasm: bundledGrammar("c-sharp"),
  repair: withoutDirectives,
  handlers: handlers(EXPRESSIONS, DECLARATIONS),
  rules: csharpRules,
  checks: {
    judgesNewCalls: true,
    marksOverrides: true,
    hasExactOverrides: true,
    // Every struct can be made without arguments.
    mayFit: (call, code, callee) =>
      call.form === "construction" && code.length === 0 && /\bstruct\b/.test(callee.signature),
  },
  naming,
  syntax,
});
