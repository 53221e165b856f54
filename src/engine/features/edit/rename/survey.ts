import { offsetsOfWord } from "../../../base/words.ts";
import type { Declaration, Mention, Naming, ReadSpellings } from "../../../languages/api/naming.ts";
import { groupOf, languageNamed, loadLanguage } from "../../../languages/registry.ts";
import type { Project } from "../../../model/project.ts";

export interface SpelledFile {
  path: string;
  text: string;
  naming: Naming;
  mentions: Mention[];
}

/** Every place where the code of one link group spells a name. */
export interface Survey {
  files: SpelledFile[];
  declarations: Declaration[];
  /** Where it stands in code that cannot be rewritten, such as a notebook's. */
  unwritable: { path: string; text: string; offsets: number[] }[];
}

/** `near` is any file of the group. `paths` narrows the search to the files that may hold the name. */
export async function surveyOf(
  project: Project,
  near: string,
  name: string,
  paths?: ReadonlySet<string>,
): Promise<Survey> {
  const survey: Survey = { files: [], declarations: [], unwritable: [] };
  const group = groupOf(project.files.get(near)?.language ?? "");
  const lookups = project.lookupsOf(group);
  const readers = new Map<string, ReadSpellings>();
  const skipped = new Set(project.skipped.map(({ path }) => path));
  for (const { path, language, symbolCount } of project.files.values()) {
    const descriptor = languageNamed(language);
    if (groupOf(language) !== group || descriptor.tier !== "resolved" || paths?.has(path) === false) continue;
    // A file that was not parsed is reported as not covered.
    const text = skipped.has(path) && symbolCount === 0 ? "" : project.read(path);
    if (!text.includes(name)) continue;
    const { naming, loadSpellings } = await loadLanguage(descriptor);
    if (!naming || !loadSpellings) {
      survey.unwritable.push({ path, text, offsets: offsetsOfWord(text.replace(/\\[nt]/g, "  "), name) });
    } else if (offsetsOfWord(text, name, naming.suffix).length > 0) {
      const read = readers.get(language) ?? (await loadSpellings(lookups));
      readers.set(language, read);
      const { mentions, declarations } = read(path, text, name);
      survey.files.push({ path, text, naming, mentions });
      for (const declaration of declarations) survey.declarations.push(declaration);
    }
  }
  return survey;
}
