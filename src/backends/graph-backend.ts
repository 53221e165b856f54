import type { CatalogEntry } from "../catalog/types.ts";
import type { Backend, BackendStatus } from "../runtime/backend.ts";

export interface CatalogReport {
  /** Where the tools came from, for `/tracedecay doctor`. */
  origin: string;
  skipped: { name: string; reason: string }[];
}

/** `families` are those of the whole catalog's deferred tools, which may still be on their way. */
export type OnTools = (entries: CatalogEntry[], families: string[]) => void;

export const familiesOf = (tools: Pick<CatalogEntry, "group" | "policy">[]): string[] =>
  [...new Set(tools.flatMap(({ group, policy }) => (policy?.everyday ? [] : (group ?? "other"))))].sort();

/** A backend that serves the `tracedecay_*` tools. Reports are text for people. */
export interface GraphBackend extends Backend {
  readonly label: string;
  /** How a shell runs the same tools. */
  readonly shellCommand: string;
  readonly status: BackendStatus;
  /** Hands over tools as they become known, everyday ones first. */
  loadCatalog(onTools: OnTools): Promise<CatalogReport>;
  /** Whether the program was replaced since its catalog was loaded. */
  isCatalogOutdated(): boolean;
  /** Files may have changed: by a tool of Pi's (`edit`), or in any way while the user was typing (`prompt`). */
  noteActivity(kind: "edit" | "prompt"): void;
  /** Passes a moment in the session's life on to a backend that follows sessions. Resolves to a notice, if any. */
  forwardEvent?(event: { hook_event_name: string; session_id: string; reason?: string }): Promise<string>;
  describeProject(): Promise<string>;
  sync(): Promise<string>;
  version(): Promise<string>;
  close(): Promise<void>;
}

/** What a backend may ask of the session that it serves. */
export interface BackendSession {
  readonly cwd: string;
  /** Aborted when the session ends. */
  readonly signal: AbortSignal;
  /** Runs a task whose failure must not reach Pi. */
  background(task: () => unknown): void;
  statusChanged(): void;
  /** Shows a warning once, to the user and not to the model. */
  tellUser(message: string): void;
}
