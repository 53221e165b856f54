import { createHash } from "node:crypto";

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The value at a dotted path, such as `meta.cursor`. */
export const valueAt = (root: unknown, path: string): unknown =>
  path.split(".").reduce((value, key) => (isObject(value) ? value[key] : undefined), root);

export function stringAt(root: unknown, path: string): string | undefined {
  const value = valueAt(root, path);
  return typeof value === "string" ? value : undefined;
}

export function stringsAt(root: unknown, path: string): string[] {
  const value = valueAt(root, path);
  return Array.isArray(value) ? value.filter((item) => typeof item === "string") : [];
}

/** The tool's own result, without the envelope that some tools put around it. */
export function payloadOf(data: JsonObject | undefined): JsonObject | undefined {
  const payload = valueAt(data, "outcome.value.payload");
  return isObject(payload) ? payload : data;
}

const withSortedKeys = (_key: string, value: unknown): unknown =>
  isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;

/** 24 hex digits that do not depend on the order of keys. */
export const digestOf = (value: unknown): string =>
  createHash("sha256").update(JSON.stringify(value, withSortedKeys)).digest("hex").slice(0, 24);
