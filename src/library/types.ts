/** The library's public types. A caller's compiler reads this file, so it imports only generated types. */

import type { BuiltinResults } from "../generated/builtin-results.ts";
import type { BuiltinArguments } from "../generated/builtin-types.ts";

type Short<Name> = Name extends `tracedecay_${infer Rest}` ? Rest : Name;
type Full<Name, Table> = (Name & keyof Table) | (`tracedecay_${Name & string}` & keyof Table);

/** A tool's name, with or without `tracedecay_`. */
export type ToolName = keyof BuiltinArguments | Short<keyof BuiltinArguments>;
export type ToolArguments<Name extends ToolName> = BuiltinArguments[Full<Name, BuiltinArguments>];
/** The fields that are promised. A result may hold more. */
export type ToolResult<Name extends ToolName> = [Full<Name, BuiltinResults>] extends [never]
  ? Record<string, unknown>
  : BuiltinResults[Full<Name, BuiltinResults>];

export interface Problem {
  kind: string;
  code: string;
  message: string;
  retryable: boolean;
  details?: Record<string, unknown>;
}

/** What `pi-tracedecay tool <name> --json` prints. Test `isError` to tell a result from a refusal. */
export type ToolDocument<Name extends ToolName = ToolName> = { content: { type: "text"; text: string }[] } & (
  | { isError: false; structuredContent: ToolResult<Name> }
  | { isError: true; structuredContent: { problem: Problem } & Partial<ToolResult<Name>> }
);

export interface CallOptions {
  /** An aborted call rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?(progress: { phase: string; done: number; total: number }): void;
}

type CallParameters<Args> =
  Partial<Args> extends Args ? [args?: Args, options?: CallOptions] : [args: Args, options?: CallOptions];

export interface Project {
  /** The git worktree around the directory that was opened, or else that directory. */
  readonly root: string;
  /** Answers from the files as they are now. A mutating tool runs unasked. */
  call<Name extends ToolName>(name: Name, ...rest: CallParameters<ToolArguments<Name>>): Promise<ToolDocument<Name>>;
  /** Waits for the calls under way, then lets go of the index. */
  close(): Promise<void>;
}

export interface OpenOptions {
  /** Files to leave out, in gitignore syntax. */
  exclude?: string[];
}

export type OpenProject = (directory: string, options?: OpenOptions) => Promise<Project>;
