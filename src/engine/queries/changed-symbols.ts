import { findProgram } from "../../process/find.ts";
import { ownershipRefusal } from "../../workspace/git-refusal.ts";
import { LIMITS } from "../base/limits.ts";
import type { CodeSymbol } from "../model/graph.ts";
import type { Project } from "../model/project.ts";
import { decode } from "../scan/read-file.ts";
import { passagesOf } from "../search/passages.ts";

/** Each comparison starts git once. */
const MAX_COMPARED = 100;
const GIT_TIMEOUT_MS = 10_000;

export interface FileChanges {
  path: string;
  /** Added or changed, not counting changes inside a member. The file's own node stands for its top-level code. */
  modified: CodeSymbol[];
  /** As they were at HEAD. */
  removed: CodeSymbol[];
  /** Still declared, and no longer exported. */
  hidden: CodeSymbol[];
  /** Set if no difference from HEAD could be told, so that `modified` is all that the file holds. */
  whyWhole?: string;
}

/** The reasons for `whyWhole` that are an answer from git, and no failure to get one. */
export const NEW_FILE = "git HEAD does not hold it";
export const UNCHANGED = "no code in it differs from git HEAD";

/** `paths` are indexed or deleted files. */
export async function changesSinceHead(project: Project, paths: readonly string[]): Promise<FileChanges[]> {
  const changes: FileChanges[] = [];
  for (const [index, path] of paths.entries()) {
    const compared =
      index < MAX_COMPARED ? await compare(project, path) : `only ${MAX_COMPARED} files are compared with git HEAD`;
    if (typeof compared !== "string") changes.push(compared);
    else changes.push({ path, modified: [...project.symbolsIn(path)], removed: [], hidden: [], whyWhole: compared });
  }
  return changes;
}

/** The differences, or why there are none to tell. */
async function compare(project: Project, path: string): Promise<FileChanges | string> {
  const content = await committedContent(project.root, path);
  if (typeof content === "string") return content;
  const text = project.files.has(path) ? project.read(path) : "";
  if (decode(content) === text) return UNCHANGED;
  const earlier = await symbolsOf(path, content);
  if (!earlier) return "its version at git HEAD does not parse";

  const before = codeById(path, decode(content), earlier);
  const after = codeById(path, text, project.symbolsIn(path));
  const modified = [...after].flatMap(([id, code]) => (before.get(id) === code ? [] : (project.symbol(id) ?? [])));
  const removed = earlier.filter(({ id }) => !after.has(id) && !project.symbol(id));
  const hidden = earlier.filter(({ id, exported }) => exported && project.symbol(id)?.exported === false);
  return modified.length + removed.length > 0 ? { path, modified, removed, hidden } : UNCHANGED;
}

async function symbolsOf(path: string, content: Uint8Array): Promise<CodeSymbol[] | undefined> {
  const outline = await (await import("../parse/parse-one.ts")).parseOne(path, content);
  return outline && "symbols" in outline ? outline.symbols : undefined;
}

/** Blank lines and line ends are no change. */
function codeById(path: string, text: string, symbols: readonly CodeSymbol[]): Map<string, string> {
  const plain = (code: string) => code.split("\n").flatMap((line) => line.trimEnd() || []);
  return new Map(passagesOf(path, text, symbols).map(({ id, code }) => [id, plain(code).join("\n")]));
}

/**
 * The file at HEAD, or why there is none. `git diff` would run the filters and helpers that a repository configures.
 * `cat-file`, kept from fetching, runs none.
 */
async function committedContent(root: string, path: string): Promise<Uint8Array | string> {
  const git = findProgram("git");
  if (!git) return "git is not installed";
  const { runProgram, succeeded } = await import("../../process/run.ts");
  const run = await runProgram({ file: git }, ["cat-file", "blob", `HEAD:./${path}`], {
    cwd: root,
    env: { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "", GIT_DIR: undefined, GIT_WORK_TREE: undefined, LC_ALL: "C" },
    timeoutMs: GIT_TIMEOUT_MS,
    maxOutputBytes: LIMITS.fileBytes,
  });
  if (succeeded(run)) return Buffer.from(run.stdout);
  if (ownershipRefusal(run.stderr)) {
    return "git refuses this repository because another user owns it (the user can allow it with git's safe.directory setting)";
  }
  if (run.stderr.includes("not a git repository")) return "this is no git repository";
  return run.ending === "exited" ? NEW_FILE : `git gave no version to compare with (${run.ending})`;
}
