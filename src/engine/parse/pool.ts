import { availableParallelism } from "node:os";
import { type ParseJob, type ParseOutcome, Parser } from "./parser.ts";

const MAX_PARSERS = Math.min(availableParallelism(), 4);
/** Less source than this is parsed before another process has started and warmed up. */
const BYTES_PER_PARSER = 1_000_000;
/** A parser holds several files, so that it has work while this process stores a result. */
const FILES_IN_FLIGHT = 4;

/** Stays up between calls, since an edit should not wait for a process to start. */
const warm = new Parser();
const parsers = [warm, ...Array.from({ length: MAX_PARSERS - 1 }, () => new Parser())];

process.on("exit", () => {
  for (const parser of parsers) parser.stop();
});

/** Runs `lane` several times at once, on as many parsers as `bytes` of source are worth. Throws the first error, once all have ended. */
export async function withParsers(bytes: number, lane: (parser: Parser) => Promise<void>): Promise<void> {
  const chosen = parsers.slice(0, 1 + Math.floor(bytes / BYTES_PER_PARSER));
  const errors: unknown[] = [];
  const start = (parser: Parser) => lane(parser).catch((error) => errors.push(error));
  await Promise.all(Array.from({ length: FILES_IN_FLIGHT }, () => chosen.map(start)).flat());
  if (errors.length > 0) throw errors[0];
}

export const parseOne = (job: ParseJob): Promise<ParseOutcome> => warm.parse(job);

/** Gives back the memory of all parsers but one. */
export function restParsers(): void {
  for (const parser of parsers) if (parser !== warm) parser.stop();
}
