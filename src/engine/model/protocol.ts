/** `pi-tracedecay session` keeps indexes warm. It speaks one JSON document per line and ends when stdin closes. */

export interface SessionRequest {
  id: number;
  /** A directory in the project. */
  cwd: string;
  /** A full tool name. Without one, the request only brings the index and its links up to date. */
  tool?: string;
  args?: Record<string, unknown>;
  /** Extra ignore patterns, in gitignore syntax. */
  exclude: string[];
  /** The caller may have changed files, so even a scan from the last second is too old. */
  rescan: boolean;
  /** The caller shows previews to the user for approval, and so wants `unmaskedDiff`. */
  asksUser?: boolean;
}

/** Stops the request with this id, which is then answered with a refusal. */
export interface SessionCancel {
  cancel: number;
}

/** How a caller follows and stops long work. */
export interface Watch {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

export interface Progress {
  /** `waiting`: another process is updating the same index. */
  phase: "waiting" | "parsing" | "linking";
  done: number;
  total: number;
}

/** What `--json` prints. A refusal has `isError` and `structuredContent.problem`. */
export interface ToolDocument {
  content: { type: "text"; text: string }[];
  isError: boolean;
  structuredContent: Record<string, unknown>;
  /** A preview with its secrets, if the request has `asksUser`. */
  unmaskedDiff?: string;
}

export type SessionReply = { id: number; progress: Progress } | { id: number; document: ToolDocument };
