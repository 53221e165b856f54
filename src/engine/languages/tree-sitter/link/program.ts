import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import type { CodeSymbol } from "../../../model/graph.ts";
import type { LinkProject } from "../../language.ts";
import type { Binding, Expression, Facts, Ref, ScopeFacts } from "../facts.ts";

export interface Entry {
  scope: Scope;
  binding: Binding;
}

export function cached<Key, Item>(cache: Map<Key, Item>, key: Key, compute: () => Item): Item {
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key) as Item;
}

const byName = (entries: Entry[]) => Map.groupBy(entries, ({ binding }) => binding.name);

export class Scope {
  readonly file: SourceFile;
  readonly facts: ScopeFacts;
  #named: Map<string, Entry[]> | undefined;

  constructor(file: SourceFile, facts: ScopeFacts) {
    this.file = file;
    this.facts = facts;
  }

  get parent(): Scope | undefined {
    return this.facts.parent === undefined ? undefined : this.file.scope(this.facts.parent);
  }

  get symbol(): CodeSymbol | undefined {
    return this.file.symbol(this.facts.symbol);
  }

  get entries(): Entry[] {
    return this.facts.bindings.map((binding) => ({ scope: this, binding }));
  }

  named(name: string): Entry[] {
    if (this.facts.bindings.length === 0) return [];
    this.#named ??= byName(this.entries);
    return this.#named.get(name) ?? [];
  }
}

export class SourceFile {
  readonly path: string;
  readonly facts: Facts;
  readonly #project: LinkProject<Facts>;
  readonly #scopes: Scope[] = [];
  #symbols: readonly CodeSymbol[] | undefined;

  constructor(project: LinkProject<Facts>, path: string, facts: Facts) {
    this.#project = project;
    this.path = path;
    this.facts = facts;
  }

  get folder(): string {
    return posix.dirname(this.path);
  }

  /** The text of each import that the language's rules resolve. */
  get specifiers(): string[] {
    return this.facts.imports.flatMap(([ref]) => {
      const expression = this.expression(ref);
      return expression?.[0] === "module" ? [expression[1]] : [];
    });
  }

  scope(id: number): Scope {
    this.#scopes[id] ??= new Scope(this, this.facts.scopes[id] as ScopeFacts);
    return this.#scopes[id];
  }

  symbol(position: number | undefined): CodeSymbol | undefined {
    if (position === undefined) return undefined;
    this.#symbols ??= this.#project.symbols(this.path);
    return this.#symbols[position];
  }

  expression(ref: Ref): Expression | undefined {
    return this.facts.expressions[ref];
  }
}

/** The files of one language, with indexes that need no resolution. Each is built on first use. */
export class Program {
  readonly project: LinkProject<Facts>;
  /** Some import so far was taken as whole only because `isOnDisk` found a file. */
  reliesOnDisk = false;
  readonly #paths: Set<string>;
  readonly #files = new Map<string, SourceFile | undefined>();
  readonly #members = new Map<string, Map<string, Entry[]>>();
  readonly #listings = new Map<string, string[]>();
  #shared: Map<string | undefined, Scope[]> | undefined;
  #namespaces: Set<string> | undefined;
  #methods: Map<string, CodeSymbol[]> | undefined;

  constructor(project: LinkProject<Facts>) {
    this.project = project;
    this.#paths = new Set(project.paths);
  }

  has(path: string): boolean {
    return this.#paths.has(path);
  }

  file(path: string): SourceFile | undefined {
    return cached(this.#files, path, () => {
      const facts = this.has(path) ? this.project.facts(path) : undefined;
      return facts && new SourceFile(this.project, path, facts);
    });
  }

  get files(): SourceFile[] {
    return this.project.paths.flatMap((path) => this.file(path) ?? []);
  }

  scopesWithKey(key: string): Scope[] {
    return this.#sharedScopes().get(key) ?? [];
  }

  /** The bindings of `name` in all scopes with this key. */
  members(key: string, name: string): Entry[] {
    const all = cached(this.#members, key, () => byName(this.scopesWithKey(key).flatMap((scope) => scope.entries)));
    return all.get(name) ?? [];
  }

  /** Whether a scope has this dotted key, or one that continues it. */
  hasNamespace(key: string): boolean {
    this.#namespaces ??= new Set(
      [...this.#sharedScopes().keys()].flatMap((known = "") =>
        known.split(".").map((_, index, parts) => parts.slice(0, index + 1).join(".")),
      ),
    );
    return this.#namespaces.has(key);
  }

  methodsNamed(name: string): CodeSymbol[] {
    this.#methods ??= Map.groupBy(
      this.project.paths.flatMap((path) => this.project.symbols(path).filter(({ kind }) => kind === "method")),
      (method) => method.name,
    );
    return this.#methods.get(name) ?? [];
  }

  /** Whether the disk has `path`, with any ending. An ignored or compiled file is not indexed, yet can be imported. */
  isOnDisk(path: string): boolean {
    if (path.startsWith("..") || posix.isAbsolute(path)) return true;
    const [folder, stem] = [posix.dirname(path), posix.basename(path)];
    const names = cached(this.#listings, folder, () => listFolder(join(this.project.root, folder)));
    const isThere = names.some((name) => name === stem || name.startsWith(`${stem}.`));
    this.reliesOnDisk ||= isThere;
    return isThere;
  }

  #sharedScopes(): Map<string | undefined, Scope[]> {
    this.#shared ??= Map.groupBy(
      this.files.flatMap((file) => file.facts.shared.map((id) => file.scope(id))),
      (scope) => scope.facts.key,
    );
    return this.#shared;
  }
}

function listFolder(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
