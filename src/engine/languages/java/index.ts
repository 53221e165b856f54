import { handlers } from "../../resolve/extract/collector.ts";
import { bundledGrammar, treeSitterLanguage } from "../../resolve/language.ts";
import { javaChecks } from "../jvm/checks.ts";
import { jvmRules } from "../jvm/group.ts";
import { DECLARATIONS } from "./declarations.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { naming } from "./naming.ts";
import { syntax } from "./syntax.ts";

export const language = treeSitterLanguage({
  wasm: bundledGrammar("java"),
  handlers: handlers(EXPRESSIONS, DECLARATIONS),
  rules: jvmRules,
  checks: javaChecks,
  naming,
  syntax,
});
