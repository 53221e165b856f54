import { closeSync, constants, fstatSync, openSync, readFileSync, readSync } from "node:fs";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

const FLAGS = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);

/** Throws for a link, a pipe or a device, also when one took the file's place after the scan. */
export function readRegularFile(path: string, maxBytes?: number): Buffer {
  const descriptor = openSync(path, FLAGS);
  try {
    if (!fstatSync(descriptor).isFile()) throw new Error("not a regular file");
    if (maxBytes === undefined) return readFileSync(descriptor);
    const head = Buffer.alloc(maxBytes);
    return head.subarray(0, readSync(descriptor, head));
  } finally {
    closeSync(descriptor);
  }
}

const LONE_CR = /\r(?!\n)/g;

/** UTF-8, or UTF-16 by its byte order mark. Where most lines end in a lone CR, each becomes an LF, which keeps every offset. */
export function decode(bytes: Uint8Array): string {
  const text = legacyHookDecode(bytes);
  const loneReturns = text.includes("\r") ? (text.match(LONE_CR)?.length ?? 0) : 0;
  return loneReturns > 0 && loneReturns >= text.split("\n").length ? text.replace(LONE_CR, "\n") : text;
}
