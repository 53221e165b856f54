import { posix } from "node:path";
import { hashName, holdsAny } from "../parse/words.ts";
import type { Project } from "../project.ts";
import type { FileRecord, FileTable } from "../store/file-table.ts";
import { textOf } from "./link-project.ts";

/** After a larger change, such as a checkout, linking everything is about as quick. */
const MAX_MOVED = 100;
const ENDING = /(\.d)?\.[^.]+$/;
/** An alias such as `"lib-*"` or `"src/*Impl.ts"` builds a file's name from pieces. */
const PIECEWISE_ALIAS = /"[^"\s]*([\w-]\*|\*[\w-])[^"\s]*"/;

/**
 * The files in which an import may mean something else now that the `moved` paths have come or gone: those that spell
 * one of their names. Nothing if a moved file can be reached without spelling its name.
 */
export function filesThatMayImport(
  project: Project,
  files: FileTable,
  records: FileRecord[],
  moved: string[],
  manifests: FileRecord[],
): Set<string> | undefined {
  if (moved.length === 0) return new Set();
  if (moved.length > MAX_MOVED) return undefined;
  const names = moved.map((path) => posix.basename(path).replace(ENDING, ""));
  const hashes = new Set(names.map(hashName));
  if (names.includes("index") || hashes.has(undefined) || moved.some((path) => hasFolderBeside(files, path)))
    return undefined;

  function spells(path: string): boolean {
    const text = textOf(project, path) ?? "";
    return names.some((name) => spellsInPath(text, name));
  }
  if (manifests.some(({ path }) => spells(path) || PIECEWISE_ALIAS.test(textOf(project, path) ?? ""))) return undefined;
  const paths = records.map((record) => record.path);
  return new Set(paths.filter((path) => holdsAny(files.words(path), hashes as Set<number>) && spells(path)));
}

/** From inside `a/`, `..` and `.` may mean `a.ts`. */
function hasFolderBeside({ inventory }: FileTable, path: string): boolean {
  const folder = `${path.replace(ENDING, "")}/`;
  return inventory.usablePaths.some((other) => other.startsWith(folder));
}

/** As in `"./name"`, `"@name"` or `"lib/name.js"`, and unlike `name.length` or the word in a comment. */
function spellsInPath(text: string, name: string): boolean {
  for (let at = text.indexOf(name, 1); at > 0; at = text.indexOf(name, at + 1)) {
    if (/[^\w\s(.]/.test(text.charAt(at - 1)) && /["'`.?#/]/.test(text.charAt(at + name.length))) return true;
  }
  return false;
}
