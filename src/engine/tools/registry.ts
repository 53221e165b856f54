import type { CatalogEntry, SchemaObject } from "../../catalog/types.ts";
import { compareText } from "../base/order.ts";
import { ANALYSIS } from "./analysis/index.ts";
import { CONVERSATIONS } from "./conversations/index.ts";
import { DIAGNOSTICS } from "./diagnostics/index.ts";
import { EDIT } from "./edit/index.ts";
import { GRAPH } from "./graph/index.ts";
import { MEMORY } from "./memory/index.ts";
import { MINDPLACE } from "./mindplace/index.ts";
import { REVIEW } from "./review/index.ts";
import { ROUTES } from "./routes/index.ts";
import { SEARCH } from "./search/index.ts";
import { SOURCE } from "./source/index.ts";
import { STATUS } from "./status/index.ts";
import type { Family } from "./tool.ts";

export const TOOLS: Family = {
  ...ANALYSIS,
  ...CONVERSATIONS,
  ...DIAGNOSTICS,
  ...EDIT,
  ...GRAPH,
  ...MEMORY,
  ...MINDPLACE,
  ...REVIEW,
  ...ROUTES,
  ...SEARCH,
  ...SOURCE,
  ...STATUS,
};

/** Their answers depend on nothing but the project, its git state and its facts, unless they change something. */
export const REPEATABLE: Family = { ...ANALYSIS, ...DIAGNOSTICS, ...EDIT, ...GRAPH, ...REVIEW, ...ROUTES, ...SEARCH };

/** They ask about few symbols, so a draft can answer them. It is known here so that one can start while they load. */
export const ANSWERS_EARLY: ReadonlySet<string> = new Set(
  ["context", "search", "find_exact_symbol", "source_body", "callers", "callees"].map((name) => `tracedecay_${name}`),
);

/** Loads every tool. */
export const allSpecs = (): Promise<CatalogEntry[]> =>
  Promise.all(Object.values(TOOLS).map(async (load) => (await load()).spec));

/** By tool, sorted. Loads every tool. */
export async function resultSchemas(): Promise<[string, SchemaObject][]> {
  const tools = await Promise.all(Object.values(TOOLS).map((load) => load()));
  const schemas = tools.flatMap(({ spec, result }): [string, SchemaObject][] => (result ? [[spec.name, result]] : []));
  return schemas.sort(([a], [b]) => compareText(a, b));
}
