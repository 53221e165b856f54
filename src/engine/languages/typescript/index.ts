import type { Language } from "../api/language.ts";
import { checks } from "./checks.ts";
import { extractFile } from "./extract-file.ts";
import type { Facts } from "./facts.ts";
import { answersOf } from "./link/answers.ts";
import { createLinker } from "./link/linker.ts";
import { naming } from "./naming.ts";

export const language: Language<Facts> = {
  loadExtractor: async () => (path, text) => extractFile({ path, text }),
  createLinker,
  answers: answersOf,
  checks,
  naming,
  loadUses: async (lookups) => (await import("./link/uses.ts")).useReader(lookups),
  loadSpellings: async (lookups) => (await import("./rename/spellings.ts")).spellingsReader(lookups),
  loadModuleSyntax: async (lookups) => (await import("./move/syntax.ts")).moduleSyntax(lookups),
};
