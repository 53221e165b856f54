/** Marks what is alive, by following edges and other needs from whatever it is told is. */
import { folderOf } from "../../base/folders.ts";
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import type { CodeSymbol, Edge } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import type { Codebase, CodeFile } from "../structure/codebase.ts";
import { type FileFacts, factsOf } from "./file-facts.ts";
import type { SymbolRule } from "./keep-rules.ts";

export type Cause = "product" | "tests";

/** A symbol or a file. */
export interface Unit {
  symbol: CodeSymbol;
  file: FileUnits;
  rule: SymbolRule;
  /** Its class, function or file. */
  owner: Unit | undefined;
  isTest: boolean;
  edges: readonly Edge[];
  aliveFor: Cause | undefined;
  /** What else happens when it comes alive. */
  effects: (() => void)[] | undefined;
  /** Another file uses or names it, or takes all that its file exports. */
  isUsedElsewhere: boolean;
  /** The other files that export it. */
  forwardedBy: FileUnits[] | undefined;
}

export interface FileUnits extends CodeFile {
  folder: string;
  facts: FileFacts;
  /** The file's own first. */
  units: Unit[];
  isOpen?: boolean;
  /** What it exports by name, in a list or from other files. */
  forwarded: Unit[];
  /** The files whose every export it passes on. */
  forwardedWhole: FileUnits[];
}

const TYPE_KINDS = new Set(["class", "interface", "enum", "type"]);
const NO_RULE: SymbolRule = {};

export const isTopLevel = ({ owner }: Unit): boolean => owner?.symbol.kind === "file";

/** No object decides what its name means, so the graph has all its uses in code. */
export const isBoundByResolver = ({ symbol, rule }: Unit): boolean =>
  symbol.kind === "function" || rule.isStatic === true;

export class Liveness {
  readonly files: FileUnits[] = [];
  readonly units = new Map<string, Unit>();
  cause: Cause = "product";
  readonly #pending: Unit[] = [];

  constructor(project: Project, base: Codebase) {
    for (const source of base.files.values()) {
      const facts = factsOf(project, source);
      const file: FileUnits = {
        ...source,
        folder: folderOf(source.path),
        facts,
        units: [],
        forwarded: [],
        forwardedWhole: [],
      };
      file.units = [source.node, ...source.symbols].map((symbol, at) => {
        const unit: Unit = {
          symbol,
          file,
          rule: facts.rules[at - 1] ?? NO_RULE,
          isTest: source.role === "test" || base.inlineTests.has(symbol),
          edges: source.edgesBySource[at] ?? [],
          owner: undefined,
          aliveFor: undefined,
          effects: undefined,
          isUsedElsewhere: false,
          forwardedBy: undefined,
        };
        this.units.set(symbol.id, unit);
        return unit;
      });
      this.files.push(file);
    }
    this.#findOwners();
  }

  keep(unit: Unit | undefined): void {
    if (!unit || unit.aliveFor) return;
    unit.aliveFor = this.cause;
    this.#pending.push(unit);
  }

  /** Keeps it for a user in `from`, or outside the project. */
  use(unit: Unit, from?: FileUnits): void {
    unit.isUsedElsewhere ||= unit.file !== from;
    this.keep(unit);
  }

  whenAlive(unit: Unit, effect: () => void): void {
    if (unit.aliveFor) effect();
    else if (unit.effects) unit.effects.push(effect);
    else unit.effects = [effect];
  }

  keepWithOwner(unit: Unit): void {
    if (unit.owner) this.whenAlive(unit.owner, () => this.keep(unit));
    else this.keep(unit);
  }

  /** Keeps a file with all that it exports or passes on. */
  open(first: FileUnits): void {
    const files = [first];
    // The loop also visits what it adds.
    for (const file of files) {
      if (file.isOpen) continue;
      file.isOpen = true;
      for (const unit of file.units) if (!unit.owner || (unit.symbol.exported && isTopLevel(unit))) this.use(unit);
      for (const unit of file.forwarded) this.use(unit);
      files.push(...file.forwardedWhole);
    }
  }

  /** Follows all that has come alive since the last call. */
  spread(): void {
    for (let unit = this.#pending.pop(); unit; unit = this.#pending.pop()) {
      this.keep(unit.owner);
      this.keep(unit.file.units[0]);
      for (const effect of unit.effects ?? []) effect();
      for (const edge of unit.edges) {
        const target = this.units.get(edge.target);
        if (target) this.use(target, unit.file);
      }
    }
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
