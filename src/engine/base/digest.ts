import { hash } from "node:crypto";

export const digest = (data: string | Uint8Array): string => hash("sha256", data).slice(0, 20);

/** FNV-1a: 32 bits, quick on short text, and only for uses that survive a collision. */
export function hashText(text: string, seed = 0x811c9dc5 | 0): number {
  let value = seed;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value;
}
