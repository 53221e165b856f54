import { isRecord } from "../workspace/json.ts";
import { applicableShapes, keywordsOf, propertyOf, typesOf, unionOf } from "./schema.ts";
import type { SchemaObject } from "./types.ts";

/**
 * Copies `value` without the nulls that models send for keys they mean to leave out.
 * A null stays where it is data: under a required key that allows it, in an array, or under a key no schema declares.
 */
export function withoutAbsentKeys(root: SchemaObject, value: unknown, schemas: unknown[] = [root]): unknown {
  const shapes = applicableShapes(root, schemas);
  if (shapes.length === 0) return value;
  if (Array.isArray(value)) {
    const items = shapes.map((shape) => shape.items);
    return value.map((item) => withoutAbsentKeys(root, item, items));
  }
  if (!isRecord(value)) return value;
  const kept = Object.entries(value)
    .filter(([key, item]) => item !== undefined && (item !== null || keepsNull(root, shapes, key)))
    .map(([key, item]) => {
      const declared = shapes.map((shape) => propertyOf(shape, key) ?? shape.additionalProperties);
      return [key, withoutAbsentKeys(root, item, declared)];
    });
  return Object.fromEntries(kept);
}

function keepsNull(root: SchemaObject, shapes: SchemaObject[], key: string): boolean {
  const declared = shapes.flatMap((shape) => propertyOf(shape, key) ?? []);
  if (declared.length === 0) return true;
  const required = shapes.some((shape) => shape.required?.includes(key));
  return required && applicableShapes(root, declared.map(keywordsOf)).some(allowsNull);
}

function allowsNull(shape: SchemaObject): boolean {
  if (shape.enum) return shape.enum.includes(null);
  if ("const" in shape) return shape.const === null;
  if (shape.type) return typesOf(shape).includes("null");
  return !shape.$ref && !shape.allOf && unionOf(shape).length === 0;
}
