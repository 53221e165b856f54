import { stripVTControlCharacters } from "node:util";
import type { RunResult } from "../../process/run.ts";
import { describeFailure } from "../run-failure.ts";

const SUPPORTED_VERSIONS = "0.4 or a later 0.x";
const CANNOT_OPEN = /^(?:Database Connection Error|Critical Error): (.*)/m;
const LOCKED = /Could not set lock on file/;
const DAMAGED =
  /not a valid \w+ database file|Reading past the end of the file|Failed to replay wal|Corrupted wal|KU_UNREACHABLE|unordered_map::at|database file with a different version/i;

/** A run of `cgc` that did not do its work. Only an `unknown` one can have opened the database. */
export class CgcFailure extends Error {
  readonly kind: "locked" | "damaged" | "unknown";

  constructor(kind: CgcFailure["kind"], message: string) {
    super(message);
    this.kind = kind;
  }
}

/** Banners go to stderr, and most errors to stdout. */
const outputOf = ({ stdout, stderr }: RunResult): string => stripVTControlCharacters(`${stderr}\n${stdout}`);

/** Exit code 0 proves nothing, as `cgc` also gives it after errors: a run counts only if its output has `marker`. */
export function expectMarker(verb: string, marker: RegExp, result: RunResult, timeoutMs: number): RegExpExecArray {
  const output = outputOf(result);
  const match = marker.exec(output);
  if (match && result.ending === "exited" && result.exitCode === 0) return match;
  const cause = CANNOT_OPEN.exec(output)?.[1];
  const unwrapped = output.replace(/\s+/g, " ");
  if (LOCKED.test(unwrapped)) throw new CgcFailure("locked", "Another process has the database open.");
  if (cause && DAMAGED.test(unwrapped)) throw new CgcFailure("damaged", cause.trim());
  const doubt = result.exitCode === 0 ? "gave an answer that is not understood, and " : "";
  throw new CgcFailure("unknown", `cgc ${verb} ${doubt}${describeFailure(result, timeoutMs, output)}`);
}

export function checkSupported(version: string): void {
  const [major, minor = 0] = version.split(".").map(Number);
  if (major === 0 && minor >= 4) return;
  throw new CgcFailure("unknown", `cgc ${version} is not supported. Install ${SUPPORTED_VERSIONS}.`);
}
