/** Turns a rename's plan into changes of files. */
import { changeOf, type FileChange, moveOf } from "../change.ts";
import { readSourceFile } from "../source-file.ts";
import type { RenamePlan } from "./model.ts";

export function changesOfRename(root: string, { edits, moves }: RenamePlan): FileChange[] {
  const byFile = Map.groupBy(edits, ({ file }) => file);
  return [...byFile.keys()].sort().flatMap((path) => {
    const [file, inFile = [], to] = [readSourceFile(root, path), byFile.get(path), moves?.get(path)];
    return to ? moveOf(file, inFile, to) : changeOf(file, inFile);
  });
}
