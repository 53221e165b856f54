/** Asks each language's resolver what the names in a file stand for, in one version of the project. */
import { cached } from "../../base/cached.ts";
import type { Naming } from "../../languages/api/naming.ts";
import type { Checks, NameUse, UseReader } from "../../languages/api/uses.ts";
import { groupOf, languageNamed, languageOf, loadLanguage } from "../../languages/registry.ts";
import type { Project } from "../../model/project.ts";

const readers = new WeakMap<Project, Map<string, Promise<UseReader | undefined>>>();

export function readerFor(project: Project, path: string): Promise<UseReader | undefined> | undefined {
  const language = project.files.get(path)?.language;
  if (language === undefined || languageNamed(language).tier !== "resolved") return undefined;
  const group = groupOf(language);
  const byGroup = readers.get(project) ?? new Map();
  readers.set(project, byGroup);
  return cached(byGroup, group, async () =>
    (await loadLanguage(languageNamed(group))).loadUses?.(project.lookupsOf(group)),
  );
}

const known = new WeakMap<Project, Map<string, NameUse[]>>();

/** With `names`, the uses of all others may be left out. */
export async function usesIn(project: Project, path: string, names?: ReadonlySet<string>): Promise<NameUse[]> {
  const reader = await readerFor(project, path);
  if (names) return reader?.usesIn(path, names) ?? [];
  return cached(
    cached(known, project, () => new Map()),
    path,
    () => reader?.usesIn(path) ?? [],
  );
}

/** A script without an extension is known by its `text`. */
export async function checksOf(path: string, text = ""): Promise<Checks> {
  const language = languageOf(path, text);
  if (language?.tier !== "resolved") return {};
  const own = (await loadLanguage(language)).checks;
  return own ?? (await loadLanguage(languageNamed(groupOf(language.name)))).checks ?? {};
}

export async function namingOf(path: string): Promise<Naming | undefined> {
  const language = languageOf(path);
  return language && (await loadLanguage(language)).naming;
}

/** `Getter` of `lombok.Getter`. */
export const lastName = (dotted: string): string => dotted.slice(dotted.search(/[^.:\\]*$/));
