import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { digest } from "../base/digest.ts";
import { LIMITS } from "../base/limits.ts";
import { messageOf } from "../base/message-of.ts";
import { languageOf } from "../languages/registry.ts";
import type { Parser } from "../parse/parser.ts";
import { withParsers } from "../parse/pool.ts";
import { readRegularFile } from "../scan/read-file.ts";
import type { Scan, ScannedFile } from "../scan/scan.ts";
import type { FileRecord, FileTable } from "../store/file-table.ts";
import type { Store } from "../store/store.ts";
import { whyNotSource } from "./source-check.ts";

const THIS_PROCESS = randomUUID();

/** Where the index and a scan may differ. */
export interface Changes {
  removed: string[];
  suspects: ScannedFile[];
}

const deservesRetry = ({ failedIn }: FileRecord) => failedIn !== undefined && failedIn !== THIS_PROCESS;

export function changesBetween({ records }: FileTable, { tracked }: Scan): Changes {
  const isSuspect = ({ path, stamp }: ScannedFile) => {
    const record = records.get(path);
    return !stamp || record?.stamp !== stamp || deservesRetry(record);
  };
  return {
    removed: [...records.keys()].filter((path) => !tracked.has(path)),
    suspects: [...tracked.values()].filter(isSuspect),
  };
}

export const isEmpty = ({ removed, suspects }: Changes): boolean => removed.length + suspects.length === 0;

/** Works `changes` off until none is left or `deadline` has passed, and tells `onFile` whether it had to parse. */
export async function applyChanges(
  root: string,
  { files, connection }: Store,
  { removed, suspects }: Changes,
  deadline: number,
  onFile: (wasParsed: boolean) => void,
): Promise<void> {
  for (const path of removed.splice(0)) files.remove(path);
  const bytes = suspects.reduce((sum, file) => sum + (file.bytes > LIMITS.fileBytes ? 0 : file.bytes), 0);
  await withParsers(bytes, async (parser) => {
    for (let file = suspects.pop(); file; file = performance.now() < deadline ? suspects.pop() : undefined) {
      try {
        onFile(await updateFile(root, files, file, parser));
      } catch (error) {
        // After a failed write the transaction may be gone, so the other lanes must store nothing more.
        connection.close();
        throw error;
      }
    }
  });
}

async function updateFile(root: string, files: FileTable, file: ScannedFile, parser: Parser): Promise<boolean> {
  const unread: FileRecord = { ...file, hash: "" };
  const content = contentOf(root, file);
  if (!(content instanceof Uint8Array)) {
    files.put({ ...unread, ...content });
    return false;
  }
  const record = { ...unread, hash: digest(content), bytes: content.length };
  const known = files.records.get(file.path);
  if (known?.hash === record.hash && !deservesRetry(known)) {
    files.restamp(known, file.stamp);
    return false;
  }
  const language = languageOf(file.path)?.name;
  const failure = language && whyNotSource(file.path, content);
  if (!language || failure) {
    files.put({ ...record, failure });
    return false;
  }
  const outcome = await parser.parse({ path: file.path, content });
  if ("parsed" in outcome) {
    files.put({ ...record, language, summary: outcome.parsed.summary }, outcome.parsed);
  } else {
    files.put({ ...record, failure: outcome.failure, failedIn: outcome.isTransient ? THIS_PROCESS : undefined });
  }
  return true;
}

function contentOf(root: string, { path, bytes }: ScannedFile): Uint8Array | Pick<FileRecord, "failure" | "failedIn"> {
  if (bytes > LIMITS.fileBytes)
    return { failure: `is too large: ${bytes} bytes, and the limit is ${LIMITS.fileBytes}` };
  try {
    return readRegularFile(join(root, path));
  } catch (error) {
    return { failure: `could not be read: ${messageOf(error)}`, failedIn: THIS_PROCESS };
  }
}
