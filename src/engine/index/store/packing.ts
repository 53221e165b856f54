import { crc32 } from "node:zlib";
import { hashText, hashWith } from "../../base/digest.ts";

const CHECKSUM_BYTES = 4;

/** SQLite checks the structure of its file but not the values in it, so each stored value carries a checksum. */
export class DamagedIndex extends Error {}

export function seal(payload: Uint8Array): Uint8Array {
  const sealed = Buffer.allocUnsafe(CHECKSUM_BYTES + payload.length);
  sealed.writeUInt32LE(crc32(payload));
  sealed.set(payload, CHECKSUM_BYTES);
  return sealed;
}

export function unseal(sealed: unknown): Buffer {
  if (sealed instanceof Uint8Array && sealed.length >= CHECKSUM_BYTES) {
    const bytes = Buffer.from(sealed.buffer, sealed.byteOffset, sealed.length);
    const payload = bytes.subarray(CHECKSUM_BYTES);
    if (bytes.readUInt32LE() === crc32(payload)) return payload;
  }
  throw new DamagedIndex("a stored value is missing or fails its checksum");
}

export const pack = (value: unknown): Uint8Array => seal(Buffer.from(JSON.stringify(value ?? null)));

export const unpack = <Value>(sealed: unknown): Value => JSON.parse(unseal(sealed).toString());

export const packNumbers = (numbers: Int32Array): Uint8Array =>
  seal(new Uint8Array(numbers.buffer, numbers.byteOffset, numbers.byteLength));

export const unpackNumbers = (sealed: unknown): Int32Array => new Int32Array(new Uint8Array(unseal(sealed)).buffer);

export type Cell = string | number | null;

/** The checksum of `cells` from `start` up to `end`. */
export function sumOf(cells: readonly Cell[], start = 0, end = cells.length, seed = 1): number {
  let sum = seed;
  for (let at = start; at < end; at++) {
    const cell = cells[at];
    sum = typeof cell === "string" ? hashText(cell, sum) : hashWith(sum, cell ?? -1);
  }
  return sum;
}

/** For a row that ends in the checksum of the cells before it, and then in `unsummed` more. */
export function checked<Row extends Cell[]>(row: Row, unsummed: number): Row {
  const end = row.length - 1 - unsummed;
  if (sumOf(row, 0, end) === row[end]) return row;
  throw new DamagedIndex("a stored row fails its checksum");
}

/** Text as SQLite gives it back: it cannot keep half of a surrogate pair, and may end a string at a NUL. */
export const storable = (text: string): string =>
  text.isWellFormed() && !text.includes("\0") ? text : text.toWellFormed().replaceAll("\0", "\ufffd");
