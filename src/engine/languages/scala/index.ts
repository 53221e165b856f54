import { handlers } from "../../resolve/extract/collector.ts";
import { treeSitterLanguage } from "../../resolve/language.ts";
import { scalaChecks } from "../jvm/checks.ts";
import { jvmRules } from "../jvm/group.ts";
import { DECLARATIONS } from "./declarations.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { naming } from "./naming.ts";
import { PACKAGES } from "./packages.ts";
import { syntax } from "./syntax.ts";

export const language = treeSitterLanguage({
  wasm: "@cursorless/tree-sitter-wasms/out/tree-sitter-scala.wasm",
  handlers: handlers(EXPRESSIONS, { ...PACKAGES, ...DECLARATIONS }),
  rules: jvmRules,
  checks: scalaChecks,
  naming,
  syntax,
});
