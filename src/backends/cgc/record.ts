import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { digestOf, parseObject } from "../../runtime/json.ts";
import { storeDirectory } from "../../workspace/home.ts";
import { writeAtomically } from "../../workspace/write-atomically.ts";

/** What `cgc` cannot tell us about a workspace. It is kept outside the repository, which so cannot grant consent. */
interface IndexRecord {
  /** The user agreed that a stale index is rebuilt when a session starts. */
  autoSync?: boolean;
  /** The files as they were when our last finished run began. */
  fingerprint?: string;
  /** A run began and did not succeed, so the graph may be partial. */
  unfinished?: boolean;
  /** The id of the Pi process whose run is under way. */
  writer?: number;
}

const FORMAT = 1;
const fileOf = (root: string): string => join(storeDirectory("cgc"), `${digestOf(root)}.json`);

/** A record that is missing, damaged or of another format grants nothing. */
export function readRecord(root: string): IndexRecord {
  const stored = existsSync(fileOf(root)) ? parseObject(readFileSync(fileOf(root), "utf8")) : undefined;
  return stored?.format === FORMAT ? stored : {};
}

export function updateRecord(root: string, changes: IndexRecord): void {
  writeAtomically(fileOf(root), JSON.stringify({ format: FORMAT, root, ...readRecord(root), ...changes }));
}

/** Some databases admit several processes at once, so their lock does not keep two sessions from rebuilding. */
export function hasOtherWriter({ writer }: IndexRecord): boolean {
  try {
    return writer !== undefined && writer !== process.pid && process.kill(writer, 0);
  } catch {
    return false;
  }
}
