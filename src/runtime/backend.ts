import type { Arguments, CatalogEntry } from "../catalog/types.ts";

export type BackendState = "unavailable" | "unindexed" | "indexing" | "busy" | "corrupt" | "stale" | "ready";

export interface BackendStatus {
  state: BackendState;
  /** A few words for the footer, such as the progress of indexing. */
  detail?: string;
}

/** Where a call goes. */
export interface Route {
  /** The working directory of the call. */
  directory: string;
  root: string;
  /** The linked worktree that asked, when `root` is another checkout that lends it an index. */
  borrower?: string;
}

export interface Call {
  entry: CatalogEntry;
  args: Arguments;
  route: Route;
  signal: AbortSignal;
  /** Hears of work that the call waits for, in a few words. */
  onProgress?(detail: string): void;
}

export interface Reply {
  /** `interrupted` means that the request may have taken effect; `failed` means that it did not. */
  outcome: "answered" | "failed" | "interrupted";
  text: string;
  data?: Record<string, unknown>;
  /** Warnings that must reach the model however much of the text is cut. */
  notes?: string[];
  /** A preview with the secrets that `text` and `data` mask. Only the approval dialog shows it. */
  unmaskedDiff?: string;
}

export interface Backend {
  /** The backend picks its own project, and its text reaches the model and codemode unchanged. */
  readonly verbatim?: boolean;
  /** Previews are cheap and local, so the bridge may ask for one to show at approval. */
  readonly previewsOnDemand?: boolean;
  /** It decides itself what runs when. In the bridge's queue, a quick call could wait behind slow ones. */
  readonly schedulesCalls?: boolean;
  /** Without it, a call goes to the project around its directory. */
  route?(directory: string, purpose: "read" | "write", signal: AbortSignal): Promise<Route>;
  send(call: Call): Promise<Reply>;
}

export interface Tool {
  entry: CatalogEntry;
  backend: Backend;
}

/** Stops a call before anything is sent. The message is the tool's error. */
export class NotSent extends Error {}
