/** Reads the files that an edit may change. */
import { isUtf8 } from "node:buffer";
import { lstatSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathInside } from "../../../workspace/paths.ts";
import { Refusal } from "../../base/refusal.ts";
import { decode } from "../../index/scan/read-file.ts";

const MAX_FILE_MEGABYTES = 8;

export interface SourceFile {
  /** Relative to the root, with links resolved. */
  path: string;
  /** Encodes back to the very bytes of the file. */
  content: string;
  /** `content` as the index sees it: without its byte order mark, and with LF where lines end in a lone CR. */
  text: string;
  /** It does not exist yet. */
  isNew?: boolean;
}

/** Reads a file that an edit may change, and refuses any other. */
export function readSourceFile(root: string, requested: string): SourceFile {
  const path = editablePath(root, requested);
  const bytes = readBytes(root, path);
  if (!isUtf8(bytes)) {
    throw new Refusal("unsupported", "not_utf8", `${path} is not valid UTF-8. Convert it before you edit it.`);
  }
  return { path, content: bytes.toString(), text: decode(bytes) };
}

/** Empty for a link, and for a file that is binary, huge or gone. */
export function textOrNothing(root: string, path: string): string {
  try {
    const file = readSourceFile(root, path);
    return file.path === path ? file.text : "";
  } catch {
    return "";
  }
}

export const endsLinesWithCr = ({ content, text }: SourceFile): boolean => !content.endsWith(text);

/** Like `readSourceFile`, but a free path in a folder that exists gives an empty file. */
export function readOrBegin(root: string, requested: string): SourceFile {
  const path = editablePath(root, requested);
  return isFree(root, path) ? { path, content: "", text: "", isNew: true } : readSourceFile(root, requested);
}

function isFree(root: string, path: string): boolean {
  const target = join(root, path);
  try {
    return statSync(dirname(target)).isDirectory() && !lstatSync(target, { throwIfNoEntry: false });
  } catch {
    return false;
  }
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
