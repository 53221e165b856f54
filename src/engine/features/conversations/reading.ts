import { closeSync, createReadStream, openSync, readSync } from "node:fs";
import { digest } from "../../base/digest.ts";
import { type Entry, parseEntry } from "./entries.ts";

const NEWLINE = 10;
const TAIL_BYTES = 200;

/** Whole lines only: Pi may be in the middle of writing the last. */
export async function* linesFrom(file: string, start: number): AsyncGenerator<{ text: string; bytes: number }> {
  let pieces: Buffer[] = [];
  for await (let chunk of createReadStream(file, { start }) as AsyncIterable<Buffer>) {
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE)) {
      const line = Buffer.concat([...pieces, chunk.subarray(0, end + 1)]);
      yield { text: line.toString(), bytes: line.length };
      [pieces, chunk] = [[], chunk.subarray(end + 1)];
    }
    pieces.push(chunk);
  }
}

function readPart(file: string, start: number, bytes: number): Buffer {
  const [descriptor, part] = [openSync(file, "r"), Buffer.alloc(bytes)];
  try {
    return part.subarray(0, readSync(descriptor, part, 0, bytes, start));
  } finally {
    closeSync(descriptor);
  }
}

/** Of the bytes before `end`. It tells a file that grew from one that was written anew. */
export const tailOf = (file: string, end: number) =>
  digest(readPart(file, Math.max(0, end - TAIL_BYTES), Math.min(end, TAIL_BYTES)));

export const entryAt = ({ file, start, bytes }: { file: string; start: number; bytes: number }): Entry =>
  parseEntry(readPart(file, start, bytes).toString()) ?? {};
