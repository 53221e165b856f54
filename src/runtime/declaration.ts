import { providerSchema } from "../catalog/provider-schema.ts";
import { keywordsOf } from "../catalog/schema.ts";
import type { CatalogEntry, JsonSchema, SchemaObject } from "../catalog/types.ts";
import type { Tool } from "./backend.ts";
import { callSchema } from "./call-schema.ts";

/** What the model is told about a tool. The bridge enforces the whole schema, so this may say less. */
export interface Declaration {
  description: string;
  parameters: SchemaObject;
}

/** The everyday tools' share of the 8,000 characters that the package may add to a request. */
const EVERYDAY_BUDGET = 5500;
const MAX_SUMMARY_CHARS = 300;
const MAX_HINT_CHARS = 120;
const MAX_REPEATED_CHARS = 30;
/** Optional arguments that tune an answer in ways that a model rarely needs. */
const RARE_ARGUMENT =
  /^(?:format|mode|project_selector|prefer_symbol|admission_only|wait_for|(?:lexical|lazy|memory|resolve)_\w+|include_(?!code)\w+)$/;
/** The bridge enforces these and explains them when they are broken. */
const BOUNDS = ["minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems"];

export function declare(tool: Tool, description = tool.entry.description): Declaration {
  const { description: rule, ...parameters } = providerSchema(callSchema(tool));
  return { description: [description, rule].filter(Boolean).join(" "), parameters };
}

/** The hints that Pi and MCP have in common. */
export const annotationsOf = ({ read_only, policy }: CatalogEntry) => ({
  readOnlyHint: read_only,
  ...(!read_only && { destructiveHint: true, idempotentHint: policy?.idempotent }),
});

/** Declarations for tools that are in every request, in the most telling form that keeps the budget. */
export function declareEveryday(tools: Tool[]): Map<Tool, Declaration> {
  const declared = new Map(tools.map((tool) => [tool, declare(tool, summaryOf(tool))]));
  const sizeOf = (tool: Tool) => JSON.stringify({ name: tool.entry.name, ...declared.get(tool) }).length;
  const total = () => tools.reduce((sum, tool) => sum + sizeOf(tool), 0);
  const shrink = (tool: Tool, step: (schema: SchemaObject) => SchemaObject) => {
    const declaration = declared.get(tool) as Declaration;
    declaration.parameters = step(declaration.parameters);
  };

  const seen = new Set<string>();
  const tidy = (schema: SchemaObject) =>
    withHints(without(BOUNDS, withoutOptional(schema, RARE_ARGUMENT)), (hint) => onFirstUse(hint, seen));
  for (const tool of tools) shrink(tool, tidy);
  for (const step of STEPS) {
    for (const tool of tools.toSorted((a, b) => sizeOf(b) - sizeOf(a))) {
      if (total() <= EVERYDAY_BUDGET) return declared;
      shrink(tool, step);
    }
  }
  return declared;
}

const summaryOf = ({ entry }: Tool): string => (entry.policy?.summary ?? entry.description).slice(0, MAX_SUMMARY_CHARS);

function firstSentence(text: string): string {
  if (text.length <= MAX_HINT_CHARS) return text;
  const [sentence = ""] = text.replace(/\s+/g, " ").split(/(?<=\.) /);
  return sentence.length <= MAX_HINT_CHARS ? sentence : `${sentence.slice(0, MAX_HINT_CHARS - 1)}…`;
}

function mapProperties(schema: SchemaObject, change: (property: SchemaObject) => JsonSchema): SchemaObject {
  if (!schema.properties) return schema;
  const changed = Object.entries(schema.properties).map(([key, value]) => [
    key,
    typeof value === "boolean" ? value : change(value),
  ]);
  return { ...schema, properties: Object.fromEntries(changed) };
}

function withHints(schema: SchemaObject, rewrite: (hint: string) => string | undefined): SchemaObject {
  const { description, items, ...rest } = mapProperties(schema, (property) => withHints(property, rewrite));
  const hint = description && rewrite(description);
  return {
    ...rest,
    ...(items !== undefined && { items: typeof items === "boolean" ? items : withHints(items, rewrite) }),
    ...(hint && { description: hint }),
  };
}

function without(keywords: string[], schema: SchemaObject): SchemaObject {
  const { items, ...own } = mapProperties(schema, (property) => without(keywords, property));
  const kept = Object.fromEntries(Object.entries(own).filter(([keyword]) => !keywords.includes(keyword)));
  return items === undefined ? kept : { ...kept, items: without(keywords, keywordsOf(items)) };
}

/** Prose that many tools repeat stays on the first of them. */
function onFirstUse(hint: string, seen: Set<string>): string | undefined {
  const isRepeat = hint.length > MAX_REPEATED_CHARS && seen.has(hint);
  seen.add(hint);
  return isRepeat ? undefined : firstSentence(hint);
}

/** Left open, so that Pi passes on the keys that are not shown. */
function withoutOptional(schema: SchemaObject, keys: RegExp): SchemaObject {
  const { additionalProperties, properties = {}, ...rest } = schema;
  const kept = Object.entries(properties).filter(([key]) => !keys.test(key) || schema.required?.includes(key));
  return { ...rest, properties: Object.fromEntries(kept) };
}

/** Ways to say less, the smallest loss first. */
const STEPS: ((schema: SchemaObject) => SchemaObject)[] = [
  (schema) => without(["default", "additionalProperties"], schema),
  // An id goes back to the project that issued it by itself.
  (schema) => (schema.required?.includes("node_id") ? withoutOptional(schema, /^project$/) : schema),
  (schema) => withoutOptional(schema, /^(?:layout|severity|max_code_blocks|max(?:imum)?_diagnostics)$/),
  (schema) => without(["description"], schema),
  (schema) => withoutOptional(schema, /^project$/),
  (schema) => mapProperties(schema, ({ type, items }) => ({ type, ...(items !== undefined && { items: {} }) })),
  (schema) => withoutOptional(schema, /./),
];
