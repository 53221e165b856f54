import type { SchemaObject } from "../../../catalog/types.ts";
import { CATEGORIES, MAX_CONTENT, SCOPES, TRUST } from "../../features/memory/fact.ts";
import { choice, count, flag, name } from "../schema.ts";

export const DEFAULT_LIMIT = 10;
const MAX_LABELS = 20;
const MAX_LABEL = 300;

const label = (description?: string): SchemaObject => ({ ...name(description), maxLength: MAX_LABEL });
const labels = (description: string): SchemaObject => ({
  type: "array",
  items: label(),
  maxItems: MAX_LABELS,
  description,
});
const share = (fallback: number): SchemaObject => ({ type: "number", minimum: 0, maximum: 1, default: fallback });
const scope = (description: string): SchemaObject => ({ ...choice(...SCOPES), description });

export const READ_SCOPE = { memory_scope: scope("Without it, both") };

export const FILTERS = {
  ...READ_SCOPE,
  category: choice(...CATEGORIES),
  min_trust: share(TRUST.shownFrom),
  limit: count(DEFAULT_LIMIT),
};

export const WRITING = {
  memory_scope: scope("Without it, project. A user fact holds in every project"),
  dry_run: flag("Only show what would change"),
};

export const FIELDS = {
  content: { ...name("One lasting statement. Never a credential"), maxLength: MAX_CONTENT },
  category: choice(...CATEGORIES),
  tags: labels("Words to find it by"),
  entities: labels("What it is about: node ids, paths or plain names"),
  trust: share(TRUST.initial),
  metadata: { type: "object" },
};

export const SOURCE_LABEL = label("Where it was learnt");

/** Each write is one transaction, and a second add returns the first one's fact. */
export const MUTATION = {
  read_only: false,
  group: "memory",
  policy: { preview: { by_default: false }, idempotent: true },
};
