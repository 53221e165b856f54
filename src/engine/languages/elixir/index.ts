import { handlers } from "../../resolve/extract/collector.ts";
import { treeSitterLanguage } from "../../resolve/language.ts";
import { EXPRESSIONS, STATEMENTS } from "./expressions.ts";
import { naming } from "./naming.ts";
import { elixirRules } from "./rules.ts";
import { syntax } from "./syntax.ts";

export const language = treeSitterLanguage({
  wasm: "@cursorless/tree-sitter-wasms/out/tree-sitter-elixir.wasm",
  handlers: handlers(EXPRESSIONS, STATEMENTS),
  rules: elixirRules,
  naming,
  syntax,
});
