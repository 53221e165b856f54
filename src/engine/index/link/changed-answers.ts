import { LRUCache } from "lru-cache";
import { folderOf, foldersAround, nameOf } from "../../base/folders.ts";
import { untilIdle } from "../../base/idle.ts";
import type { Language } from "../../languages/api/language.ts";
import type { OpenFile } from "../../languages/api/lookups.ts";
import type { Question } from "../../languages/api/trace.ts";
import { groupOf, groupsSteeredBy } from "../../languages/registry.ts";
import type { Layout } from "./layout.ts";
import type { Snapshot } from "./lookups.ts";
import { hasParts } from "./manifest-parts.ts";
import { QUESTIONS } from "./questions.ts";

/** An indexed file or a manifest at one time. */
export interface FileState {
  language?: string;
  parts?: Record<string, string>;
  /** Only for an indexed file. */
  open(): OpenFile;
  provides(): readonly string[];
}

/** A file that came has no `before`, and one that went no `after`. */
export interface FileChange {
  path: string;
  before?: FileState;
  after?: FileState;
}

/** The questions of one link group that `changes` answer differently. The snapshot is the project after them. */
export function changedAnswers(
  group: string,
  language: Language,
  { layout, providers }: Snapshot,
  changes: FileChange[],
): Set<Question> {
  const changed = new Set<Question>();
  const asSource = (state?: FileState) => (state?.language && groupOf(state.language) === group ? state : undefined);
  const arrivals = new Set<string>();
  /** How many providers each key has more than before. */
  const gains = new Map<string, number>();

  for (const { path, before, after } of changes) {
    changed.add(QUESTIONS.content(path)).add(QUESTIONS.anything());
    if (!before || !after || before.language !== after.language) {
      changed.add(QUESTIONS.exists(path)).add(QUESTIONS.filesNamed(nameOf(path)));
      if (groupsSteeredBy(path).includes(group)) changed.add(QUESTIONS.manifests());
    }
    if (hasParts(path)) for (const question of changedParts({ path, before, after })) changed.add(question);
    const [old, current] = [asSource(before), asSource(after)];
    const [oldKeys, keys] = [new Set(old?.provides()), new Set(current?.provides())];
    for (const key of oldKeys.symmetricDifference(keys))
      gains.set(key, (gains.get(key) ?? 0) + (keys.has(key) ? 1 : -1));

    if (old && current) {
      // Whoever asked something of a file also asked whether it exists, so this is needed only for one that stays.
      for (const key of differingKeys(language, old, current)) changed.add(QUESTIONS.answer(path, key));
    } else if (old || current) {
      changed.add(QUESTIONS.sources()).add(QUESTIONS.sourcesIn(folderOf(path)));
      if (current) arrivals.add(path);
      else for (const folder of emptiedFolders(layout, group, path)) changed.add(QUESTIONS.hasFolder(folder));
    }
  }
  for (const [key, gain] of gains) {
    changed.add(QUESTIONS.providers(key));
    const count = providers(group, key).length;
    if ((count === 0) !== (count === gain)) changed.add(QUESTIONS.isProvided(key));
  }
  for (const folder of newFolders(layout, group, arrivals)) changed.add(QUESTIONS.hasFolder(folder));
  return changed;
}

function changedParts({ path, before, after }: FileChange): Question[] {
  if ((before && !before.parts) || (after && !after.parts)) return [QUESTIONS.anyPart()];
  return Object.keys({ ...before?.parts, ...after?.parts }).flatMap((key) => {
    const digests = [before?.parts?.[key], after?.parts?.[key]];
    if (digests[0] === digests[1]) return [];
    return [QUESTIONS.part(path, key), ...digests.flatMap((one) => (one ? QUESTIONS.manifestsWith(key, one) : []))];
  });
}

/** By a file's facts. A review compares each version twice, and the next edit starts from the last one. */
const recent = untilIdle(new LRUCache<object, Map<string, string>>({ max: 8 }));

function answersOf(language: Language, file: OpenFile): Map<string, string> | undefined {
  if (!language.answers) return undefined;
  const answers = recent.get(file.facts as object) ?? language.answers(file);
  recent.set(file.facts as object, answers);
  return answers;
}

function differingKeys(language: Language, old: FileState, current: FileState): string[] {
  const [before, after] = [answersOf(language, old.open()), answersOf(language, current.open())];
  if (!before || !after) return [];
  return [...before.keys(), ...after.keys()].filter((key) => before.get(key) !== after.get(key));
}

const emptiedFolders = (layout: Layout, group: string, gone: string) =>
  foldersAround(gone).filter((folder) => !layout.group(group).folders.has(folder));

/** The folders that hold nothing but `arrivals`. */
function newFolders(layout: Layout, group: string, arrivals: Set<string>): Set<string> {
  const folders = new Set(arrivals.values().flatMap(foldersAround));
  if (folders.size === 0) return folders;
  for (const paths of layout.group(group).byFolder.values()) {
    const older = paths.find((path) => !arrivals.has(path));
    if (older) for (const folder of foldersAround(older)) folders.delete(folder);
  }
  return folders;
}
