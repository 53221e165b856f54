/** A project whose index is not ready. It runs the index's extractors and linkers on only the files that a tool asks about. */
import { digest } from "../../base/digest.ts";
import { compareText } from "../../base/order.ts";
import { languageOf } from "../../languages/registry.ts";
import { isTestPath } from "../../languages/test-code.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, IndexState, Project, SkippedFile } from "../../model/project.ts";
import { type FileSyntax, NO_SYNTAX } from "../../model/syntax.ts";
import type { ParsedFile } from "../parse/parse-file.ts";
import { fileNode, insidePath, readInside, stampInside, symbolWithId } from "../project-files.ts";
import { decode } from "../scan/read-file.ts";
import { unpackSyntax } from "../store/syntax-rows.ts";
import { DraftFiles } from "./draft-files.ts";
import { DraftGraph } from "./draft-graph.ts";
import type { DraftScan } from "./draft-scan.ts";
import { DraftText } from "./draft-text.ts";
import { Finder } from "./finder.ts";

/** The index waits meanwhile, and shares its work among processes, so beyond this it is the quicker way. */
const budgetOf = (sourceBytes: number) => Math.max(1_000_000, Math.min(sourceBytes / 2, 8_000_000));
/** Among more than these, one more or less changes little in what a name says. */
const FEW_NAMESAKES = 5;

export class Draft implements Project {
  readonly root: string;
  readonly generation: string;
  readonly absent: readonly SkippedFile[];
  readonly allPaths: readonly string[];
  readonly links: readonly string[];
  readonly state: IndexState;
  readonly text: DraftText;
  readonly replaced = [];
  readonly #unreadable: readonly SkippedFile[];
  readonly #files: DraftFiles;
  readonly #finder: Finder;
  #graph: Graph | undefined;
  #isSurveyed = false;
  #needsSurvey = false;

  constructor(scan: DraftScan, known = new Map<string, ParsedFile>(), budget = budgetOf) {
    this.root = scan.root;
    this.allPaths = scan.allPaths;
    this.links = scan.links;
    this.absent = scan.absent;
    this.state = { parsed: 0, linked: 0, excludedFolders: scan.excludedFolders, isDraft: true };
    this.#unreadable = scan.unreadable;
    this.#files = new DraftFiles(scan.root, scan.files, known, budget);
    this.#finder = new Finder(this.#files);
    this.text = new DraftText(this.#files);
    this.generation = digest(scan.files.map(({ path, stamp }) => `${path}\0${stamp}`).join("\0"));
  }

  get files() {
    return this.#files.indexed;
  }

  get skipped(): SkippedFile[] {
    return [...this.#files.skipped, ...this.#unreadable].sort((a, b) => compareText(a.path, b.path));
  }

  /**
   * Runs `work`, which must change nothing, again and again until it has had all that it asked for. Gives nothing if
   * that takes the index.
   */
  async settle<Result>(work: () => Result | Promise<Result>): Promise<Result | undefined> {
    for (;;) {
      const [outcome] = await Promise.allSettled([(async () => work())()]);
      // A ranking that lacked its terms found nothing, and may have asked for too much because of that.
      this.#files.needsIndex &&= !this.text.isWanted;
      if (this.#files.needsIndex) return undefined;
      const mustSurvey = !this.#isSurveyed && (this.#needsSurvey || this.text.isWanted);
      if (mustSurvey) await this.#files.survey();
      this.#isSurveyed ||= mustSurvey;
      const missed = [mustSurvey, await this.#files.loadMissed(), this.text.catchUp()];
      if (!missed.includes(true)) {
        if (outcome.status === "rejected") throw outcome.reason;
        return outcome.value;
      }
      // A linker may have been left halfway through something that it memoises.
      this.#graph = undefined;
    }
  }

  symbol(id: string): CodeSymbol | undefined {
    const ends = [...id.matchAll(/#|$/g)].map(({ index }) => index);
    const path = ends.map((end) => id.slice(0, end)).find((start) => this.files.has(start));
    const file = path === undefined ? undefined : this.#files.file(path);
    if (path !== id) return symbolWithId(file?.symbols ?? [], id);
    return file && fileNode({ path, summary: file.parsed.summary });
  }

  symbolsIn(path: string): readonly CodeSymbol[] {
    return this.#files.file(path)?.symbols ?? [];
  }

  syntaxOf(path: string): FileSyntax {
    const file = this.#files.file(path);
    return file ? unpackSyntax(file.parsed.syntax) : NO_SYNTAX;
  }

  symbolsNamed(name: string): CodeSymbol[] {
    this.#requireSurvey();
    return this.#finder.symbolsNamed(name);
  }

  sampleNamed(name: string): { symbols: CodeSymbol[]; unread: string[] } {
    this.#requireSurvey();
    const files = this.#files;
    const paths = this.#finder.mayDeclare(name);
    const isCode = (path: string) => !isTestPath(path) && languageOf(path)?.tier !== "data";
    const unread = () => paths.filter((path) => !files.isParsed(path) && isCode(path));
    const symbols = () =>
      paths.flatMap((path) => (files.isParsed(path) ? this.symbolsIn(path).filter((each) => each.name === name) : []));
    if (symbols().length > 0 && unread().length <= FEW_NAMESAKES) files.parseAll(unread());
    return { symbols: symbols(), unread: unread() };
  }

  async graph(): Promise<Graph> {
    this.#requireSurvey();
    this.#graph ??= new DraftGraph(this, this.#files, this.#finder);
    return this.#graph;
  }

  read(path: string): string {
    const inside = insidePath(this.root, path);
    return this.#files.isParsed(inside) ? this.#files.textOf(inside) : decode(readInside(this.root, inside));
  }

  stampOf = (path: string): string => stampInside(this.root, path);

  hashOf = () => this.#files.giveUp();
  symbolNames = () => this.#files.giveUp();
  brokenImports = () => this.#files.giveUp();
  asIf = () => this.#files.giveUp();
  affected = () => this.#files.giveUp();
  lookupsOf = () => this.#files.giveUp();

  #requireSurvey(): void {
    this.#needsSurvey = true;
    if (!this.#isSurveyed) throw new Error("the draft has not read its files yet");
  }
}
