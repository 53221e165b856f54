/** Checks that a new name captures nothing and is hidden by nothing. */
import { LineMap } from "../../../base/line-map.ts";
import type { Meaning, Mention } from "../../../languages/api/naming.ts";
import type { Project } from "../../../model/project.ts";
import { contentsAfter } from "../change.ts";
import { changesOfRename } from "./changes.ts";
import type { Possible, RenamePlan, Renaming } from "./model.ts";
import { type Survey, surveyOf } from "./survey.ts";

const LOST = "It is changed, but reaches the declaration through something that keeps the old name.";

const keyOf = (meaning: Meaning): string =>
  meaning.kind === "symbol" ? meaning.id : meaning.kind === "slot" ? meaning.scopeKey : "";

/**
 * Reads the project as it would be. The new name must mean the renamed declarations in the edited places and nowhere
 * else. `namesakes` is where the new name stands today. An edited use that would mean nothing is `lost`.
 */
export async function changeOfMeaning(
  project: Project,
  plan: RenamePlan,
  newName: string,
  namesakes: Survey,
): Promise<{ refusal?: string; lost: Possible[] }> {
  const edited = new Map<string, Renaming>();
  for (const [file, edits] of Map.groupBy(plan.edits, ({ file }) => file)) {
    let growth = 0;
    for (const edit of edits) {
      edited.set(`${edit.start + growth + edit.nameOffset} ${plan.moves?.get(file) ?? file}`, edit);
      growth += edit.text.length - (edit.end - edit.start);
    }
  }
  const contents = contentsAfter(project.root, changesOfRename(project.root, plan));
  const written = [...contents].flatMap(([path, content]) => (content ? path : []));
  const paths = new Set([...written, ...namesakes.files.map(({ path }) => path)]);
  const after = await project.asIf(contents, (other) => surveyOf(other, written[0] as string, newName, paths));

  const places = after.files.flatMap(({ path, text, mentions }) =>
    mentions.map((mention) => ({ path, text, mention, edit: edited.get(`${mention.start} ${path}`) })),
  );
  const meaningsOf = ({ meanings, shorthand }: Mention) => [...meanings, ...(shorthand?.variable ?? [])];
  const declared = places.flatMap(({ mention, edit }) => {
    if (!edit) return [];
    return [
      ...(edit.isDeclaration ? mention.meanings.map(keyOf) : []),
      ...(mention.declares ? [mention.declares] : []),
    ];
  });
  const renamed = new Set(declared.filter(Boolean));
  // An attribute without a symbol cannot be told from its namesakes here. A clash with one shows as a captured use.
  const isRenamed = (meaning: Meaning) =>
    renamed.has(keyOf(meaning)) || (meaning.kind === "slot" && meaning.lineage !== undefined);
  const scopeKeys = new Set(
    after.declarations.flatMap(({ symbol, scopeKey }) => (renamed.has(symbol.id) ? scopeKey : [])),
  );
  const isCaptured = (meaning: Meaning) =>
    renamed.has(keyOf(meaning)) || (meaning.kind === "slot" && scopeKeys.has(meaning.scopeKey));
  const isTaken = namesakes.files.some(({ mentions }) => mentions.some(({ meanings }) => meanings.length > 0));
  const lost: Possible[] = [];
  for (const { path, text, mention, edit } of places) {
    const others = mention.meanings.filter((meaning) => !isRenamed(meaning) && !scopeKeys.has(keyOf(meaning)));
    if (edit?.isUse && isTaken && others.some(({ kind }) => kind !== "unknown")) {
      const refusal = `"${newName}" would be shadowed, or mean something else, at ${edit.file}:${edit.line}. Choose another name.`;
      return { refusal, lost };
    }
    if (edit?.isUse && others.length === mention.meanings.length)
      lost.push({ file: edit.file, line: edit.line, reason: LOST });
    if (!edit && meaningsOf(mention).some(isCaptured)) {
      const line = new LineMap(text).lineAt(mention.start);
      const refusal = `"${newName}" would collide with or shadow the "${newName}" at ${path}:${line}. Choose another name.`;
      return { refusal, lost };
    }
  }
  return { lost };
}
