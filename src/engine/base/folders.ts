/** Paths inside a project, whose root folder is `.`. */

export const folderOf = (path: string): string => path.slice(0, Math.max(0, path.lastIndexOf("/"))) || ".";
export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);

/** The folders around a file, innermost first. */
export function foldersAround(path: string): string[] {
  const folder = folderOf(path);
  return folder === "." ? [folder] : [folder, ...foldersAround(folder)];
}
