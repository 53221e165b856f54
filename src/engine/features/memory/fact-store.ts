import { randomUUID } from "node:crypto";
import { existsSync, linkSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { flushFolder, makeFolder } from "../../../workspace/flush-folder.ts";
import { storeDirectory } from "../../../workspace/home.ts";
import { messageOf } from "../../base/message-of.ts";
import { Refusal } from "../../base/refusal.ts";
import { remedyFor } from "../edit/remedy.ts";
import { FACTS_FORMAT, type Scope } from "./fact.ts";
import { DamagedFacts, FactTable } from "./fact-table.ts";
import { claimProjectId, findProjectId, predecessorOf } from "./project-id.ts";

const WAIT_MS = 30_000;
/** SQLite's CORRUPT and NOTADB. */
const DAMAGE_CODES = [11, 26];
const SET_ASIDE = ".damaged-";

/**
 * The user's data, so no rebuild or pruning touches it. Each use opens the file anew, for one transaction. It has a
 * rollback journal and not a write-ahead log, which would keep copies of forgotten facts.
 */
export class FactStore {
  readonly scope: Scope;
  readonly #root: string;

  constructor(root: string, scope: Scope) {
    this.#root = root;
    this.scope = scope;
  }

  /** Nothing for a project that never had a fact. */
  get file(): string | undefined {
    if (!existsSync(storeDirectory("facts"))) return undefined;
    const name = this.scope === "user" ? "user" : findProjectId(this.#root);
    return name && fileNamed(name);
  }

  /** The store of another project that was at this path, while this one has none. */
  get predecessor(): { file: string; id: string; idFile: string } | undefined {
    const earlier = this.scope === "project" && !this.file ? predecessorOf(this.#root) : undefined;
    return earlier && existsSync(fileNamed(earlier.id)) ? { ...earlier, file: fileNamed(earlier.id) } : undefined;
  }

  /** Damaged stores that wait for the user. */
  get setAside(): string[] {
    const { file } = this;
    const names = file ? readdirSync(storeDirectory("facts")) : [];
    const isCopy = (name: string) =>
      name.startsWith(basename(file as string) + SET_ASIDE) && !name.endsWith("-journal");
    return names.filter(isCopy).map((name) => join(storeDirectory("facts"), name));
  }

  /** Nothing where no fact was ever written. */
  read<Result>(work: (table: FactTable) => Result): Result | undefined {
    const { file } = this;
    return file && existsSync(file) ? transact(file, "BEGIN", work) : undefined;
  }

  /** All of it is on the disk when this returns, and none of it if this throws. */
  write<Result>(work: (table: FactTable) => Result): Result {
    let file: string;
    try {
      makeFolder(storeDirectory("facts"), 0o700);
      file = fileNamed(this.scope === "user" ? "user" : claimProjectId(this.#root));
      if (!existsSync(file)) createStore(file);
    } catch (error) {
      throw failure(storeDirectory("facts"), error);
    }
    return transact(file, "BEGIN IMMEDIATE", work);
  }
}

const fileNamed = (name: string) => join(storeDirectory("facts"), `${name}.sqlite`);

/** It appears with its tables, so a file without them is damaged and not new. Of several processes the first wins. */
function createStore(file: string): void {
  const own = `${file}.${randomUUID()}.tmp`;
  try {
    const db = new DatabaseSync(own);
    try {
      db.exec(`BEGIN; ${FactTable.SCHEMA} PRAGMA user_version = ${FACTS_FORMAT}; COMMIT`);
    } finally {
      db.close();
    }
    try {
      linkSync(own, file);
    } catch {
      // Some file systems have no links.
      if (!existsSync(file)) renameSync(own, file);
    }
    flushFolder(storeDirectory("facts"));
  } finally {
    rmSync(own, { force: true });
  }
}

function transact<Result>(file: string, begin: "BEGIN" | "BEGIN IMMEDIATE", work: (table: FactTable) => Result) {
  let db: DatabaseSync | undefined;
  let inode: number | undefined;
  try {
    db = new DatabaseSync(file);
    inode = statSync(file).ino;
    db.exec(`PRAGMA busy_timeout = ${WAIT_MS}; PRAGMA secure_delete = ON; PRAGMA synchronous = EXTRA; ${begin}`);
    const format = db.prepare("PRAGMA user_version").get()?.user_version as number;
    if (format > FACTS_FORMAT) {
      throw new Refusal(
        "unavailable",
        "facts_too_new",
        `${file} was written by a later release. Upgrade pi-tracedecay.`,
      );
    }
    if (format === 0) throw new DamagedFacts("it is empty");
    const result = work(new FactTable(db));
    db.exec("COMMIT");
    return result;
  } catch (error) {
    const code = (error as { errcode?: number }).errcode;
    if (code === undefined && !(error instanceof DamagedFacts)) throw error;
    if (code !== undefined && !DAMAGE_CODES.includes(code & 0xff)) throw failure(file, error);
    db?.close();
    throw setAside(file, inode, error);
  } finally {
    if (db?.isOpen) db.close();
  }
}

function setAside(file: string, inode: number | undefined, error: unknown): Refusal {
  const copy = file + SET_ASIDE + new Date().toISOString().replaceAll(":", "-");
  // Another process may have been first, and begun a new store.
  const isStillThere = statSync(file, { throwIfNoEntry: false })?.ino === inode;
  for (const ending of ["-journal", ""])
    if (isStillThere && existsSync(file + ending)) renameSync(file + ending, copy + ending);
  const message =
    `The store of facts was damaged (${messageOf(error)}) and is set aside${isStillThere ? ` as ${copy}` : ""}. New facts start an empty one. ` +
    "Tell the user, who can restore a backup, import an export, or try SQLite's .recover on that file.";
  return new Refusal("unavailable", "facts_damaged", message);
}

const failure = (place: string, error: unknown) =>
  new Refusal(
    "execution_failed",
    "facts_unusable",
    `No fact was changed or lost, but ${place} cannot be used (${messageOf(error)}). ${remedyFor(error)}, then repeat the call.`,
  );
