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
  /** In place of a tool. The document's data is a `GuardReport`. */
  guard?: GuardEvent & {
    /** The last step whose breaks the agent was told. Without it, the files are only recorded, and there is no report. */
    heard?: number;
  };
}

/** A moment at which the guard looks at the files. */
export interface GuardEvent {
  /** What the agent has done since the last look. Without it, whatever differs is somebody else's doing. */
  work?: {
    /** Counts the agent's messages, from 1. */
    step: number;
    files: NamedFile[];
    /** It ran something that may have written any file. */
    isUnbounded: boolean;
  };
  /** The agent may write from this time on, in ms since 1970, so a look that comes late must leave that out. */
  until?: number;
}

/** A file that a tool was told to write. */
export interface NamedFile {
  path: string;
  /** Its bytes before that in base64, or null if it did not exist. Absent if they are not known. */
  earlier?: string | null;
}

export type GuardReport = {
  /** How many of the agent's breaks are open. */
  open: number;
  /** The step that made the newest of them. */
  newest: number;
  /** For the agent: those that it has not heard of. */
  note?: string;
  /** For the user: all of them. */
  notice?: string;
};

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
