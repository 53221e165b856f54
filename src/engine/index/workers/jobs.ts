import type { ParsedFile, ReadSyntax } from "../parse/parse-file.ts";
import type { LinkedFile } from "../store/link-table.ts";

export interface ParseJob {
  /** `parse` gives what the index stores, and `detail` all of the syntax. */
  kind: "parse" | "detail";
  path: string;
  language: string;
  content: Uint8Array;
}

/** Links files from what is committed in an index. The sender holds the write lock, so that stays as it is. */
export interface LinkJob {
  kind: "link";
  /** The same for all jobs that see one state of the index. */
  round: string;
  root: string;
  indexFile: string;
  /** A sender that was suspended may wake to find another index at that path. */
  inode: number | undefined;
  paths: string[];
}

export type Job = ParseJob | LinkJob;

export interface Results {
  parse: ParsedFile;
  detail: ReadSyntax;
  link: LinkedFile[];
}

/** `isTransient` marks a failure that is not the job's fault. */
export type Outcome<Result = unknown> = { result: Result } | { failure: string; isTransient?: boolean };
