import type { Question } from "../../languages/api/trace.ts";
import { groupOf, languageNamed, loadLanguage } from "../../languages/registry.ts";
import { type FileRecord, isUsable } from "../store/file-table.ts";
import type { Store } from "../store/store.ts";
import { changedAnswers, type FileChange, type FileState } from "./changed-answers.ts";
import { openFile, type Sources, snapshotOf } from "./stored-snapshot.ts";

/** Turns the pending changes into due files: those that changed, and those whose questions now have other answers. */
export async function planLinks({ files, links, extractions }: Store, sources: Sources): Promise<void> {
  if (files.pending.size === 0) return;
  const stateOf = (record?: FileRecord): FileState | undefined =>
    isUsable(record)
      ? {
          language: record.language,
          parts: record.parts,
          open: () => openFile(extractions, record),
          provides: () => extractions.provides(record.extraction as number),
        }
      : undefined;

  const changes: FileChange[] = [];
  const due = new Set(links.due);
  const gone: number[] = [];
  for (const { path, key, before } of files.pending.values()) {
    const after = files.records.get(path);
    if (before?.hash === after?.hash && before?.language === after?.language) continue;
    changes.push({ path, before: stateOf(before), after: stateOf(after) });
    if (after?.language) due.add(after.key);
    if (before?.language && !(after?.language && after.key === key)) gone.push(key);
  }

  const unchanged = files.byKey.values().filter(({ key, language }) => language && !due.has(key));
  const changed = new Map<string | undefined, Set<Question>>();
  for (const group of new Set(unchanged.map(({ language }) => groupOf(language as string)))) {
    const language = await loadLanguage(languageNamed(group));
    changed.set(group, changedAnswers(group, language, snapshotOf(sources), changes));
  }
  const changedFor = (key: number) => {
    const language = files.byKey.get(key)?.language;
    return language && !due.has(key) ? changed.get(groupOf(language)) : undefined;
  };
  links.markDue([...due, ...(changed.size > 0 ? links.askers(changedFor) : [])]);
  for (const key of gone) links.remove(key);
  files.clearPending();
  extractions.prune(files.byExtraction);
}
