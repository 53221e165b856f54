import { handlers } from "../../resolve/extract/collector.ts";
import { bundledGrammar, treeSitterLanguage } from "../../resolve/language.ts";
import { DECLARATIONS, TYPE_DEFINITIONS } from "./declarations.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { MACROS } from "./macros.ts";
import { NAMESPACES } from "./namespaces.ts";
import { naming } from "./naming.ts";
import { readings } from "./reading.ts";
import { cppRules } from "./rules.ts";
import { syntax } from "./syntax.ts";

export const language = treeSitterLanguage({
  wasm: bundledGrammar("cpp"),
  handlers: handlers({ ...EXPRESSIONS, ...TYPE_DEFINITIONS }, { ...NAMESPACES, ...MACROS, ...DECLARATIONS }),
  readings,
  rules: cppRules,
  checks: {
    marksOverrides: true,
    hasLoneBrackets: true,
    hasPrototypes: true,
    // In C, `int count()` says nothing of its parameters.
    mayFit: (_, __, callee, parameters) =>
      parameters.length === 0 && /\.[ch]$/.test(callee.file) && !/\(\s*void\s*\)/.test(callee.signature),
  },
  naming,
  syntax,
});
