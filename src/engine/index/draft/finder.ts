/** Finds by their text the files that the index would look up, and parses them to be sure. */
import { cached } from "../../base/cached.ts";
import { nameOf } from "../../base/folders.ts";
import { compareText } from "../../base/order.ts";
import { mentions } from "../../languages/api/leads.ts";
import type { OpenFile } from "../../languages/api/lookups.ts";
import { groupOf } from "../../languages/registry.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { IndexedFile } from "../../model/project.ts";
import type { Snapshot } from "../link/lookups.ts";
import { unpack } from "../store/packing.ts";
import type { DraftFile, DraftFiles } from "./draft-files.ts";

export class Finder {
  readonly #files: DraftFiles;
  readonly #declaring = new Map<string, string[]>();
  readonly #opened = new Map<string, OpenFile>();
  /** By language, and then by home. */
  readonly #homes = new Map<string, Map<string, IndexedFile[]>>();

  constructor(files: DraftFiles) {
    this.#files = files;
  }

  /** The files that may declare `name`. A symbol may also be named after its file. */
  mayDeclare(name: string): string[] {
    const files = this.#files;
    // A name such as `GET /users` is made up, so nothing declares it in the usual way.
    const isPlain = !/[\s/]/.test(name);
    const fits = ({ path, language }: IndexedFile) => {
      const text = files.textOf(path);
      const leads = files.leads.get(language);
      if (mentions(text, name, isPlain ? leads?.mayDeclare : undefined)) return true;
      if (leads?.isNamedAfter) return leads.isNamedAfter(path, name);
      return mentions(nameOf(path), name) && (!leads || leads.mayTakeFileName?.(text) === true);
    };
    return cached(this.#declaring, name, () => [...files.indexed.values().filter(fits)].map(({ path }) => path));
  }

  symbolsNamed(name: string, group?: string): CodeSymbol[] {
    const paths = this.mayDeclare(name).filter((path) => !group || this.#files.layout.groupOf(path) === group);
    this.#files.parseAll(paths);
    return paths
      .flatMap((path) => this.#files.file(path)?.symbols.filter((symbol) => symbol.name === name) ?? [])
      .sort((a, b) => compareText(a.id, b.id));
  }

  snapshot(root: string): Snapshot {
    const files = this.#files;
    const provides = (path: string, key: string) => files.file(path)?.parsed.provides.includes(key) === true;
    const bytesOf = (path: string) => (files.isParsed(path) ? 0 : (files.indexed.get(path)?.bytes ?? 0));
    return {
      root,
      layout: files.layout,
      open: (path) => cached(this.#opened, path, () => this.#open(path)),
      read: (path) => files.textOf(path),
      providers: (group, key) => {
        const paths = this.#mayProvide(group, key);
        files.parseAll(paths);
        return paths.filter((path) => provides(path, key)).sort();
      },
      isProvided: (group, key) =>
        this.#mayProvide(group, key)
          .sort((a, b) => bytesOf(a) - bytesOf(b))
          .some((path) => provides(path, key)),
    };
  }

  /** A linker opens many a file only to see that it is there. */
  #open(path: string): OpenFile {
    const file = () => this.#files.file(path) as DraftFile;
    let facts: unknown;
    return {
      path,
      language: (this.#files.indexed.get(path) as IndexedFile).language,
      get facts() {
        facts ??= unpack(file().parsed.facts);
        return facts;
      },
      get symbols() {
        return file().symbols;
      },
    };
  }

  #mayProvide(group: string, key: string): string[] {
    const files = this.#files;
    return [...files.leads].flatMap(([language, leads]) => {
      const lead = groupOf(language) === group && (leads ? leads.providing(key) : {});
      if (!lead) return [];
      const paths: string[] = [];
      for (const [home, members] of this.#homesOf(language)) {
        if (lead.home && !lead.home(home)) continue;
        for (const { path } of members) if (lead.fits?.(files.textOf(path), path) ?? true) paths.push(path);
      }
      return paths;
    });
  }

  #homesOf(language: string): Map<string, IndexedFile[]> {
    const files = this.#files;
    return cached(this.#homes, language, () =>
      Map.groupBy(
        files.indexed.values().filter((file) => file.language === language),
        ({ path }) => files.leads.get(language)?.homeOf?.(path, files.textOf(path)) ?? "",
      ),
    );
  }
}
