import { findProgram } from "../../../process/find.ts";
import { runProgram, succeeded } from "../../../process/run.ts";
import { LIMITS } from "../../base/limits.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { parseOne } from "../../parse/parse-one.ts";
import { decode } from "../../scan/read-file.ts";
import { passagesOf } from "../../search/passages.ts";
import { linesOf } from "../shared/format.ts";

/** Each comparison starts git once. */
const MAX_COMPARED = 100;
const GIT_TIMEOUT_MS = 10_000;

export interface FileChanges {
  path: string;
  /** Added or changed, not counting changes inside a member. The file's own node stands for its top-level code. */
  modified: CodeSymbol[];
  /** Ids. */
  removed: string[];
  /** No difference from HEAD could be told, so `modified` is all that the file holds. */
  isWhole: boolean;
}

export async function changesSinceHead(project: Project, paths: readonly string[]): Promise<FileChanges[]> {
  const changes: FileChanges[] = [];
  for (const [index, path] of paths.entries()) {
    const compared = index < MAX_COMPARED ? await compare(project, path) : undefined;
    changes.push(compared ?? { path, modified: [...project.symbolsIn(path)], removed: [], isWhole: true });
  }
  return changes;
}

async function compare(project: Project, path: string): Promise<FileChanges | undefined> {
  const content = await committedContent(project.root, path);
  const text = project.read(path);
  if (!content || decode(content) === text) return undefined;
  const outcome = await parseOne(path, content);
  if (!outcome || "failure" in outcome) return undefined;

  const before = codeById(path, decode(content), outcome.symbols);
  const after = codeById(path, text, project.symbolsIn(path));
  const modified = [...after].flatMap(([id, code]) => (before.get(id) === code ? [] : (project.symbol(id) ?? [])));
  const removed = [...before.keys()].filter((id) => !after.has(id));
  return modified.length + removed.length > 0 ? { path, modified, removed, isWhole: false } : undefined;
}

/** Blank lines and line ends are no change. */
function codeById(path: string, text: string, symbols: readonly CodeSymbol[]): Map<string, string> {
  const plain = (code: string) => linesOf(code).flatMap((line) => line.trimEnd() || []);
  return new Map(passagesOf(path, text, symbols).map(({ id, code }) => [id, plain(code).join("\n")]));
}

/** `git diff` would run the filters and helpers that a repository configures. `cat-file`, kept from fetching, runs none. */
async function committedContent(root: string, path: string): Promise<Uint8Array | undefined> {
  const git = findProgram("git");
  if (!git) return undefined;
  const run = await runProgram({ file: git }, ["cat-file", "blob", `HEAD:./${path}`], {
    cwd: root,
    env: { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "", GIT_DIR: undefined, GIT_WORK_TREE: undefined },
    timeoutMs: GIT_TIMEOUT_MS,
    maxOutputBytes: LIMITS.fileBytes,
  });
  return succeeded(run) ? Buffer.from(run.stdout) : undefined;
}
