import type { OpenProject } from "../src/library/types.ts";

export type {
  CallOptions,
  OpenOptions,
  Problem,
  Project,
  ToolArguments,
  ToolDocument,
  ToolName,
  ToolResult,
} from "../src/library/types.ts";

/** Opens the project around `directory`. Nothing is indexed until the first call. */
export declare const openProject: OpenProject;
