import type { Project } from "../model/project.ts";

export interface Answer {
  /** All that the model reads. */
  text: string;
  /** Becomes `structuredContent`. */
  data: Record<string, unknown>;
}

export interface ToolContext {
  project: Project;
  /** The directory that the call came from. */
  cwd: string;
  /** Opens and refreshes the project around another directory. `rebuild` parses all anew and ends earlier views of it. */
  open(directory: string, options?: { rebuild?: boolean }): Promise<Project>;
}

/** `args` has passed the tool's schema. A handler throws a `Refusal` for a request that it cannot answer. */
export type Handler<Args> = (args: Args, context: ToolContext) => Answer | Promise<Answer>;

/** Handlers by full tool name. */
export type Handlers = Record<string, Handler<never>>;
