/** What a tsconfig.json or jsconfig.json says about where modules are, with all that it `extends`. */
import { posix } from "node:path";
import picomatch from "picomatch";
import { foldersAround } from "../../../base/folders.ts";
import type { Lookups } from "../../api/lookups.ts";
import { isRelative } from "./files.ts";
import { type Manifest, parseManifest, recordOf, stringsIn } from "./manifest.ts";
import type { Packages } from "./packages.ts";

/** Every path is relative to the project's root. */
export interface Tsconfig {
  baseUrl?: string;
  paths: Record<string, string[]>;
  rootDirs: string[];
  /** Where the compiler writes, and the folders that these may mirror. */
  outputs: string[];
  inputs: string[];
  references: string[];
  includes(path: string): boolean;
}

/** One file of a chain of `extends`. */
interface Layer {
  folder: string;
  json: Manifest;
}

const NAMES = ["tsconfig.json", "jsconfig.json"];
const CONFIG_DIR = /^\$\{configDir\}/;

export class Tsconfigs {
  readonly #lookups: Lookups;
  readonly #packages: Packages;
  readonly #at: (path: string) => Tsconfig | undefined;
  /** The configuration that steers a source file. */
  readonly of: (path: string) => Tsconfig | undefined;
  /** Those directly in a folder, such as tsconfig.build.json. */
  readonly in: (folder: string) => Tsconfig[];

  constructor(lookups: Lookups, packages: Packages) {
    this.#lookups = lookups;
    this.#packages = packages;
    this.#at = lookups.memo((path: string) => (lookups.exists(path) ? merge(this.#layersOf(path)) : undefined));
    this.of = lookups.memo((path: string) => this.#choose(path));
    this.in = lookups.memo((folder: string) =>
      lookups
        .manifests()
        .filter((path) => posix.dirname(path) === folder && posix.basename(path).startsWith("tsconfig"))
        .flatMap((path) => this.#at(path) ?? []),
    );
  }

  /** The nearest that includes the file. A test that is left out of the build still uses the nearest one's paths. */
  #choose(path: string): Tsconfig | undefined {
    let nearest: Tsconfig | undefined;
    for (const folder of foldersAround(path)) {
      for (const config of NAMES.flatMap((name) => this.#at(posix.join(folder, name)) ?? [])) {
        const referenced = config.references.flatMap((reference) => this.#at(reference) ?? []);
        const owner = [...referenced, config].find((each) => each.includes(path));
        if (owner) return mapsNames(owner) ? owner : (nearest ?? owner);
        nearest ??= [config, ...referenced].find(mapsNames);
      }
    }
    return nearest;
  }

  /** The file itself first, then its bases by their precedence. One that is not a project file adds nothing. */
  #layersOf(path: string, seen = new Set<string>()): Layer[] {
    if (seen.has(path)) return [];
    seen.add(path);
    const layer = { folder: posix.dirname(path), json: parseManifest(this.#lookups.read(path)) };
    const bases = stringsIn(layer.json.extends).flatMap((specifier) => this.#baseNamed(specifier, path) ?? []);
    return [layer, ...bases.reverse().flatMap((base) => this.#layersOf(base, seen))];
  }

  #baseNamed(specifier: string, from: string): string | undefined {
    const paths = isRelative(specifier)
      ? [posix.join(posix.dirname(from), specifier)]
      : (this.#packages.entries(specifier, from) ?? []).map(({ owner, target }) => posix.join(owner.folder, target));
    return paths
      .flatMap((path) => [path, `${path}.json`, posix.join(path, "tsconfig.json")])
      .find((path) => path.endsWith(".json") && this.#lookups.exists(path));
  }
}

const mapsNames = ({ baseUrl, paths }: Tsconfig): boolean => baseUrl !== undefined || Object.keys(paths).length > 0;

function merge(layers: Layer[]): Tsconfig {
  const own = layers[0] as Layer;
  const locate = (folder: string, path: string) =>
    posix.join(CONFIG_DIR.test(path) ? own.folder : folder, path.replace(CONFIG_DIR, ".").replaceAll("\\", "/"), ".");
  const settings = layers.map(({ folder, json }) => ({ folder, json: { ...json, ...recordOf(json.compilerOptions) } }));
  const setterOf = (name: string) => settings.find(({ json }) => json[name] !== undefined);
  const pathsIn = (name: string) => {
    const setter = setterOf(name);
    return setter && stringsIn(setter.json[name]).map((path) => locate(setter.folder, path));
  };

  const [baseUrl] = pathsIn("baseUrl") ?? [];
  const { folder, json } = setterOf("paths") ?? own;
  const paths = Object.entries(recordOf(json.paths)).map(([pattern, targets]) => [
    pattern,
    stringsIn(targets).map((target) => locate(baseUrl ?? folder, target)),
  ]);
  const files = pathsIn("files");
  const include = pathsIn("include") ?? (files ? [] : [own.folder]);
  const [isIncluded, isExcluded] = [matcherOf(include), matcherOf(pathsIn("exclude") ?? [])];
  return {
    baseUrl,
    paths: Object.fromEntries(paths),
    rootDirs: pathsIn("rootDirs") ?? [],
    outputs: [...(pathsIn("outDir") ?? []), ...(pathsIn("declarationDir") ?? [])],
    inputs: pathsIn("rootDir") ?? [...include.map((glob) => picomatch.scan(glob).base || "."), own.folder],
    references: stringsIn([own.json.references].flat().map((reference) => recordOf(reference).path)).map((path) =>
      posix.join(own.folder, path, path.endsWith(".json") ? "" : "tsconfig.json"),
    ),
    includes: (path) => files?.includes(path) || (isIncluded(path) && !isExcluded(path)),
  };
}

/** A pattern that names a folder covers all that is in it. */
function matcherOf(globs: string[]): (path: string) => boolean {
  const all = globs.flatMap((glob) => [glob, posix.join(glob, "**")]);
  return all.length === 0 ? () => false : picomatch(all, { dot: true, nobracket: true, noextglob: true });
}
