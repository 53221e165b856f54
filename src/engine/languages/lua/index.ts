import { handlers } from "../../resolve/extract/collector.ts";
import { treeSitterLanguage } from "../../resolve/language.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { naming } from "./naming.ts";
import { luaRules } from "./rules.ts";
import { STATEMENTS } from "./statements.ts";
import { syntax } from "./syntax.ts";

export const language = treeSitterLanguage({
  wasm: "@cursorless/tree-sitter-wasms/out/tree-sitter-lua.wasm",
  handlers: handlers(EXPRESSIONS, STATEMENTS),
  rules: luaRules,
  checks: { isDynamic: true, lenientFiles: /./ },
  naming,
  syntax,
});
