import { handlers } from "../../resolve/extract/collector.ts";
import { bundledGrammar, treeSitterLanguage } from "../../resolve/language.ts";
import { checks } from "./checks.ts";
import { EXPRESSIONS, STATEMENTS } from "./expressions.ts";
import { OPERATORS } from "./implicit.ts";
import { ITEMS } from "./items.ts";
import { naming } from "./naming.ts";
import { PATHS } from "./paths.ts";
import { readings } from "./reading.ts";
import { rustRules } from "./rules.ts";
import { syntax } from "./syntax.ts";

export const language = treeSitterLanguage({
  wasm: bundledGrammar("rust"),
  handlers: handlers({ ...PATHS, ...EXPRESSIONS, ...OPERATORS }, { ...ITEMS, ...STATEMENTS }),
  readings,
  rules: rustRules,
  checks,
  naming,
  syntax,
});
