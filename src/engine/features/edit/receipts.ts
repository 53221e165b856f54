/** Stores the journals and receipts of edits. */
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { flushFolder, makeFolder } from "../../../workspace/flush-folder.ts";
import { storeDirectory } from "../../../workspace/home.ts";
import { writeAtomically } from "../../../workspace/write-atomically.ts";
import { messageOf } from "../../base/message-of.ts";
import { Refusal } from "../../base/refusal.ts";
import { ABSENT, type FileChange } from "./change.ts";
import { hashOf } from "./digest.ts";
import { withLock } from "./lock.ts";
import { remedyFor } from "./remedy.ts";

/** Only an edit that creates or deletes a file needs the second, so a release that knows the first can undo the others. */
const FORMATS = { inPlace: 1, withAbsentFiles: 2 };
const JOURNAL = "journal.json";
const OUTCOMES = ["committed", "rolled_back", "blocked"] as const;

/** `blocked` is an interrupted edit that later work keeps from being finished or undone. */
export type Outcome = (typeof OUTCOMES)[number];

/** One apply. It is written once, as the journal, and then only moves to the folder of its outcome. */
export interface Receipt {
  /** The tool's name without `tracedecay_`. */
  kind: string;
  effect_id: string;
  idempotency_key: string;
  input_digest: string;
  expected_state: string;
  committed_state: string;
  report: Report;
  changes: FileChange[];
}

/** What a tool has to say about its edit, in the preview, the result and every replay. */
export interface Report {
  /** Names the edit, such as "rename a.ts#f to g". */
  title: string;
  notes: string[];
  data: Record<string, unknown>;
}

export interface FiledReceipt {
  receipt: Receipt;
  outcome: Outcome;
}

/** The receipts of one project. Whatever changes them must run inside `locked`. */
export class ReceiptStore {
  readonly root: string;
  readonly folder: string;
  readonly #journal: string;

  constructor(root: string) {
    this.root = root;
    this.folder = join(storeDirectory("receipts"), hashOf(root).slice(0, 32));
    this.#journal = join(this.folder, JOURNAL);
  }

  get hasJournal(): boolean {
    return existsSync(this.#journal);
  }

  locked<Result>(action: () => Result, waitMs?: number): Result {
    let hasBegun = false;
    try {
      // Receipts quote source code, so only their owner may read them.
      makeFolder(this.folder, 0o700);
      return withLock(
        join(this.folder, "lock.sqlite"),
        () => {
          const halfWritten = readdirSync(this.folder).filter((name) => name.startsWith(`${JOURNAL}.`));
          for (const name of halfWritten) rmSync(join(this.folder, name));
          hasBegun = true;
          return action();
        },
        waitMs,
      );
    } catch (error) {
      if (hasBegun || error instanceof Refusal) throw error;
      const message = `Nothing was written: the edit cannot be recorded in ${this.folder} (${messageOf(error)}). ${remedyFor(error)}, then repeat the call.`;
      throw new Refusal("execution_failed", "write_failed", message);
    }
  }

  readJournal(): Receipt | undefined {
    return readReceipt(this.#journal);
  }

  writeJournal(receipt: Receipt): void {
    const isInPlace = receipt.changes.every(({ before, after }) => before !== ABSENT && after !== ABSENT);
    const format = isInPlace ? FORMATS.inPlace : FORMATS.withAbsentFiles;
    writeAtomically(this.#journal, `${JSON.stringify({ format, ...receipt })}\n`);
  }

  find(key: string): FiledReceipt | undefined {
    for (const outcome of OUTCOMES) {
      const receipt = readReceipt(this.#pathOf(key, outcome));
      if (receipt) return { receipt, outcome };
    }
    return undefined;
  }

  /** The interrupted edits that wait for a disposition. */
  blocked(): Receipt[] {
    const folder = join(this.folder, "blocked");
    return existsSync(folder) ? readdirSync(folder).flatMap((name) => readReceipt(join(folder, name)) ?? []) : [];
  }

  /** Records the outcome of the journal, or of a blocked edit, in one step. */
  file({ idempotency_key: key }: Receipt, from: "journal" | "blocked", outcome: Outcome): void {
    makeFolder(join(this.folder, outcome));
    const source = from === "journal" ? this.#journal : this.#pathOf(key, from);
    renameSync(source, this.#pathOf(key, outcome));
    try {
      flushFolder(join(this.folder, outcome));
      flushFolder(dirname(source));
    } catch {
      // The outcome stands. If a power cut brings the journal back, the files lead recovery to the same one.
    }
  }

  #pathOf(key: string, outcome: Outcome): string {
    return join(this.folder, outcome, `${hashOf(key)}.json`);
  }
}

function readReceipt(path: string): Receipt | undefined {
  if (!existsSync(path)) return undefined;
  const unreadable = (advice: string) => new Refusal("unavailable", "receipt_unreadable", `${path} ${advice}`);
  let stored: Receipt & { format: number };
  try {
    stored = JSON.parse(readFileSync(path, "utf8"));
  } catch {
    throw unreadable("is damaged. Check the project's files with git diff, then delete it.");
  }
  if (!Object.values(FORMATS).includes(stored?.format))
    throw unreadable("is in a format that this release cannot read. Upgrade pi-tracedecay.");
  return stored;
}
