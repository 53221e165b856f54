/** The parts of result schemas. A tool's `result` says what its data is promised to hold, and gives the library its types. */
import type { SchemaObject } from "../../catalog/types.ts";

type Fields = Record<string, SchemaObject>;

export const text = { type: "string" };
export const number = { type: "number" };
export const flag = { type: "boolean" };
export const textOrNull = { type: ["string", "null"] };
export const list = (items: SchemaObject): SchemaObject => ({ type: "array", items });
export const object = (always: Fields, sometimes: Fields = {}): SchemaObject => ({
  type: "object",
  properties: { ...always, ...sometimes },
  required: Object.keys(always),
});

export const SYMBOL = { id: text, name: text, kind: text, file: text, line: number };
export const symbol = object(SYMBOL);
export const symbols = list(symbol);
export const paths = list(text);
export const sites = list(object({ file: text, line: number }));
export const lines = list(object({ file: text, line: number, text }));
export const tests = list(object({ file: text, name: textOrNull, line: number }));
export const commands = list(object({ cwd: text, command: text }));
export const unread = list(object({ path: text, reason: text }));
export const aboutUses = (fields: Fields): SchemaObject => object(fields, { not_covered: unread });
