/** `mod name;`, whose body is in another file. */
import { posix } from "node:path";

/** Starts the specifier of such a module. */
export const MOD = "mod ";
/** The key of the scopes that bind each path where such a module's file may lie, so that the file finds its parent. */
export const MODULES_KEY = "modules";

export const ownsFolder = (path: string): boolean => /(^|\/)(mod|lib|main)\.rs$/.test(path);

/** Any file can be the root of a test or a binary, and then its modules lie beside it. */
export function placesOf(name: string, from: string): string[] {
  const beside = posix.dirname(from);
  if (name.endsWith(".rs")) return [posix.join(beside, name)];
  const folders = ownsFolder(from) ? [beside] : [from.slice(0, -".rs".length), beside];
  return folders.flatMap((folder) => [posix.join(folder, `${name}.rs`), posix.join(folder, name, "mod.rs")]);
}
