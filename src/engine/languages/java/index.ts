import { rootPackage } from "../jvm/packages.ts";
import { handlers } from "../tree-sitter/extract/collector.ts";
import { CONSTRUCTOR } from "../tree-sitter/facts.ts";
import { bundledGrammar, treeSitterLanguage } from "../tree-sitter/language.ts";
import { library } from "../tree-sitter/link/library.ts";
import type { Rules } from "../tree-sitter/link/rules.ts";
import { DECLARATIONS } from "./declarations.ts";
import { EXPRESSIONS } from "./expressions.ts";

const RULES: Rules = {
  roles: { type: ["type"], value: ["value", "type"], call: ["function"] },
  overloadsAcrossScopes: true,
  impliedImports: true,
  constructorName: CONSTRUCTOR,
  unbound: rootPackage,
  library: library({
    item: `get getFirst getLast getOrDefault computeIfAbsent remove next peek poll pop take orElse orElseGet orElseThrow
      join cast newInstance`,
    same: "filter sorted distinct limit skip subList reversed",
    items: "stream parallelStream iterator values findFirst findAny toList min max",
    mapped: "map",
    visitors: "forEach map flatMap filter anyMatch allMatch noneMatch removeIf ifPresent mapToInt mapToLong",
  }),
};

export const language = treeSitterLanguage({
  wasm: bundledGrammar("java"),
  handlers: handlers(EXPRESSIONS, DECLARATIONS),
  rules: () => RULES,
});
