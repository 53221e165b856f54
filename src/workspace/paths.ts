import { lstatSync, readlinkSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";

/**
 * `path` with every link resolved, also when its last parts do not exist yet. Where the file system ignores case, the
 * parts that exist are spelt as they are stored, so that one file has one path.
 */
export function realPathOf(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if (path === dirname(path) || (error as NodeJS.ErrnoException).code !== "ENOENT") return path;
    const parent = realPathOf(dirname(path));
    const isDanglingLink = lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
    return isDanglingLink ? realPathOf(resolve(parent, readlinkSync(path))) : join(parent, basename(path));
  }
}

/** The project-relative form of `path`, with `/`, or nothing if it leaves `root` through `..` or a link. */
export function pathInside(root: string, path: string): string | undefined {
  const fromRoot = relative(root, realPathOf(resolve(root, path)));
  const parts = fromRoot.split(sep);
  return parts[0] === ".." || isAbsolute(fromRoot) ? undefined : parts.join("/");
}
