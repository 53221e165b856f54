import { crc32 } from "node:zlib";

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
