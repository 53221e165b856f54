import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { digest } from "../base/digest.ts";
import { LIMITS } from "../base/limits.ts";
import { messageOf } from "../base/message-of.ts";
import { groupsSteeredBy, languageOf } from "../languages/registry.ts";
import { takeParsed, whileDrafting } from "./handover.ts";
import { digestsOfParts, hasParts } from "./link/manifest-parts.ts";
import { HEAD_BYTES, whyNotSource, whyTooLarge } from "./parse/source-check.ts";
import { decode, readRegularFile } from "./scan/read-file.ts";
import type { Scan, ScannedFile } from "./scan/scan.ts";
import type { FileRecord, FileTable } from "./store/file-table.ts";
import { SiblingExtractions } from "./store/siblings.ts";
import type { Store } from "./store/store.ts";
import { type PreparedText, prepareText } from "./text/text-index.ts";
import { withWorkers } from "./workers/pool.ts";
import type { Worker } from "./workers/worker.ts";

const THIS_PROCESS = randomUUID();
/** Less source than this is parsed before another process has started and warmed up. */
const BYTES_PER_WORKER = 1_000_000;
const FILES_IN_FLIGHT = 8;
/** Fewer files are parsed as soon as another worktree's index is opened. */
const SIBLINGS_FROM_FILES = 10;

/** Where the index and a scan may differ. */
export interface Changes {
  removed: string[];
  suspects: ScannedFile[];
  /** The suspects of languages with little source. They stand first. */
  rare?: Set<ScannedFile>;
}

export interface Extracted {
  record: FileRecord;
  wasParsed?: boolean;
  text?: PreparedText;
}

const deservesRetry = ({ failedIn }: FileRecord) => failedIn !== undefined && failedIn !== THIS_PROCESS;

export function changesBetween({ records }: FileTable, { files }: Scan): Changes {
  const changes: Changes = { removed: [], suspects: [] };
  for (const path of records.keys()) if (!files.has(path)) changes.removed.push(path);
  for (const file of files.values()) {
    const record = records.get(file.path);
    if (!file.stamp || record?.stamp !== file.stamp || deservesRetry(record)) changes.suspects.push(file);
  }
  // They are taken from the end, and a large file that is begun last would leave the other workers idle.
  const rare = ofRareLanguages(changes.suspects);
  changes.suspects.sort((a, b) => Number(rare.has(b)) - Number(rare.has(a)) || a.bytes - b.bytes);
  return { ...changes, rare };
}

/** One worker takes all of these, so that no other loads and warms up their parsers. */
function ofRareLanguages(files: ScannedFile[]): Set<ScannedFile> {
  const byLanguage = Map.groupBy(files, ({ path }) => languageOf(path));
  const isRare = (same: ScannedFile[]) => workersFor(same) <= 2 && same.length < files.length / 2;
  return new Set([...byLanguage.values()].filter(isRare).flat());
}

export const isEmpty = ({ removed, suspects }: Changes): boolean => removed.length + suspects.length === 0;

export function workersFor(files: Iterable<{ bytes: number }>): number {
  let total = 0;
  for (const { bytes } of files) if (bytes <= LIMITS.fileBytes) total += bytes;
  return 1 + Math.floor(total / BYTES_PER_WORKER);
}

/** Works `changes` off until none is left or it `mustPause`, and tells `onFile` whether it had to parse. */
export async function applyChanges(
  root: string,
  store: Store,
  { removed, suspects, rare }: Changes,
  mustPause: () => boolean,
  onFile: (wasParsed: boolean) => void,
): Promise<void> {
  const { files, connection } = store;
  for (const path of removed.splice(0)) {
    files.remove(path);
    store.text.remove(path);
  }
  const siblings = suspects.length >= SIBLINGS_FROM_FILES ? new SiblingExtractions(root) : undefined;

  async function update(file: ScannedFile, worker: Worker): Promise<boolean> {
    const content = contentOf(root, file);
    const known = files.records.get(file.path);
    const isRead = content instanceof Uint8Array;
    const hash = isRead ? digest(content) : "";
    if (isRead && known?.hash === hash && !deservesRetry(known)) {
      connection.closingOnError(() => files.restamp(known, file.stamp));
      return false;
    }
    const found: Extracted = isRead
      ? await extract(store, { ...file, hash }, content, worker, siblings)
      : { record: { ...file, hash, ...content } };
    const { path, extraction } = found.record;
    connection.closingOnError(() => {
      files.put(found.record);
      if (!isRead || !extraction) store.text.remove(path);
      else
        store.text.put(
          path,
          found.text ??
            prepareText(
              path,
              decode(content),
              store.extractions.symbols(extraction, path).list,
              store.extractions.syntax(extraction).symbols,
            ),
        );
    });
    return found.wasParsed ?? false;
  }

  const next = (position: number) =>
    position === 1 && rare?.has(suspects[0] as ScannedFile) ? suspects.shift() : suspects.pop();
  try {
    await withWorkers(workersFor(suspects), FILES_IN_FLIGHT, async (worker, position) => {
      for (;;) {
        await whileDrafting();
        const file = mustPause() ? undefined : next(position);
        if (!file) return;
        onFile(await update(file, worker));
      }
    });
  } finally {
    siblings?.close();
  }
}

/** Makes sure that the store has the extraction of this content: its own from before, a sibling's, or a new one. */
export async function extract(
  { extractions, connection }: Store,
  file: FileRecord,
  content: Uint8Array,
  worker: Worker,
  siblings?: SiblingExtractions,
): Promise<Extracted> {
  const { path, hash } = file;
  const record = { ...file, bytes: content.length };
  if (hasParts(path)) record.parts = digestsOfParts(path, decode(content));
  const descriptor = languageOf(path) ?? languageOf(path, decode(content.subarray(0, HEAD_BYTES)));
  if (!descriptor) return { record: groupsSteeredBy(path).length > 0 ? record : { ...record, hash: "" } };
  const failure = whyNotSource(descriptor, path, content);
  if (failure) return { record: { ...record, failure } };

  const language = descriptor.name;
  const stored = extractions.find(path, hash);
  const known = stored ? extractions.summary(stored) : undefined;
  if (known && !known.hidesText) return { record: { ...record, language, extraction: stored, summary: known } };
  const sibling = siblings?.find(path, hash);
  const shared = sibling?.summary.hidesText ? undefined : sibling;
  const ready = takeParsed(path, hash) ?? (shared && { ...shared, text: undefined });
  const outcome = ready
    ? { result: ready }
    : await worker.run({ kind: "parse", path, language, content }, LIMITS.parseSeconds);
  if ("failure" in outcome) {
    const failedIn = outcome.isTransient ? THIS_PROCESS : undefined;
    return { record: { ...record, failure: outcome.failure, failedIn }, wasParsed: true };
  }
  const { summary, text } = outcome.result;
  const extraction = stored ?? connection.closingOnError(() => extractions.add(path, hash, outcome.result));
  return { record: { ...record, language, extraction, summary }, text, wasParsed: !shared };
}

/** Whether a file is a source or a manifest. Only the head of one without an extension tells. */
export function isWanted(root: string, path: string): boolean {
  if (languageOf(path) || groupsSteeredBy(path).length > 0) return true;
  try {
    return languageOf(path, decode(readRegularFile(join(root, path), HEAD_BYTES))) !== undefined;
  } catch {
    return false;
  }
}

function contentOf(root: string, { path, bytes }: ScannedFile): Uint8Array | Pick<FileRecord, "failure" | "failedIn"> {
  if (!isWanted(root, path)) return {};
  const failure = whyTooLarge(bytes);
  try {
    return failure ? { failure } : readRegularFile(join(root, path));
  } catch (error) {
    return { failure: `could not be read: ${messageOf(error)}`, failedIn: THIS_PROCESS };
  }
}
