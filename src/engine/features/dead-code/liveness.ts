/** Marks what is alive, by following edges and written names from whatever it is told is. */
import { posix } from "node:path";
import { cached } from "../../base/cached.ts";
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import type { Standing } from "../../languages/api/analysis/analysis.ts";
import type { CodeSymbol, Edge } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import type { Codebase, CodeFile } from "../structure/codebase.ts";
import { hashOfSymbolName, type Mentions, mentionsIn } from "./mentions.ts";

export type Cause = "product" | "tests";

/** A symbol or a file. */
export interface Unit {
  symbol: CodeSymbol;
  file: FileUnits;
  standing: Standing;
  /** Its class, function or file. */
  owner?: Unit;
  isTest: boolean;
  edges: readonly Edge[];
  words: readonly number[];
  aliveFor?: Cause;
  /** What comes alive with it. */
  waiting: Unit[];
  /** Another file uses or names it, or takes all that its file exports. */
  isUsedElsewhere?: boolean;
}

export interface FileUnits extends CodeFile {
  folder: string;
  mentions: Mentions;
  /** The file's own first. */
  units: Unit[];
  isOpen?: boolean;
  bound?: { imports: Set<string>; names: Set<string> };
}

const TYPE_KINDS = new Set(["class", "interface", "enum", "type"]);

export const isTopLevel = ({ owner }: Unit): boolean => owner?.symbol.kind === "file";

export class Liveness {
  readonly files: FileUnits[] = [];
  readonly units = new Map<string, Unit>();
  cause: Cause = "product";
  readonly #byName = new Map<number, Unit[]>();
  readonly #pending: Unit[] = [];

  constructor(project: Project, base: Codebase) {
    for (const source of base.files.values()) {
      const mentions = mentionsIn(project, source);
      const file: FileUnits = { ...source, folder: posix.dirname(source.path), mentions, units: [] };
      file.units = [source.node, ...source.symbols].map((symbol, at) => {
        const [standing = {}, words = []] = [mentions.standings[at - 1], mentions.words.get(at - 1)];
        const [isTest, edges = []] = [source.role === "test" || base.inlineTests.has(symbol), source.edgesBySource[at]];
        // Every field is set here, so that all units have one shape.
        const unit: Unit = {
          symbol,
          file,
          standing,
          isTest,
          edges,
          words,
          waiting: [],
          owner: undefined,
          aliveFor: undefined,
          isUsedElsewhere: false,
        };
        this.units.set(symbol.id, unit);
        return unit;
      });
      this.files.push(file);
    }
    this.#findOwners();
  }

  /** Lets a mention of its name keep it alive. */
  watch(unit: Unit): void {
    cached(this.#byName, hashOfSymbolName(unit.symbol.name), () => []).push(unit);
  }

  keep(unit: Unit | undefined): void {
    if (!unit || unit.aliveFor) return;
    unit.aliveFor = this.cause;
    this.#pending.push(unit);
  }

  keepWithOwner(unit: Unit): void {
    if (!unit.owner || unit.owner.aliveFor) this.keep(unit);
    else unit.owner.waiting.push(unit);
  }

  /** Keeps a file with all that it exports or passes on. */
  open(first: FileUnits): void {
    const files = [first];
    for (const file of files) {
      if (file.isOpen) continue;
      file.isOpen = true;
      for (const unit of file.units) {
        if (unit.owner && !(unit.symbol.exported && isTopLevel(unit))) continue;
        unit.isUsedElsewhere = true;
        this.keep(unit);
      }
      files.push(...this.#takenWhole(file, true));
    }
  }

  /** Follows all that has come alive since the last call. */
  spread(): void {
    for (let unit = this.#pending.pop(); unit; unit = this.#pending.pop()) {
      const { file } = unit;
      this.keep(unit.owner);
      this.keep(file.units[0]);
      for (const waiting of unit.waiting) this.keep(waiting);
      if (!unit.owner) for (const taken of this.#takenWhole(file, false)) this.open(taken);
      for (const edge of unit.edges) {
        const target = this.units.get(edge.target);
        if (target && target.file !== file) target.isUsedElsewhere = true;
        this.keep(target);
      }
      for (const word of unit.words) this.#mention(word, file);
    }
  }

  #mention(word: number, from: FileUnits): void {
    const namesakes = this.#byName.get(word);
    if (!namesakes) return;
    const left = namesakes.filter((unit) => {
      if (unit.isUsedElsewhere && unit.aliveFor) return false;
      if (!this.#mayMean(unit, from)) return true;
      unit.isUsedElsewhere ||= unit.file !== from;
      if (!unit.aliveFor) this.keepWithOwner(unit);
      return !unit.isUsedElsewhere && isTopLevel(unit) && unit.symbol.exported;
    });
    if (left.length > 0) this.#byName.set(word, left);
    else this.#byName.delete(word);
  }

  #mayMean(unit: Unit, from: FileUnits): boolean {
    const { file, standing, symbol } = unit;
    if (file === from) return true;
    if (standing.reach) return standing.reach === "folder" && file.folder === from.folder;
    if (!isTopLevel(unit) || !from.analysis?.liveness?.modules) return true;
    // A module that has this name from elsewhere, and does not import the file, means that other one.
    from.bound ??= this.#boundIn(from);
    return from.bound.imports.has(file.path) || !from.bound.names.has(symbol.name);
  }

  #boundIn({ edges, units }: FileUnits) {
    const used = edges.flatMap(({ target, certain }) => (certain && this.units.get(target)) || []);
    return {
      imports: new Set(edges.map(({ target }) => this.units.get(target)?.file.path ?? "")),
      names: new Set([...units, ...used].filter(isTopLevel).map(({ symbol }) => symbol.name)),
    };
  }

  #takenWhole({ mentions, units }: FileUnits, forwarded: boolean): FileUnits[] {
    const lines = new Set(
      mentions.wholeImports.flatMap(({ line, isForwarded = false }) => (isForwarded === forwarded ? line : [])),
    );
    if (lines.size === 0) return [];
    return (units[0] as Unit).edges.flatMap(
      (edge) =>
        (edge.relation === "imports" &&
          edge.lines.some((line) => lines.has(line)) &&
          this.units.get(edge.target)?.file) ||
        [],
    );
  }

  /** A method that is declared apart from its type belongs to the one type of that name in its folder. */
  #findOwners(): void {
    const types = Map.groupBy(
      this.units.values().filter(({ symbol }) => TYPE_KINDS.has(symbol.kind) && symbol.parent === symbol.file),
      ({ symbol, file }) => `${file.folder}/${symbol.name}`,
    );
    for (const unit of this.units.values()) {
      const { symbol, file } = unit;
      const isApart = symbol.kind === "method" && symbol.parent === symbol.file;
      const [type, another] = (isApart && types.get(`${file.folder}/${qualifiedName(symbol).split(".")[0]}`)) || [];
      unit.owner = type && !another ? type : this.units.get(symbol.parent ?? "");
    }
  }
}
