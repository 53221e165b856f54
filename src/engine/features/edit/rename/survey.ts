/** Finds every place where the code of one link group spells a name, and has the language's resolver read each. */
import { cached } from "../../../base/cached.ts";
import { spanAt } from "../../../base/spans.ts";
import { offsetsOfWord } from "../../../base/words.ts";
import type { Language } from "../../../languages/api/language.ts";
import type { Declaration, Meaning, Mention, Naming, Spellings } from "../../../languages/api/naming.ts";
import { groupOf, languageNamed, loadLanguage } from "../../../languages/registry.ts";
import type { Project } from "../../../model/project.ts";
import type { FileSyntax } from "../../../model/syntax.ts";

export type SpelledFile = Spellings["files"][number] & { text: string; naming: Naming };

export interface Survey {
  files: SpelledFile[];
  declarations: Declaration[];
  exports: Map<string, Meaning[]>;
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
  const survey: Survey = { files: [], declarations: [], exports: new Map(), unwritable: [] };
  const group = groupOf(project.files.get(near)?.language ?? "");
  const holders = new Map<Language, Map<string, string>>();
  const skipped = new Set(project.skipped.map(({ path }) => path));
  for (const { path, language, symbolCount } of project.files.values()) {
    const descriptor = languageNamed(language);
    if (groupOf(language) !== group || descriptor.tier !== "resolved" || paths?.has(path) === false) continue;
    // A file that was not parsed is reported as not covered.
    const text = skipped.has(path) && symbolCount === 0 ? "" : project.read(path);
    if (!text.includes(name)) continue;
    const loaded = await loadLanguage(descriptor);
    if (!loaded.naming) {
      survey.unwritable.push({ path, text, offsets: offsetsOfWord(text.replace(/\\[nt]/g, "  "), name) });
    } else if (offsetsOfWord(text, name, loaded.naming.suffix).length > 0) {
      cached(holders, loaded, () => new Map()).set(path, text);
    }
  }

  const lookups = project.lookupsOf(group);
  for (const [{ naming, loadSpellings }, texts] of holders) {
    if (!naming || !loadSpellings) continue;
    const { files, declarations, exports = [] } = (await loadSpellings(lookups))(texts, name);
    for (const file of files) {
      const text = texts.get(file.path) as string;
      const syntax = project.syntaxOf(file.path);
      survey.files.push({ ...file, text, naming, mentions: file.mentions.map((each) => placed(each, text, syntax)) });
    }
    for (const declaration of declarations) survey.declarations.push(declaration);
    for (const [path, meanings] of exports) survey.exports.set(path, meanings);
  }
  return survey;
}

/** What the resolver did not read may be no code at all. */
function placed(mention: Mention, text: string, { comments, strings }: FileSyntax): Mention {
  if (mention.place !== "unread" || mention.isInExample) return mention;
  if (spanAt(comments, mention.start)) return { ...mention, place: "comment" };
  const string = spanAt(strings, mention.start);
  return string ? { ...mention, place: "string", string: text.slice(string.start, string.end) } : mention;
}
