import type { JsonSchema, SchemaObject } from "../catalog/types.ts";
import type { Tool } from "./backend.ts";

const schemas = new WeakMap<Tool, SchemaObject>();

/** The arguments that the bridge acts on itself and keeps from the backend. */
export function bridgeArguments({ entry, backend }: Tool): Record<string, JsonSchema> {
  const lacks = (key: string) => !entry.parameters.properties?.[key];
  return {
    ...(entry.read_only && !backend.verbatim && lacks("project") && { project: { type: "string" } }),
    ...(entry.policy?.token_budget && lacks("max_tokens") && { max_tokens: { type: "integer", minimum: 1 } }),
    // The bridge pages the answers that it cut itself, even where the backend's own `retrieve` cannot page.
    ...(entry.read_only && !lacks("handle") && lacks("offset") && { offset: { type: "integer", minimum: 0 } }),
  };
}

/** What a caller may pass. The object is the same each time, so its validator is compiled once. */
export function callSchema(tool: Tool): SchemaObject {
  const { parameters } = tool.entry;
  const schema = schemas.get(tool) ?? {
    ...parameters,
    properties: { ...parameters.properties, ...bridgeArguments(tool) },
  };
  schemas.set(tool, schema);
  return schema;
}
