/** What the guard knows of one agent session, between the processes of its hooks. */
import { mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { deserialize, serialize } from "node:v8";
import { storeDirectory } from "../../../workspace/home.ts";
import { PACKAGE_VERSION } from "../../../workspace/package.ts";
import { shortDigest } from "../../../workspace/short-digest.ts";
import type { GuardState } from "../../api/guard.ts";

export interface HookSession {
  guard: GuardState;
  step: number;
  heard: number;
  /** The files were recorded before a call whose work has not been judged yet. */
  isAtWork: boolean;
}

const LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;
const LOCK_WAIT_MS = 15_000;

/** Saves what `work` leaves in the session. Hooks of parallel calls take turns, and one that is killed changes nothing. */
export async function withSession<Result>(key: string, work: (session: HookSession) => Promise<Result>) {
  const folder = storeDirectory("guards");
  // It holds the texts of uncommitted files.
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const file = join(folder, `${shortDigest(`${PACKAGE_VERSION} ${key}`)}.sqlite`);
  const database = open(file);
  try {
    const session = read(database) ?? { guard: { waiting: [] }, step: 0, heard: 0, isAtWork: false };
    if (!session.guard.latest) removeOld(folder);
    try {
      return await work(session);
    } finally {
      database.prepare("REPLACE INTO session VALUES (1, ?)").run(serialize(session));
      database.exec("COMMIT");
    }
  } finally {
    database.close();
  }
}

function open(file: string, mayStartAnew = true): DatabaseSync {
  const database = new DatabaseSync(file, { timeout: LOCK_WAIT_MS });
  try {
    database.exec("PRAGMA synchronous = OFF; BEGIN EXCLUSIVE");
    database.exec("CREATE TABLE IF NOT EXISTS session (id INTEGER PRIMARY KEY, data BLOB)");
    return database;
  } catch (error) {
    database.close();
    if (!mayStartAnew || !/not a database|malformed/.test(String(error))) throw error;
    rmSync(file);
    return open(file, false);
  }
}

/** Nothing for a new session, or one that another runtime wrote. */
function read(database: DatabaseSync): HookSession | undefined {
  try {
    const row = database.prepare("SELECT data FROM session").get();
    return row && deserialize(row.data as Uint8Array);
  } catch {
    return undefined;
  }
}

function removeOld(folder: string): void {
  for (const file of readdirSync(folder).map((name) => join(folder, name))) {
    const written = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - written > LIFETIME_MS) rmSync(file, { force: true });
  }
}
