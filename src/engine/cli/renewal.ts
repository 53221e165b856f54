/**
 * Brings a resting session back to the size that it started with. The C library keeps most memory that was freed, so
 * the process runs its own program again in place: its id and its pipes stay, and its client notices nothing.
 */
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { storeDirectory } from "../../workspace/home.ts";
import type { Request } from "../api/engine.ts";
import type { GuardState } from "../api/guard.ts";
import { shrinkHeap } from "../base/idle.ts";
import { holdsNoIndex, whenResting } from "../index/rest.ts";

/** All that a session knows and its indexes do not. */
export interface Carried {
  guard?: GuardState;
  project?: Pick<Request, "cwd" | "exclude">;
}

const MOST_RESTING_BYTES = 110 * 2 ** 20;
/** Lets the workers that were just ended be collected, which the next program could not do. */
const DELAY_MS = 1000;
const IS_RENEWED = "PI_TRACEDECAY_RENEWED";

const carriedFile = () => join(storeDirectory("guards"), `session-${process.pid}`);

/** `stateIfIdle` gives nothing while a request is half read, under way or half answered. */
export function renewWhenResting(stateIfIdle: () => Carried | undefined): void {
  function attempt(): void {
    if (!holdsNoIndex() || process.memoryUsage.rss() <= MOST_RESTING_BYTES) return;
    const state = stateIfIdle();
    if (state) renew(state);
    else setTimeout(attempt, DELAY_MS).unref();
  }
  whenResting(() => {
    shrinkHeap();
    setTimeout(attempt, DELAY_MS).unref();
  });
}

function renew(state: Carried): void {
  const { execPath, execArgv, argv, env } = process;
  // An upgrade may have removed either, and a failure of the call itself ends the process.
  if (process.versions.bun || !process.execve || ![execPath, argv[1] ?? ""].every(existsSync)) return;
  try {
    mkdirSync(storeDirectory("guards"), { recursive: true, mode: 0o700 });
    writeFileSync(carriedFile(), serialize(state), { mode: 0o600 });
    process.execve(execPath, [execPath, ...execArgv, ...argv.slice(1)], { ...env, [IS_RENEWED]: "1" });
  } catch {
    // On Windows, or with a full disk, the session stays as large as it is.
    takeFile();
  }
}

export function takeCarried(): Carried {
  if (!process.env[IS_RENEWED]) return {};
  delete process.env[IS_RENEWED];
  return takeFile();
}

function takeFile(): Carried {
  try {
    const saved = readFileSync(carriedFile());
    rmSync(carriedFile());
    return deserialize(saved);
  } catch {
    return {};
  }
}
