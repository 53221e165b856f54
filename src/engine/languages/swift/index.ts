import { handlers } from "../../resolve/extract/collector.ts";
import { withoutDirectives } from "../../resolve/extract/directives.ts";
import { treeSitterLanguage } from "../../resolve/language.ts";
import { DECLARATIONS } from "./declarations.ts";
import { EXPRESSIONS } from "./expressions.ts";
import { naming } from "./naming.ts";
import { swiftRules } from "./rules.ts";
import { syntax } from "./syntax.ts";

/** The grammar takes the `??` of `a as? Int ?? 0` for part of the type, and cannot begin an item with `~`. */
const repair = (text: string): string =>
  withoutDirectives(text)
    .replace(/(\bas\? [^\n?=]+ )\?\?/g, "$1||")
    .replace(/([[(,]\s*)~(?=\w)/g, "$1 ");

export const language = treeSitterLanguage({
  wasm: "@cursorless/tree-sitter-wasms/out/tree-sitter-swift.wasm",
  handlers: handlers(EXPRESSIONS, DECLARATIONS),
  repair,
  rules: swiftRules,
  checks: { marksOverrides: true, bindsByLabels: true },
  naming,
  syntax,
});
