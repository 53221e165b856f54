import type { SchemaObject } from "../../catalog/types.ts";

const described = (schema: SchemaObject, description?: string): SchemaObject =>
  description ? { ...schema, description } : schema;

export const text = (description?: string): SchemaObject => described({ type: "string" }, description);
/** A string that may not be empty. */
export const name = (description?: string): SchemaObject => described({ type: "string", minLength: 1 }, description);
export const flag = (description?: string): SchemaObject => described({ type: "boolean" }, description);
export const choice = (...values: string[]): SchemaObject => ({ type: "string", enum: values });
/** `fallback` only documents the default. The handler applies it. */
export const count = (fallback: number, minimum = 1): SchemaObject => ({ type: "integer", minimum, default: fallback });
export const object = (properties: Record<string, SchemaObject>, ...required: string[]): SchemaObject => ({
  type: "object",
  properties,
  ...(required.length > 0 && { required }),
  additionalProperties: false,
});

export const NO_ARGUMENTS = object({});
export const NODE_ID = name("An id such as src/a.ts#Class.method, or a name");
export const PATHS: SchemaObject = { type: "array", items: name(), minItems: 1 };
