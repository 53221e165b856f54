/** What the indexed view and the draft of a project share. */
import { join } from "node:path";
import { pathInside } from "../../workspace/paths.ts";
import { messageOf } from "../base/message-of.ts";
import { Refusal } from "../base/refusal.ts";
import { MISSING, stampAt } from "../base/stamp.ts";
import type { CodeSymbol } from "../model/graph.ts";
import type { SkippedFile } from "../model/project.ts";
import { labelOf } from "./parse/stable-ids.ts";
import { noteLook } from "./scan/looked-at.ts";
import { readRegularFile } from "./scan/read-file.ts";
import type { FileRecord } from "./store/file-table.ts";

export function insidePath(root: string, path: string): string {
  const inside = pathInside(root, path);
  if (inside !== undefined) return inside;
  const message = `${path} is outside the project. Give a path under ${root}.`;
  throw new Refusal("not_found_or_not_authorized", "path_outside_project", message);
}

export function readInside(root: string, inside: string): Uint8Array {
  try {
    return readRegularFile(noteLook(join(root, inside)));
  } catch (error) {
    throw unreadable(root, inside, messageOf(error));
  }
}

export const unreadable = (root: string, path: string, cause: string): Refusal =>
  new Refusal(
    "not_found_or_not_authorized",
    "file_not_found",
    `${path} could not be read (${cause}). Give the path of a file, relative to ${root}.`,
  );

export function stampInside(root: string, path: string): string {
  const stamp = stampAt(noteLook(join(root, path)));
  return stamp === MISSING ? "" : stamp;
}

export function problemOf({ path, failure, summary }: Pick<FileRecord, "path" | "failure" | "summary">): SkippedFile[] {
  const [error, gap] = [summary?.syntaxErrors[0], summary?.gap];
  const reason =
    failure ??
    (error && `did not parse in full: syntax error at line ${error.line}: ${error.message}`) ??
    (gap && `did not parse in full: at line ${gap.line}: ${gap.message}`);
  return reason ? [{ path, reason }] : [];
}

/** An id that a symbol had before its namesakes went still finds it. */
export const symbolWithId = (symbols: readonly CodeSymbol[], id: string): CodeSymbol | undefined =>
  symbols.find((symbol) => symbol.id === id) ??
  symbols.find((symbol) => id.startsWith(symbol.id) && symbol.id + labelOf(symbol) === id);

export function fileNode({ path, summary }: Pick<FileRecord, "path" | "summary">): CodeSymbol {
  return {
    id: path,
    name: path.slice(path.lastIndexOf("/") + 1),
    kind: "file",
    file: path,
    line: 1,
    column: 1,
    start: 0,
    end: summary?.end ?? 0,
    startLine: 1,
    endLine: summary?.endLine ?? 1,
    signature: path,
    exported: false,
  };
}
