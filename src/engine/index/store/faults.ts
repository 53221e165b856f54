import { DamagedIndex } from "./packing.ts";

/** The index file cannot be used now, though nothing is wrong with its content. */
export class UnusableIndex extends Error {}

/** Another process holds the write lock, and shows no sign of life. */
export class StuckIndex extends UnusableIndex {}

export type Fault = "busy" | "damaged" | "unusable";

// https://sqlite.org/rescode.html
const FAULTS: Record<number, Fault> = {
  1: "damaged", // ERROR: our statements are fixed, so the tables are not as we made them
  3: "unusable", // PERM
  5: "busy", // BUSY
  6: "busy", // LOCKED
  8: "unusable", // READONLY
  10: "unusable", // IOERR
  11: "damaged", // CORRUPT
  13: "unusable", // FULL
  14: "unusable", // CANTOPEN
  15: "busy", // PROTOCOL
  19: "damaged", // CONSTRAINT
  26: "damaged", // NOTADB
};

/** What an error says about the index, or nothing if it is about something else. */
export function faultOf(error: unknown): Fault | undefined {
  if (error instanceof DamagedIndex) return "damaged";
  if (error instanceof UnusableIndex) return "unusable";
  const code = (error as { errcode?: number } | undefined)?.errcode;
  return code === undefined ? undefined : FAULTS[code & 0xff];
}
