import type { CodeSymbol } from "../../../model/graph.ts";
import { isDeclarationFile } from "../file-kinds.ts";
import type { Sources } from "./program.ts";

/** How many members a call on an unknown receiver may be said to reach. It keeps the graph linear in the code. */
const MAX_POSSIBLE = 12;

interface Tables {
  /** In the order of their files' paths. */
  members: Map<string, CodeSymbol[]>;
  /** The files that may declare a name globally: at their top without exporting it, or in `declare global`. */
  globals: Map<string, string[]>;
  /** The files that declare a name inside `declare module "x"`. */
  augmenters: Map<string, string[]>;
}

/** Finds declarations by name from the symbols alone, so that no file's facts are loaded for it. */
export class SymbolIndex {
  readonly #project: Sources;
  #tables: Tables | undefined;

  constructor(project: Sources) {
    this.#project = project;
  }

  globalFiles(name: string): readonly string[] {
    return this.#load().globals.get(name) ?? [];
  }

  augmentingFiles(name: string): readonly string[] {
    return this.#load().augmenters.get(name) ?? [];
  }

  /** Members called `name`. Of too many, those in `near` files come first, then those whose paths sort next to `path`. */
  namesakes(name: string, path: string, near: ReadonlySet<string>): readonly CodeSymbol[] {
    const all = this.#load().members.get(name) ?? [];
    if (name.startsWith("#")) return inFile(all, path);
    if (all.length <= MAX_POSSIBLE) return all;
    const chosen = new Set([path, ...near].flatMap((file) => inFile(all, file)).slice(0, MAX_POSSIBLE));
    const middle = firstFrom(all, path);
    for (let distance = 0; chosen.size < MAX_POSSIBLE; distance++) {
      const next = all[distance % 2 === 0 ? middle + distance / 2 : middle - (distance + 1) / 2];
      if (next) chosen.add(next);
    }
    return [...chosen];
  }

  #load(): Tables {
    if (this.#tables) return this.#tables;
    const tables: Tables = { members: new Map(), globals: new Map(), augmenters: new Map() };
    for (const path of this.#project.paths) {
      for (const symbol of this.#project.symbols(path)) {
        const { name, parent = path } = symbol;
        if (isCallableMember(symbol)) append(tables.members, name, symbol);
        else if (parent === path ? !symbol.exported || isDeclarationFile(path) : /#global(~\d+)?$/.test(parent)) {
          append(tables.globals, name, path);
        } else if (/"(~\d+)?$/.test(parent)) append(tables.augmenters, name, path);
      }
    }
    this.#tables = tables;
    return tables;
  }
}

export const isCallableMember = ({ kind, name }: CodeSymbol): boolean => kind === "method" && name !== "constructor";

function append<Item>(table: Map<string, Item[]>, name: string, item: Item): void {
  const items = table.get(name);
  if (!items) table.set(name, [item]);
  else if (items.at(-1) !== item) items.push(item);
}

function firstFrom(symbols: readonly CodeSymbol[], path: string): number {
  let [low, high] = [0, symbols.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((symbols[middle] as CodeSymbol).file < path) low = middle + 1;
    else high = middle;
  }
  return low;
}

function inFile(symbols: readonly CodeSymbol[], path: string): CodeSymbol[] {
  const start = firstFrom(symbols, path);
  return symbols.slice(start, start + MAX_POSSIBLE).filter(({ file }) => file === path);
}
