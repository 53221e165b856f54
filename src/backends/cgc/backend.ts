import type { BackendStatus } from "../../runtime/backend.ts";
import type { BackendSession } from "../graph-backend.ts";
import { CgcCli } from "./cli.ts";
import { fingerprintOf } from "./fingerprint.ts";
import { CgcFailure } from "./output.ts";
import { hasOtherWriter, readRecord, updateRecord } from "./record.ts";

export interface CgcStatus extends BackendStatus {
  /** Why, in a sentence or with the end of what `cgc` said. */
  reason: string;
  /** The database itself does not open, which no rebuild can mend. */
  isUnopenable?: boolean;
}

/** The detail of a stale index that may just as well be current. */
export const UNVERIFIED = "unverified";
const UNFINISHED = "The last run did not finish, so the graph may be partial.";
const EMPTY = "The index holds no files: a run was interrupted, cgc could not get its parsers, or there is no code.";
const INDEXING: CgcStatus = { state: "indexing", reason: "cgc is at work." };
const OTHER_WRITER: CgcStatus = { state: "busy", reason: "Another Pi session is indexing this workspace." };

/** The state of one workspace's CodeGraphContext index. One `cgc` runs at a time, and its failures become states. */
export class CgcBackend {
  readonly root: string;
  /** Nothing until the first check has ended. */
  status: CgcStatus | undefined;
  version: string | undefined;
  readonly #cli: CgcCli;
  readonly #session: BackendSession;
  #checking: Promise<CgcStatus> | undefined;
  #writing: Promise<CgcStatus> | undefined;

  constructor(file: string, root: string, session: BackendSession) {
    this.root = root;
    this.#cli = new CgcCli(file, root, session.signal);
    this.#session = session;
  }

  /** The gate at the start of a session. It writes only where the user agreed to that beforehand. */
  async start(): Promise<CgcStatus> {
    const status = await this.check();
    return status.state === "stale" && readRecord(this.root).autoSync ? this.write("replace") : status;
  }

  async check(): Promise<CgcStatus> {
    if (this.#writing) return INDEXING;
    this.#checking ??= this.#adopt(this.#classify()).finally(() => {
      this.#checking = undefined;
    });
    return this.#checking;
  }

  write(how: "create" | "replace"): Promise<CgcStatus> {
    this.#writing ??= this.#adopt(this.#index(how === "replace")).finally(() => {
      this.#writing = undefined;
    });
    return this.#writing;
  }

  /** After the session's signal is aborted, resolves when its programs are gone. */
  async close(): Promise<void> {
    await Promise.all([this.#checking, this.#writing]);
  }

  async #classify(): Promise<CgcStatus> {
    this.version ??= await this.#cli.supportedVersion();
    if (hasOtherWriter(readRecord(this.root))) return OTHER_WRITER;
    const files = await this.#cli.countIndexedFiles();
    const record = readRecord(this.root);
    if (hasOtherWriter(record)) return OTHER_WRITER;
    // Quitting Pi interrupts an automatic sync, and the consent to that sync covers doing it again.
    if (record.unfinished && record.autoSync) return { state: "stale", reason: UNFINISHED };
    if (files === undefined) return { state: "unindexed", reason: "This workspace has no index." };
    if (record.unfinished) return { state: "corrupt", reason: UNFINISHED };
    if (files === 0) return { state: "corrupt", reason: EMPTY };
    if (record.fingerprint) return this.#compare(record.fingerprint);
    return { state: "stale", detail: UNVERIFIED, reason: "The index was made outside Pi, so its age is unknown." };
  }

  async #compare(fingerprint: string): Promise<CgcStatus> {
    return fingerprint === (await fingerprintOf(this.root, this.#session.signal))
      ? { state: "ready", reason: "The index matches the files." }
      : { state: "stale", reason: "Files have changed since it was indexed." };
  }

  async #index(isReplacing: boolean): Promise<CgcStatus> {
    await this.#checking;
    this.#report(INDEXING);
    const fingerprint = await fingerprintOf(this.root, this.#session.signal);
    const before = readRecord(this.root);
    if (hasOtherWriter(before)) return OTHER_WRITER;
    updateRecord(this.root, { unfinished: true, writer: process.pid });
    try {
      await this.#cli.index(isReplacing);
    } catch (error) {
      const isUntouched = error instanceof CgcFailure && error.kind !== "unknown";
      updateRecord(this.root, { unfinished: !isUntouched || before.unfinished, writer: undefined });
      if (isUntouched) throw error;
      return { state: "corrupt", reason: (error as Error).message };
    }
    updateRecord(this.root, { fingerprint, unfinished: false, writer: undefined });
    // It reports success also when it could parse nothing.
    return this.#classify();
  }

  async #adopt(outcome: Promise<CgcStatus>): Promise<CgcStatus> {
    return this.#report(await outcome.catch(statusAfter));
  }

  #report(status: CgcStatus): CgcStatus {
    this.status = status;
    this.#session.statusChanged();
    return status;
  }
}

function statusAfter(error: Error): CgcStatus {
  const kind = error instanceof CgcFailure ? error.kind : "unknown";
  if (kind === "damaged") return { state: "corrupt", reason: error.message, isUnopenable: true };
  return { state: kind === "locked" ? "busy" : "unavailable", reason: error.message };
}
