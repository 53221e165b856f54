import { isRecord } from "../workspace/json.ts";
import { providerSchema } from "./provider-schema.ts";
import { keywordsOf, typesOf, unionOf } from "./schema.ts";
import type { CatalogEntry, SchemaObject } from "./types.ts";

export interface Skipped {
  name: string;
  reason: string;
}

export interface UsableEntries {
  tools: CatalogEntry[];
  skipped: Skipped[];
}

const TOOL_NAME = /^[a-zA-Z][\w-]{0,63}$/;
const PARAMETER_NAME = /^[\w.-]{1,64}$/;
const JSON_TYPES = ["object", "array", "string", "integer", "number", "boolean", "null"];

/** Sets aside each entry for which a provider would refuse the whole request. Of two namesakes the first stays. */
export function usableEntries(entries: readonly unknown[]): UsableEntries {
  const tools = new Map<string, CatalogEntry>();
  const skipped: Skipped[] = [];
  for (const [index, given] of entries.entries()) {
    const entry = isRecord(given) ? given : {};
    const name = typeof entry.name === "string" ? entry.name : `entry ${index + 1}`;
    const reason = tools.has(name)
      ? "an earlier tool has the same name"
      : (nameProblem(name) ?? schemaProblem(entry.parameters ?? {}));
    if (reason) skipped.push({ name, reason });
    else tools.set(name, completed(name, entry));
  }
  return { tools: [...tools.values()], skipped };
}

export function nameProblem(name: string): string | undefined {
  return TOOL_NAME.test(name) ? undefined : "a tool needs a name of at most 64 letters, digits, _ and -";
}

function schemaProblem(schema: unknown): string | undefined {
  if (!isRecord(schema) || (schema.type && !typesOf(schema).includes("object"))) {
    return "its parameters are not described as an object";
  }
  try {
    return declaredProblem(providerSchema(schema));
  } catch (error) {
    return `its schema is faulty: ${(error as Error).message}`;
  }
}

function declaredProblem(schema: SchemaObject): string | undefined {
  const { properties = {}, required = [], items, additionalProperties } = schema;
  const key = Object.keys(properties).find((name) => !PARAMETER_NAME.test(name));
  if (key !== undefined) return `providers refuse the parameter name ${JSON.stringify(key)}`;
  const type = typesOf(schema).find((name) => !JSON_TYPES.includes(name));
  if (type !== undefined) return `its schema has the unknown type ${JSON.stringify(type)}`;
  if (!Array.isArray(required)) return "its schema has a `required` that is not a list";
  const children = [...Object.values(properties), items, additionalProperties, ...unionOf(schema)];
  return children.filter(isRecord).map(declaredProblem).find(Boolean);
}

function completed(name: string, entry: Record<string, unknown>): CatalogEntry {
  const schema = keywordsOf(entry.parameters);
  return {
    ...entry,
    name,
    description: typeof entry.description === "string" ? entry.description : "",
    parameters: Object.keys(schema).length > 0 ? schema : { type: "object", properties: {} },
    read_only: entry.read_only === true,
  };
}
