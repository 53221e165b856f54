import { isRecord, sortedJson } from "../workspace/json.ts";
import { shortDigest } from "../workspace/short-digest.ts";

export type JsonObject = Record<string, unknown>;

export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    return isRecord(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The value at a dotted path, such as `meta.cursor`. */
export const valueAt = (root: unknown, path: string): unknown =>
  path.split(".").reduce((value, key) => (isRecord(value) ? value[key] : undefined), root);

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
  return isRecord(payload) ? payload : data;
}

/** Does not depend on the order of keys. */
export const digestOf = (value: unknown): string => shortDigest(sortedJson(value));
