import { messageOf } from "../../base/message-of.ts";
import type { FileLinks, Language, Linker } from "../../languages/api/language.ts";
import type { Trace } from "../../languages/api/trace.ts";
import { languageNamed, loadLanguage } from "../../languages/registry.ts";
import type { Problem } from "../../model/graph.ts";
import { linkCells } from "../store/edge-rows.ts";
import { faultOf } from "../store/faults.ts";
import type { KeyedRecord } from "../store/file-table.ts";
import type { LinkedFile } from "../store/link-table.ts";
import { RecordedLookups } from "./lookups.ts";
import { holdsQuestion, QUESTIONS } from "./questions.ts";
import { type Sources, snapshotOf } from "./stored-snapshot.ts";

/** A linker keeps all that it has opened, so one that has read this much is replaced by a new one. */
const FACT_BYTES_PER_LINKER = 10 * 2 ** 20;

interface OpenLinker {
  group: string;
  lookups: RecordedLookups;
  linker: Linker | undefined;
  /** What making the linker asked, which every file depends on. */
  setup: Trace;
  factBytesBefore: number;
}

/** Links the files of one state of a project, best in order of group and path. A linker's failure costs one file's links. */
export class FileLinker {
  readonly #sources: Sources;
  #open: OpenLinker | undefined;

  constructor(sources: Sources) {
    this.#sources = sources;
  }

  async link(path: string): Promise<LinkedFile & { brokenImports: Problem[] }> {
    const { files, extractions } = this.#sources;
    const { key, extraction } = files.records.get(path) as KeyedRecord;
    const group = files.layout.groupOf(path) as string;
    const { links, asked, failure } = this.#linkWith(group, await loadLanguage(languageNamed(group)), path);
    const { brokenImports } = links;
    const isSuspect = brokenImports.length > 0 || holdsQuestion(asked, QUESTIONS.disk());
    const cells = linkCells(files, path, extractions.lines(extraction as number), links);
    return { key, ...cells, asked, isSuspect, failure, brokenImports };
  }

  #linkWith(
    group: string,
    language: Language,
    path: string,
  ): { links: FileLinks; asked: Int32Array; failure?: string } {
    const nothing: FileLinks = { edges: [], brokenImports: [] };
    try {
      const { lookups, linker, setup } = this.#linkerOf(group, language);
      const { value: links = nothing, trace } = lookups.traced(() => linker?.link(path));
      trace.add(setup);
      return { links, asked: trace.questions() };
    } catch (error) {
      if (faultOf(error)) throw error;
      // It may have been left halfway through something that it memoises.
      this.#open = undefined;
      const failure = `has no calls or imports, as linking failed: ${messageOf(error)}`;
      return { links: nothing, asked: Int32Array.of(QUESTIONS.anything()), failure };
    }
  }

  #linkerOf(group: string, language: Language): OpenLinker {
    const { factBytesRead } = this.#sources.extractions;
    if (this.#open?.group !== group || factBytesRead - this.#open.factBytesBefore > FACT_BYTES_PER_LINKER) {
      const lookups = new RecordedLookups(snapshotOf(this.#sources), group);
      const { value: linker, trace: setup } = lookups.traced(() => language.createLinker?.(lookups));
      this.#open = { group, lookups, linker, setup, factBytesBefore: factBytesRead };
    }
    return this.#open;
  }
}
