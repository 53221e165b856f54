import { closeSync, constants, fstatSync, openSync, readFileSync } from "node:fs";

const FLAGS = constants.O_RDONLY | (constants.O_NOFOLLOW ?? 0) | (constants.O_NONBLOCK ?? 0);

/** Throws for a link, a pipe or a device, also when one took the file's place after the scan. */
export function readRegularFile(path: string): Buffer {
  const descriptor = openSync(path, FLAGS);
  try {
    if (!fstatSync(descriptor).isFile()) throw new Error("not a regular file");
    return readFileSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

export const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
