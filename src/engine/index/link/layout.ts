import { folderOf, foldersAround, nameOf } from "../../base/folders.ts";
import { groupOf, groupsSteeredBy } from "../../languages/registry.ts";

/** Which indexed files and manifests a project has. It is replaced when one comes or goes; each table is built on first use. */
export class Layout {
  /** Sorted by path. A manifest that is not indexed has no language. */
  readonly languages: ReadonlyMap<string, string | undefined>;
  readonly #groups = new Map<string, GroupLayout>();
  #named: Map<string, string[]> | undefined;

  constructor(languages: ReadonlyMap<string, string | undefined>) {
    this.languages = languages;
  }

  groupOf(path: string): string | undefined {
    const language = this.languages.get(path);
    return language && groupOf(language);
  }

  filesNamed(name: string): readonly string[] {
    return this.#byName.get(name) ?? [];
  }

  group(name: string): GroupLayout {
    let group = this.#groups.get(name);
    if (!group) {
      const sources = [...this.languages.keys()].filter((path) => this.groupOf(path) === name);
      const byFolder = Map.groupBy(sources, folderOf);
      const folders = new Set(byFolder.values().flatMap(([path]) => foldersAround(path as string)));
      const manifests = [...this.#byName].flatMap(([file, paths]) =>
        groupsSteeredBy(file).includes(name) ? paths : [],
      );
      group = { sources, byFolder, folders, manifests: manifests.sort() };
      this.#groups.set(name, group);
    }
    return group;
  }

  get #byName(): Map<string, string[]> {
    this.#named ??= Map.groupBy(this.languages.keys(), nameOf);
    return this.#named;
  }
}

interface GroupLayout {
  sources: string[];
  byFolder: Map<string, string[]>;
  /** Those that hold a source at any depth. */
  folders: Set<string>;
  manifests: string[];
}
