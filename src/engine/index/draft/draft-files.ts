/** The files of a draft. Each is read, and parsed in this process, when it is first asked about. */
import { join } from "node:path";
import { cached } from "../../base/cached.ts";
import { digest } from "../../base/digest.ts";
import { messageOf } from "../../base/message-of.ts";
import { compareText } from "../../base/order.ts";
import { Refusal } from "../../base/refusal.ts";
import type { Extract, Language } from "../../languages/api/language.ts";
import type { Leads } from "../../languages/api/leads.ts";
import { groupOf, groupsSteeredBy, languageNamed, languageOf, loadLanguage } from "../../languages/registry.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { IndexedFile, SkippedFile } from "../../model/project.ts";
import { keyOfContent } from "../handover.ts";
import { Layout } from "../link/layout.ts";
import { type ParsedFile, parseFile } from "../parse/parse-file.ts";
import { HEAD_BYTES, whyNotSource, whyTooLarge } from "../parse/source-check.ts";
import { problemOf } from "../project-files.ts";
import { decode, readRegularFile } from "../scan/read-file.ts";
import type { ScannedFile } from "../scan/scan.ts";
import { unpackSymbols } from "../store/symbol-rows.ts";

export interface DraftFile {
  parsed: ParsedFile;
  symbols: CodeSymbol[];
}

/** What this process has loaded, by language. */
const extractors = new Map<string, Extract>();
const linkers = new Map<string, Language>();

export class DraftFiles {
  /** Sorted by path. */
  readonly indexed = new Map<string, IndexedFile>();
  readonly skipped: SkippedFile[] = [];
  readonly leads = new Map<string, Leads | undefined>();
  /** Set once the draft was asked what only the index knows, since a tool may catch the error. */
  needsIndex = false;
  readonly #root: string;
  /** Each indexed file and manifest, with its language. */
  readonly #languages = new Map<string, string | undefined>();
  readonly #texts = new Map<string, string>();
  readonly #files = new Map<string, DraftFile | undefined>();
  readonly #known: Map<string, ParsedFile>;
  readonly #loading = new Set<string>();
  #bytesLeft: number;
  #layout: Layout | undefined;

  /** `known` holds the parses of earlier drafts, and gets this one's. `budgetOf` gives the bytes that it may parse. */
  constructor(root: string, files: ScannedFile[], known: Map<string, ParsedFile>, budgetOf: (bytes: number) => number) {
    this.#root = root;
    this.#known = known;
    for (const { path, bytes } of files.toSorted((a, b) => compareText(a.path, b.path))) {
      const language = (languageOf(path) ?? languageOf(path, this.#headOf(path)))?.name;
      const reason = whyTooLarge(bytes);
      if (language && reason) this.skipped.push({ path, reason });
      else if (language) this.indexed.set(path, { path, language, bytes, symbolCount: 0, syntaxErrors: [] });
      if (!reason && (language || groupsSteeredBy(path).length > 0)) this.#languages.set(path, language);
    }
    this.#bytesLeft = budgetOf(this.indexed.values().reduce((sum, { bytes }) => sum + bytes, 0));
  }

  get layout(): Layout {
    this.#layout ??= new Layout(this.#languages);
    return this.#layout;
  }

  /** Reads every file, and drops those that the index would skip. The main language loads too, which saves a round. */
  async survey(): Promise<void> {
    const byLanguage = [...Map.groupBy(this.indexed.values(), ({ language }) => language)];
    const [main] = byLanguage.sort(([, a], [, b]) => b.length - a.length)[0] ?? [];
    if (main && !extractors.has(main)) this.#loading.add(main);
    for (const { path, language } of this.indexed.values()) {
      if (!this.leads.has(language)) this.leads.set(language, await languageNamed(language).leads?.());
      this.textOf(path);
    }
  }

  /** Empty for a file that turns out to be no source. */
  textOf(path: string): string {
    return cached(this.#texts, path, () => {
      const content = this.#contentOf(path);
      return content ? decode(content) : "";
    });
  }

  isParsed(path: string): boolean {
    return this.#files.has(path);
  }

  /** Nothing for a file that is not indexed, or could not be parsed. */
  file(path: string): DraftFile | undefined {
    if (!this.#files.has(path) && this.indexed.has(path)) this.parseAll([path]);
    return this.#files.get(path);
  }

  /** Gives up before the first of them if all would be too much. */
  parseAll(paths: readonly string[]): void {
    const files = paths.flatMap((path) => (this.#files.has(path) ? [] : (this.indexed.get(path) ?? [])));
    this.#require(files.map(({ language }) => language));
    this.#bytesLeft -= files.reduce((sum, { bytes }) => sum + bytes, 0);
    if (this.#bytesLeft < 0) this.giveUp();
    for (const { path, language } of files) this.#files.set(path, this.#parse(path, language));
  }

  linkerOf(path: string): Language {
    const { language } = this.indexed.get(path) as IndexedFile;
    this.#require([language]);
    return linkers.get(groupOf(language)) as Language;
  }

  giveUp(): never {
    this.needsIndex = true;
    throw notReady();
  }

  /** Loads the languages that were missed since the last time, and tells whether there were any. */
  async loadMissed(): Promise<boolean> {
    const missed = [...this.#loading];
    this.#loading.clear();
    await Promise.all(missed.map(loadForDraft));
    return missed.length > 0;
  }

  #require(languages: string[]): void {
    for (const language of languages) if (!extractors.has(language)) this.#loading.add(language);
    if (this.#loading.size > 0) throw notReady();
  }

  #parse(path: string, language: string): DraftFile | undefined {
    const content = this.#contentOf(path);
    if (!content) return undefined;
    const text = decode(content);
    if (text !== (this.#texts.get(path) ?? text)) this.giveUp();
    this.#texts.set(path, text);
    const parsed = cached(this.#known, keyOfContent(path, digest(content)), () => {
      try {
        return parseFile(extractors.get(language) as Extract, path, text);
      } catch {
        // The index says why it failed.
        return this.giveUp();
      }
    });
    this.skipped.push(...problemOf({ path, summary: parsed.summary }));
    return { parsed, symbols: unpackSymbols(path, parsed.symbols) };
  }

  #contentOf(path: string): Uint8Array | undefined {
    const language = this.#languages.get(path);
    let reason: string | undefined;
    try {
      const content = readRegularFile(join(this.#root, path));
      reason = language && whyNotSource(languageNamed(language), path, content);
      if (!reason) return content;
    } catch (error) {
      reason = `could not be read: ${messageOf(error)}`;
    }
    if (this.indexed.delete(path)) this.skipped.push({ path, reason });
    this.#languages.delete(path);
    this.#layout = undefined;
    return undefined;
  }

  #headOf(path: string): string {
    try {
      return decode(readRegularFile(join(this.#root, path), HEAD_BYTES));
    } catch {
      return "";
    }
  }
}

async function loadForDraft(name: string): Promise<void> {
  const [own, linking] = await Promise.all([name, groupOf(name)].map((each) => loadLanguage(languageNamed(each))));
  linkers.set(groupOf(name), linking as Language);
  extractors.set(name, await (own as Language).loadExtractor());
}

const notReady = () =>
  new Refusal("unavailable", "index_not_ready", "The index is still being built. Call the tool again shortly.");
