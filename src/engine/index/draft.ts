import { digest } from "../base/digest.ts";
import { compareText } from "../base/order.ts";
import { Refusal } from "../base/refusal.ts";
import { languageOf } from "../languages/registry.ts";
import type { CodeSymbol } from "../model/graph.ts";
import type { IndexedFile, IndexState, Project, SkippedFile } from "../model/project.ts";
import { type FileSyntax, NO_SYNTAX } from "../model/syntax.ts";
import { type Outline, parseOne } from "./parse/parse-one.ts";
import { HEAD_BYTES, whyTooLarge } from "./parse/source-check.ts";
import { insidePath, problemOf, readInside, stampInside } from "./project-files.ts";
import { decode, readRegularFile } from "./scan/read-file.ts";
import type { Scan } from "./scan/scan.ts";

/** A project whose index is not ready: it knows the files, and parses only those whose symbols a tool asks for. */
export class Draft implements Project {
  readonly root: string;
  readonly generation: string;
  readonly files = new Map<string, IndexedFile>();
  readonly skipped: SkippedFile[];
  readonly absent: readonly SkippedFile[];
  readonly allPaths: readonly string[];
  readonly links: readonly string[];
  readonly state: IndexState;
  readonly replaced = [];
  readonly #parsed = new Map<string, { symbols: CodeSymbol[]; syntax: FileSyntax } | undefined>();
  readonly #wanted = new Set<string>();

  constructor(root: string, { listing, files }: Scan) {
    this.root = root;
    this.allPaths = listing.allPaths;
    this.links = listing.links;
    this.absent = listing.absent;
    this.skipped = [...listing.unreadable];
    this.state = { parsed: 0, linked: 0, excludedFolders: listing.excludedFolders, isDraft: true };
    for (const { path, bytes } of [...files.values()].sort((a, b) => compareText(a.path, b.path))) {
      const language = (languageOf(path) ?? languageOf(path, this.#headOf(path)))?.name;
      const reason = whyTooLarge(bytes);
      if (language && reason) this.skipped.push({ path, reason });
      else if (language) this.files.set(path, { path, language, bytes, symbolCount: 0, syntaxErrors: [] });
    }
    this.generation = digest([...this.files.keys()].join("\0"));
  }

  /** Runs `work`, which must change nothing, again and again until it has had the symbols of each file that it asked about. */
  async settle<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    for (;;) {
      const result = await work();
      if (this.#wanted.size === 0) return result;
      await Promise.all([...this.#wanted].map((path) => this.#parse(path)));
      this.#wanted.clear();
    }
  }

  symbolsIn(path: string): readonly CodeSymbol[] {
    return this.#want(path)?.symbols ?? [];
  }

  syntaxOf(path: string): FileSyntax {
    return this.#want(path)?.syntax ?? NO_SYNTAX;
  }

  read = (path: string): string => decode(readInside(this.root, insidePath(this.root, path)));
  stampOf = (path: string): string => stampInside(this.root, path);

  hashOf = needsIndex;
  symbol = needsIndex;
  symbolsNamed = needsIndex;
  symbolNames = needsIndex;
  graph = needsIndex;
  brokenImports = needsIndex;
  affected = needsIndex;
  asIf = needsIndex;
  lookupsOf = needsIndex;
  get text(): never {
    return needsIndex();
  }

  #want(path: string) {
    if (this.files.has(path) && !this.#parsed.has(path)) this.#wanted.add(path);
    return this.#parsed.get(path);
  }

  async #parse(path: string): Promise<void> {
    const outline = (await parseOne(path, readInside(this.root, path))) as Outline;
    this.#parsed.set(path, "symbols" in outline ? outline : undefined);
    this.skipped.push(...problemOf({ path, ...outline }));
  }

  #headOf(path: string): string {
    try {
      return decode(readRegularFile(`${this.root}/${path}`, HEAD_BYTES));
    } catch {
      return "";
    }
  }
}

function needsIndex(): never {
  throw new Refusal("unavailable", "index_not_ready", "The index is still being built. Call the tool again shortly.");
}
