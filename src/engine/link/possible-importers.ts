import { posix } from "node:path";
import { type LanguageEntry, languageOf } from "../languages/registry.ts";
import type { Project } from "../model/project.ts";
import { hashName, holdsAny } from "../parse/words.ts";
import type { FileRecord, FileTable } from "../store/file-table.ts";
import { textOf } from "./link-project.ts";

/** After a larger change, such as a checkout, linking everything is about as quick. */
const MAX_MOVED = 100;
const ENDING = /(\.d)?\.[^.]+$/;
const WILDCARD_STRING = /"([^"\s*]*\*[^"\s]*)"(\s*:)?/g;
const PIECE_BESIDE_WILDCARD = /(?<![\w-])[\w-]+(?=\*)|(?<=\*)[\w-]+/g;

/**
 * The files in which an import may mean something else now that the `moved` paths have come or gone: those that spell
 * one of their names. Nothing if a moved file can be reached without spelling its name.
 */
export function filesThatMayImport(
  project: Project,
  files: FileTable,
  { importsInSurface }: LanguageEntry,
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

  if (importsInSurface) return haveLastingFolders(moved, records) ? new Set() : undefined;

  const read = (path: string) => textOf(project, path) ?? "";
  const spells = (text: string) => names.some((name) => spellsInPath(text, name));
  const mayAlias = (manifest: string) => spells(manifest) || buildsNames(manifest, moved);
  if (manifests.some(({ path }) => mayAlias(read(path)))) return undefined;
  const paths = records.map((record) => record.path);
  return new Set(paths.filter((path) => holdsAny(files.words(path), hashes as Set<number>) && spells(read(path))));
}

/** Whether each of the language's moved files lies beside one that stayed, so that no folder has come or gone. */
function haveLastingFolders(moved: string[], records: FileRecord[]): boolean {
  const folders = new Set(records.filter(({ path }) => !moved.includes(path)).map(({ path }) => posix.dirname(path)));
  return moved.every((path) => !languageOf(path)?.importsInSurface || folders.has(posix.dirname(path)));
}

/** An alias builds names from pieces: a key such as `"lib-*"` any name, a target such as `"src/*Impl.ts"` only some. */
function buildsNames(manifest: string, moved: string[]): boolean {
  return manifest.matchAll(WILDCARD_STRING).some(([, pattern = "", isKey]) => {
    const pieces = pattern.match(PIECE_BESIDE_WILDCARD) ?? [];
    return pieces.some((piece) => isKey || moved.some((path) => path.includes(piece)));
  });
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
