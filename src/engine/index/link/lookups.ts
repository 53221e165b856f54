import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { cached } from "../../base/cached.ts";
import { beforeMerge } from "../../base/conflicts.ts";
import type { Lookups, OpenFile } from "../../languages/api/lookups.ts";
import { type Question, Trace } from "../../languages/api/trace.ts";
import { groupsSteeredBy } from "../../languages/registry.ts";
import { noteLook } from "../scan/looked-at.ts";
import type { Layout } from "./layout.ts";
import { digestOfPart, hasParts, partsOf } from "./manifest-parts.ts";
import { QUESTIONS } from "./questions.ts";

/** One state of a project's extractions. */
export interface Snapshot {
  root: string;
  layout: Layout;
  /** `path` is an indexed file. */
  open(path: string): OpenFile;
  providers(group: string, key: string): readonly string[];
  /** For a snapshot that can tell at less cost than `providers`. */
  isProvided?(group: string, key: string): boolean;
  read(path: string): string | undefined;
}

/** Answers one link group's questions from a snapshot, and records them. */
export class RecordedLookups implements Lookups {
  trace = new Trace();
  readonly #snapshot: Snapshot;
  readonly #group: string;
  readonly #opened = new Map<string, OpenFile>();
  readonly #provided = new Map<string, readonly string[]>();
  readonly #listings = new Map<string, string[]>();
  readonly #parts = new Map<string, Record<string, unknown> | undefined>();
  readonly #byPart = new Map<string, Map<unknown, string[]>>();

  constructor(snapshot: Snapshot, group: string) {
    this.#snapshot = snapshot;
    this.#group = group;
  }

  isSource(path: string): boolean {
    return this.#record(QUESTIONS.exists(path), this.#snapshot.layout.groupOf(path) === this.#group);
  }

  exists(path: string): boolean {
    return this.#record(QUESTIONS.exists(path), this.#snapshot.layout.languages.has(path));
  }

  hasFolder(folder: string): boolean {
    return this.#record(QUESTIONS.hasFolder(folder), this.#own.folders.has(folder));
  }

  sourcesIn(folder: string): readonly string[] {
    return this.#record(QUESTIONS.sourcesIn(folder), this.#own.byFolder.get(folder) ?? []);
  }

  filesNamed(name: string): readonly string[] {
    return this.#record(QUESTIONS.filesNamed(name), this.#snapshot.layout.filesNamed(name));
  }

  manifests(): readonly string[] {
    return this.#record(QUESTIONS.manifests(), this.#own.manifests);
  }

  get paths(): readonly string[] {
    return this.#record(QUESTIONS.sources(), this.#own.sources);
  }

  providers(key: string): readonly string[] {
    return this.#record(QUESTIONS.providers(key), this.#providersOf(key));
  }

  isProvided(key: string): boolean {
    const isThere = this.#snapshot.isProvided?.(this.#group, key) ?? this.#providersOf(key).length > 0;
    return this.#record(QUESTIONS.isProvided(key), isThere);
  }

  read(path: string): string | undefined {
    this.trace.add(QUESTIONS.content(path));
    const text = this.#snapshot.layout.languages.has(path) ? this.#snapshot.read(path) : undefined;
    return text && groupsSteeredBy(path).length > 0 ? beforeMerge(text) : text;
  }

  part(path: string, key: string): unknown {
    this.trace.add(QUESTIONS.anyPart());
    return this.#record(QUESTIONS.part(path, key), this.#partsOf(path)?.[key]);
  }

  manifestsWith(key: string, value: string): readonly string[] {
    this.trace.add(QUESTIONS.anyPart());
    const byValue = cached(this.#byPart, key, () =>
      Map.groupBy(this.#own.manifests.filter(hasParts), (path) => this.#partsOf(path)?.[key]),
    );
    return this.#record(QUESTIONS.manifestsWith(key, digestOfPart(value)), byValue.get(value) ?? []);
  }

  isOnDisk(path: string): boolean {
    if (path.startsWith("..") || posix.isAbsolute(path)) return true;
    const [folder, stem] = [posix.dirname(path), posix.basename(path)];
    const names = cached(this.#listings, folder, () => listFolder(join(this.#snapshot.root, folder)));
    const fits = (name: string) =>
      stem.startsWith("*") ? name.endsWith(stem.slice(1)) : name === stem || name.startsWith(`${stem}.`);
    const isThere = names.some(fits);
    return this.#record(QUESTIONS.disk(), isThere);
  }

  open(path: string): OpenFile | undefined {
    return this.isSource(path) ? cached(this.#opened, path, () => this.#snapshot.open(path)) : undefined;
  }

  ask(path: string, key: string): void {
    this.trace.add(QUESTIONS.answer(path, key));
  }

  question = QUESTIONS.answer;

  memo<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
    const known = new Map<Key, { value: Value; trace: Trace }>();
    return (key) => {
      const { value, trace } = known.get(key) ?? cached(known, key, () => this.traced(() => compute(key)));
      if (!trace.isEmpty) this.trace.add(trace);
      return value;
    };
  }

  replacing(files: ReadonlyMap<string, Pick<OpenFile, "facts" | "symbols">>): Lookups {
    const open = (path: string): OpenFile => {
      const [stored, replacement] = [this.#snapshot.open(path), files.get(path)];
      return replacement ? { ...replacement, path, language: stored.language } : stored;
    };
    return new RecordedLookups({ ...this.#snapshot, open }, this.#group);
  }

  /** Runs `compute` with a trace of its own. */
  traced<Value>(compute: () => Value): { value: Value; trace: Trace } {
    const [outer, trace] = [this.trace, new Trace()];
    this.trace = trace;
    try {
      return { value: compute(), trace };
    } finally {
      this.trace = outer;
    }
  }

  get #own() {
    return this.#snapshot.layout.group(this.#group);
  }

  #partsOf(path: string): Record<string, unknown> | undefined {
    if (!this.#snapshot.layout.languages.has(path)) return undefined;
    return cached(this.#parts, path, () => partsOf(path, this.#snapshot.read(path) ?? ""));
  }

  #providersOf(key: string): readonly string[] {
    return cached(this.#provided, key, () => this.#snapshot.providers(this.#group, key));
  }

  #record<Answer>(question: Question, answer: Answer): Answer {
    this.trace.add(question);
    return answer;
  }
}

function listFolder(folder: string): string[] {
  try {
    return readdirSync(noteLook(folder));
  } catch {
    return [];
  }
}
