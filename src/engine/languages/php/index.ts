import { handlers } from "../../resolve/extract/collector.ts";
import { treeSitterLanguage } from "../../resolve/language.ts";
import { DECLARATIONS } from "./declarations.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { naming } from "./naming.ts";
import { phpRules } from "./rules.ts";
import { syntax } from "./syntax.ts";
import { STATEMENTS } from "./variables.ts";

export const language = treeSitterLanguage({
  wasm: "@cursorless/tree-sitter-wasms/out/tree-sitter-php.wasm",
  handlers: handlers(EXPRESSIONS, { ...DECLARATIONS, ...STATEMENTS }),
  rules: phpRules,
  naming,
  syntax,
});
