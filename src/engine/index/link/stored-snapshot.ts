import { join } from "node:path";
import type { OpenFile } from "../../languages/api/lookups.ts";
import { decode, readRegularFile } from "../scan/read-file.ts";
import type { ExtractionTable } from "../store/extraction-table.ts";
import type { FileRecord, FileTable } from "../store/file-table.ts";
import type { Snapshot } from "./lookups.ts";

/** The part of an index that linking reads. */
export interface Sources {
  root: string;
  files: FileTable;
  extractions: ExtractionTable;
  /** Stands in for the disk. */
  read?(path: string): string | undefined;
}

export function snapshotOf({ root, files, extractions, read }: Sources): Snapshot {
  const { layout } = files;
  return {
    root,
    layout,
    open: (path) => openFile(extractions, files.records.get(path) as FileRecord),
    providers: (group, key) =>
      extractions
        .providers(key)
        .flatMap((extraction) => files.byExtraction.get(extraction)?.path ?? [])
        .filter((path) => layout.groupOf(path) === group)
        .sort(),
    read: read ?? ((path) => readIfThere(join(root, path))),
  };
}

/** Facts and symbols are each read when first used. */
export const openFile = (extractions: ExtractionTable, record: FileRecord): OpenFile =>
  new StoredFile(extractions, record);

class StoredFile implements OpenFile {
  readonly path: string;
  readonly language: string;
  readonly #extractions: ExtractionTable;
  readonly #key: number;
  #facts: unknown;
  #symbols: OpenFile["symbols"] | undefined;

  constructor(extractions: ExtractionTable, { path, language, extraction }: FileRecord) {
    this.path = path;
    this.language = language as string;
    this.#extractions = extractions;
    this.#key = extraction as number;
  }

  get facts() {
    this.#facts ??= this.#extractions.facts(this.#key);
    return this.#facts;
  }

  get symbols() {
    this.#symbols ??= this.#extractions.symbols(this.#key, this.path).list;
    return this.#symbols;
  }
}

/** A file that has gone since the scan is a change, which the next update takes in. */
function readIfThere(path: string): string | undefined {
  try {
    return decode(readRegularFile(path));
  } catch {
    return undefined;
  }
}
