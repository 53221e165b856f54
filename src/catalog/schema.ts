import { isRecord } from "../workspace/json.ts";
import type { JsonSchema, SchemaObject } from "./types.ts";

/** The keywords of a schema. `true`, `false` and a missing schema have none. */
export const keywordsOf = (schema: unknown): SchemaObject => (isRecord(schema) ? schema : {});

export const typesOf = (schema: SchemaObject): string[] => [schema.type ?? []].flat();

/** The schemas listed under a keyword such as `anyOf`. */
export const listedUnder = (schema: SchemaObject, keyword: string): JsonSchema[] =>
  Array.isArray(schema[keyword]) ? schema[keyword] : [];

export const unionOf = (schema: SchemaObject): JsonSchema[] => [
  ...listedUnder(schema, "oneOf"),
  ...listedUnder(schema, "anyOf"),
];

export const propertyOf = (schema: SchemaObject, key: string): JsonSchema | undefined =>
  schema.properties && Object.hasOwn(schema.properties, key) ? schema.properties[key] : undefined;

export const mapValues = <From, To>(record: Record<string, From>, change: (value: From, key: string) => To) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value, key)]));

/** Follows a reference such as `#/$defs/Node`. Throws if it leads nowhere or out of the schema. */
export function resolveReference(root: SchemaObject, reference: string): JsonSchema {
  const [origin, ...steps] = reference.split("/");
  let target: unknown = origin === "#" ? root : undefined;
  for (const step of steps) {
    const key = decodeURIComponent(step).replaceAll("~1", "/").replaceAll("~0", "~");
    target = Object.getOwnPropertyDescriptor(target ?? {}, key)?.value;
  }
  if (isRecord(target) || typeof target === "boolean") return target;
  throw new Error(`the reference ${reference} leads to nothing in the schema`);
}

/** The given schemas with all that they refer to or branch into. */
export function applicableShapes(root: SchemaObject, schemas: unknown[]): SchemaObject[] {
  const shapes = new Set<SchemaObject>(schemas.filter(isRecord));
  for (const shape of shapes) {
    const referred = typeof shape.$ref === "string" ? resolveReference(root, shape.$ref) : undefined;
    const branches = [referred, shape.then, shape.else, ...listedUnder(shape, "allOf"), ...unionOf(shape)];
    for (const branch of branches.filter(isRecord)) shapes.add(branch);
  }
  return [...shapes];
}
