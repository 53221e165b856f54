import { posix } from "node:path";

type Strength = (file: string) => number;

const MAJORITY = 0.6;
/** A subfolder with this many of a group's files speaks for them. */
const FILES_FOR_A_FOLDER = 4;
/** File names that say less than the name of their folder. */
const ENTRY_STEMS = new Set(["index", "mod", "__init__"]);
/** Names that any part of any project could have. */
const VAGUE =
  /^_*(types?|utils?|helpers?|common|constants|errors?|exceptions?|base|src|lib|internal|index|init|main)_*$/i;

/**
 * The folder that holds most of the links, if one does, and the two best connected files or subfolders in it:
 * `auth: session, token`.
 */
export function nameOfFiles(files: string[], strength: Strength): string {
  const folder = mainFolder(files, strength);
  const inside = files.filter((file) => file.startsWith(folder));
  const subfolderOf = (file: string) => /^[^/]+(?=\/)/.exec(file.slice(folder.length))?.[0] ?? "";
  const subfolders = Map.groupBy(inside, subfolderOf);
  const partOf = (file: string) => {
    const subfolder = subfolderOf(file);
    const speaks = subfolder !== "" && (subfolders.get(subfolder)?.length ?? 0) >= FILES_FOR_A_FOLDER;
    return speaks && !VAGUE.test(subfolder) ? subfolder : stemOf(file);
  };
  const shortFolder = folder
    .split("/")
    .filter((part) => part !== "" && part !== "src")
    .slice(-2);
  const parts = [...Map.groupBy(inside, (file) => partOf(file).toLowerCase()).values()]
    .map((members) => ({
      name: partOf(members[0] as string),
      total: members.reduce((sum, file) => sum + strength(file), 0),
    }))
    .sort((a, b) => b.total - a.total)
    .map(({ name }) => name);
  const telling = parts.filter((name) => !VAGUE.test(name) && !shortFolder.includes(name));
  const leading = (telling.length > 0 ? telling : parts).slice(0, 2).join(", ");
  return shortFolder.length > 0 ? `${shortFolder.join("/")}: ${leading}` : leading;
}

/** The deepest folder, with its final slash, that has a clear majority of the strength under it. */
function mainFolder(files: string[], strength: Strength): string {
  const totals = new Map<string, number>();
  for (const file of files) {
    for (const { index } of file.matchAll(/^|(?<=\/)/g)) {
      const folder = file.slice(0, index);
      totals.set(folder, (totals.get(folder) ?? 0) + strength(file));
    }
  }
  const majority = MAJORITY * (totals.get("") ?? 0);
  return [...totals].findLast(([, total]) => total >= majority)?.[0] ?? "";
}

function stemOf(file: string): string {
  const { dir, name } = posix.parse(file);
  return ENTRY_STEMS.has(name) && dir ? posix.basename(dir) : name;
}
