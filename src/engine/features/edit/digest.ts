import { hash } from "node:crypto";
import { compareText } from "../../base/order.ts";

export const hashOf = (text: string): string => hash("sha256", text);

export const digestOfText = (text: string): string => `sha256:${hashOf(text)}`;

/** The same for equal values, in whatever order their keys were written. */
export const digestOf = (value: unknown): string => digestOfText(JSON.stringify(value, withSortedKeys));

function withSortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([left], [right]) => compareText(left, right)));
}
