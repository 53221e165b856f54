/** `import { dry } from "@pen/ink"`, where that package is a part of the project. */
import { isBuiltin } from "node:module";
import { posix } from "node:path";
import picomatch from "picomatch";
import { isRecord } from "../../../../workspace/json.ts";
import { foldersAround } from "../../../base/folders.ts";
import type { Lookups } from "../../api/lookups.ts";
import { lookUp, type PackageManifest, stringsIn } from "./manifest.ts";

export interface Package {
  folder: string;
  manifest: PackageManifest;
}

/** A path that a specifier may mean, relative to its package. */
export interface Entry {
  owner: Package;
  target: string;
  /** A package manager would link the package in. Otherwise the package imports itself. */
  isLinked: boolean;
  /** It is listed in `exports`, which is the only way in which Node lets a package import itself. */
  isExported?: boolean;
}

/** The packages that a project holds, read from their manifests, so that they resolve before any install. */
export class Packages {
  readonly #lookups: Lookups;
  readonly at: (folder: string) => Package | undefined;
  readonly #named: (name: string) => Package[];
  /** Tells which folders are members of the workspace whose root is given. */
  readonly #workspaceAt: (root: string) => (folder: string) => boolean;

  constructor(lookups: Lookups) {
    this.#lookups = lookups;
    this.at = lookups.memo((folder: string) => {
      const manifest = lookups.part(posix.join(folder, "package.json"), "resolution") as PackageManifest | undefined;
      return manifest && { folder, manifest };
    });
    this.#named = lookups.memo((name: string) =>
      lookups.manifestsWith("name", name).flatMap((path) => this.at(posix.dirname(path)) ?? []),
    );
    this.#workspaceAt = lookups.memo((root: string) => this.#readWorkspace(root));
  }

  /** Innermost first. */
  around(path: string): Package[] {
    return [...foldersAround(path)].flatMap((folder) => this.at(folder) ?? []);
  }

  /** What a bare or `#` specifier may mean, best first. Nothing when it names no package of the project. */
  entries(specifier: string, from: string): Entry[] | undefined {
    const enclosing = this.around(from);
    if (specifier.startsWith("#")) {
      const [owner] = enclosing;
      if (!isRecord(owner?.manifest.imports)) return undefined;
      const targets = lookUp(owner.manifest.imports, specifier)?.targets ?? [];
      return targets.map((target) => ({ owner, target, isLinked: true }));
    }
    const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
    const subpath = `.${specifier.slice(name.length)}`;
    const namesakes = this.#named(name);
    const own = enclosing.find((each) => namesakes.includes(each));
    const linked = this.#linked(name, own ? [own] : namesakes, from, enclosing);
    const owner = linked ?? (own?.manifest.exports !== undefined || !isBuiltin(name) ? own : undefined);
    if (!owner) return undefined;
    const { source, module, main, types } = owner.manifest;
    const others = [...(subpath === "." ? stringsIn([source, module, main, types]) : []), subpath, `src/${subpath}`];
    const isLinked = linked !== undefined;
    return [
      ...exportedAs(owner.manifest, subpath).map((target) => ({ owner, target, isLinked, isExported: true })),
      ...others.map((target) => ({ owner, target, isLinked })),
    ];
  }

  /** The package that a package manager would link in: a workspace member or a local dependency. */
  #linked(name: string, namesakes: Package[], from: string, enclosing: Package[]): Package | undefined {
    const [first] = namesakes;
    if (!first || enclosing.some(({ manifest }) => manifest.localDependencies.includes(name))) return first;
    const roots = [...foldersAround(from)];
    return namesakes.find(({ folder }) =>
      roots.some((root) => this.#workspaceAt(root)(posix.relative(`/${root}`, `/${folder}`))),
    );
  }

  #readWorkspace(root: string): (folder: string) => boolean {
    const workspaces = this.at(root)?.manifest.workspaces;
    const yaml = this.#lookups.read(posix.join(root, "pnpm-workspace.yaml")) ?? "";
    const listed = Array.from(yaml.matchAll(/^\s*-\s*["']?([^"'#\s]+)/gm), ([, glob]) => glob);
    const globs = stringsIn([isRecord(workspaces) ? workspaces.packages : workspaces, listed].flat())
      .filter((glob) => glob !== "" && !glob.startsWith("!"))
      .map((glob) => glob.replace(/(?<=.)\/$/, ""));
    return globs.length === 0 ? () => false : picomatch(globs);
  }
}

function exportedAs({ exports }: PackageManifest, subpath: string): string[] {
  const hasSubpaths = isRecord(exports) && Object.keys(exports).some((key) => key.startsWith("."));
  return lookUp(hasSubpaths ? exports : { ".": exports }, subpath)?.targets ?? [];
}
