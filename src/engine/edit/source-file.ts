import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathInside } from "../../workspace/paths.ts";
import { Refusal } from "../base/refusal.ts";

const MAX_FILE_MEGABYTES = 8;

export interface SourceFile {
  /** Relative to the root, with links resolved. */
  path: string;
  /** Encodes back to the very bytes of the file. */
  content: string;
  /** `content` without its byte order mark, as the index counts offsets. */
  text: string;
}

/** Reads a file that an edit may change, and refuses any other. */
export function readSourceFile(root: string, requested: string): SourceFile {
  const path = editablePath(root, requested);
  const bytes = readBytes(root, path);
  if (!isUtf8(bytes)) {
    throw new Refusal("unsupported", "not_utf8", `${path} is not valid UTF-8. Convert it before you edit it.`);
  }
  const content = bytes.toString();
  return { path, content, text: content.replace(/^\uFEFF/, "") };
}

function editablePath(root: string, requested: string): string {
  const path = pathInside(root, requested);
  if (path === undefined) {
    const message = `${requested} leads outside the project ${root}. Give a path inside it.`;
    throw new Refusal("invalid_request", "path_outside_project", message);
  }
  if (path.toLowerCase().split("/").includes(".git")) {
    throw new Refusal("invalid_request", "path_in_git", `${requested} belongs to git. Change it with a git command.`);
  }
  return path;
}

function readBytes(root: string, path: string): Buffer {
  const unreadable = (cause: string) => {
    const message = `Cannot read ${path || "."} in ${root}: ${cause}. Give the path of a file, from the project's root.`;
    return new Refusal("not_found_or_not_authorized", "file_unreadable", message);
  };
  try {
    const stats = statSync(join(root, path));
    if (!stats.isFile()) throw unreadable("it is not a file");
    if (stats.size <= MAX_FILE_MEGABYTES * 2 ** 20) return readFileSync(join(root, path));
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const { code } = error as NodeJS.ErrnoException;
    throw unreadable(code === "ENOENT" ? "it does not exist" : `the system answered ${code}`);
  }
  throw new Refusal("unsupported", "file_too_large", `${path} is over ${MAX_FILE_MEGABYTES} MB. Edit it another way.`);
}
