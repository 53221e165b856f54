import { hash } from "node:crypto";

export const digest = (data: string | Uint8Array): string => hash("sha256", data).slice(0, 20);

/** FNV-1a: 32 bits, quick on short text, and only for uses that survive a collision. */
export const EMPTY_HASH = 0x811c9dc5 | 0;
export const FNV_PRIME = 0x01000193;

/** The hash of what `before` stands for, followed by one more unit. */
export const hashWith = (before: number, unit: number): number => Math.imul(before ^ unit, FNV_PRIME);

export function hashText(text: string, seed = EMPTY_HASH, start = 0, end = text.length): number {
  let value = seed;
  for (let at = start; at < end; at++) value = hashWith(value, text.charCodeAt(at));
  return value;
}
