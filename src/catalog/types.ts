export type JsonSchema = boolean | SchemaObject;

export interface SchemaObject {
  type?: string | string[];
  description?: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  enum?: unknown[];
  additionalProperties?: JsonSchema;
  [keyword: string]: unknown;
}

export type Arguments = Record<string, unknown>;

/** What the bridge must know about a tool and cannot read from its schema. Dots in an argument name step into objects. */
export interface ToolPolicy {
  /** Declared in every request. Other tools wait behind `tool_search`. */
  everyday?: boolean;
  /** TraceDecay has no such tool, so the built-in engine serves it with either backend. */
  engine_only?: boolean;
  /** Declared in place of `description`, to keep requests small. */
  summary?: string;
  /** `dry_run: true` writes nothing; `by_default` is what a call without `dry_run` means. */
  preview?: { by_default: boolean };
  /** Arguments that hold a path which the tool writes to. */
  path_arguments?: string[];
  /** Arguments that name another project. */
  selector_arguments?: string[];
  /** An argument takes the call beyond the project when it has one of `values`, or any value if none is listed. */
  beyond_project?: { argument: string; values?: string[]; reaches: string }[];
  /** The argument with the idempotency key of an interrupted mutation, which a successful call settles. */
  settles?: string;
  /** Repeating the call does no harm, so an interrupted one needs no settling. */
  idempotent?: boolean;
  /** The argument that takes back the `next_cursor` of an answer. */
  cursor_argument?: string;
  /** The tool takes `max_tokens`. Where its schema lacks that key, the bridge applies it. */
  token_budget?: boolean;
}

export interface CatalogEntry {
  /** The full name, such as `tracedecay_context`. */
  name: string;
  description: string;
  parameters: SchemaObject;
  /** False when the effect is unknown. */
  read_only: boolean;
  /** The family that the guidance lists it under. */
  group?: string;
  policy?: ToolPolicy;
}

export interface CatalogSource {
  kind: "help" | "schemas" | "known-tools" | "hand-written";
  program: string;
  /** The build that `--version` prints, when the catalog was read from one. */
  version?: string;
  note?: string;
}

export interface Catalog {
  format: 1;
  source: CatalogSource;
  tools: CatalogEntry[];
}
