import { handlers } from "../../resolve/extract/collector.ts";
import { treeSitterLanguage } from "../../resolve/language.ts";
import { kotlinChecks } from "../jvm/checks.ts";
import { jvmRules } from "../jvm/group.ts";
import { CALLS } from "./calls.ts";
import { DECLARATIONS } from "./declarations.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { naming } from "./naming.ts";
import { readings } from "./readings.ts";
import { syntax } from "./syntax.ts";

export const language = treeSitterLanguage({
  wasm: "@cursorless/tree-sitter-wasms/out/tree-sitter-kotlin.wasm",
  handlers: handlers({ ...EXPRESSIONS, ...CALLS }, DECLARATIONS),
  readings,
  rules: jvmRules,
  checks: kotlinChecks,
  naming,
  syntax,
});
