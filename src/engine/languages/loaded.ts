import type { Language } from "./language.ts";
import type { LanguageEntry } from "./registry.ts";

const loaded = new Map<LanguageEntry, Promise<Language>>();

/** Loads a language once per process. */
export function loadLanguage(entry: LanguageEntry): Promise<Language> {
  const language = loaded.get(entry) ?? entry.load();
  loaded.set(entry, language);
  return language;
}
