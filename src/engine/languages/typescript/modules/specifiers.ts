/** The `"./oven"`, `"@/oven"` or `"@bakery/oven"` of an import. */
import { posix } from "node:path";
import type { Lookups } from "../../api/lookups.ts";
import type { Facts } from "../facts.ts";
import { aliasedPaths } from "./aliases.ts";
import { filesFor, isInside, isRelative, pathFrom } from "./files.ts";
import { lookUp, stringsIn } from "./manifest.ts";
import { type Entry, Packages } from "./packages.ts";
import { Tsconfigs } from "./tsconfig.ts";

/** With neither `path` nor `tried`, the specifier means something outside the project. */
export interface Resolution {
  /** The indexed file. */
  path?: string;
  /** The file was matched by convention, not by a rule of resolution. */
  isGuess?: boolean;
  /** It points into the project, at these paths, and no indexed file is there. */
  tried?: string[];
}

/** What a bundler loads, or a framework generates, and so is no broken import when it is not found. */
const NO_SOURCE =
  /[?!]|\/\$types(\.js|\.d\.ts)?$|\/\+types\/|\.(css|s[ac]ss|less|styl|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|mp[34]|wasm|node|html|mdx?|txt|ya?ml|g(raph)?ql)$/i;
/** Bundlers are commonly told, in ways that would have to be run, that these stand for the source folder. */
const SOURCE_ALIAS = /^[@~]\//;
const OUTPUT_FOLDER = /^(?:\.\/)?(?:dist|lib|build|out|esm|cjs|types)\/(?:(?:esm|cjs|es|dts|types|src)\/)?/;
const OUTPUT_ENDING = /(?:\.d)?\.[cm]?[jt]s$/;

/** Resolves module specifiers to the project's sources, whether or not its packages are installed or built. */
export class Specifiers {
  readonly #lookups: Lookups<Facts>;
  readonly #packages: Packages;
  readonly #tsconfigs: Tsconfigs;
  readonly #fileAt: (path: string) => string | undefined;
  readonly #resolverFor: (from: string) => (specifier: string) => Resolution;

  constructor(lookups: Lookups<Facts>) {
    this.#lookups = lookups;
    this.#packages = new Packages(lookups);
    this.#tsconfigs = new Tsconfigs(lookups, this.#packages);
    this.#fileAt = lookups.memo((path: string) => this.#find(path, (file) => lookups.exists(file)));
    this.#resolverFor = lookups.memo((from: string) =>
      lookups.memo((specifier: string) => {
        const found = isRelative(specifier) ? this.#relative(specifier, from) : this.#bare(specifier, from);
        return found.tried && NO_SOURCE.test(specifier) ? {} : found;
      }),
    );
  }

  resolve(specifier: string, from: string): Resolution {
    return this.#resolverFor(from)(specifier);
  }

  /** Whether nothing is there, not even an ignored file. */
  isBroken({ tried }: Resolution): boolean {
    const isOnDisk = (file: string) => this.#lookups.isOnDisk(file);
    return tried?.every((path) => this.#find(path, isOnDisk) === undefined) ?? false;
  }

  /** Whether the file's package lets it use the exports of other files without importing them. */
  importsImplicitly(from: string): boolean {
    const tools = this.#packages.around(from)[0]?.manifest.tools ?? [];
    return tools.includes("nuxt") || tools.includes("unplugin-auto-import");
  }

  #find(path: string, isThere: (file: string) => boolean): string | undefined {
    const file = filesFor(path).find(isThere);
    if (file !== undefined) return file;
    const mains = stringsIn(this.#packages.at(posix.join(path, "."))?.manifest.main);
    return mains.flatMap((main) => [...filesFor(posix.join(path, main))]).find(isThere);
  }

  #firstOf(paths: string[]): Resolution {
    for (const tried of paths) {
      const path = this.#fileAt(tried);
      if (path !== undefined) return { path };
    }
    return paths.some((path) => /^\.\.\/|(^|\/)node_modules\//.test(path)) ? {} : { tried: paths };
  }

  #relative(specifier: string, from: string): Resolution {
    const path = pathFrom(posix.dirname(from), specifier);
    const found = this.#firstOf([path]);
    if (!found.tried) return found;
    // The folders of `rootDirs` are laid over each other.
    const roots = this.#tsconfigs.of(from)?.rootDirs ?? [];
    const [own] = roots.filter((root) => isInside(root, path)).sort((a, b) => b.length - a.length);
    return own === undefined ? found : this.#firstOf(roots.map((root) => moved(path, own, root)));
  }

  #bare(specifier: string, from: string): Resolution {
    const { paths = {}, baseUrl } = this.#tsconfigs.of(from) ?? {};
    const { pattern, targets = [] } = lookUp(paths, specifier) ?? {};
    const configured = this.#firstOf(baseUrl === undefined ? targets : [...targets, pathFrom(baseUrl, specifier)]);
    // A lone `*` also matches the names of packages, so it claims nothing.
    const isClaimed = pattern !== undefined && pattern !== "*";
    if (configured.path !== undefined && isClaimed) return configured;

    const aliased = this.#firstOf(aliasedPaths(specifier, from, this.#lookups, this.#packages));
    if (aliased.path !== undefined) return aliased;

    const entries = this.#packages.entries(specifier, from);
    if (entries) return this.#inPackage(specifier, entries);
    const guess = SOURCE_ALIAS.test(specifier) ? this.#inSourceFolder(specifier.slice(2), from) : undefined;
    if (guess !== undefined) return { path: guess, isGuess: true };
    if (configured.path !== undefined || isClaimed) return configured;
    return aliased.tried?.length ? aliased : {};
  }

  #inSourceFolder(path: string, from: string): string | undefined {
    const folder = this.#packages.around(from)[0]?.folder ?? ".";
    return this.#firstOf([posix.join(folder, "src", path), posix.join(folder, path)]).path;
  }

  #inPackage(specifier: string, entries: Entry[]): Resolution {
    for (const entry of entries) {
      const written = posix.join(entry.owner.folder, entry.target);
      for (const tried of [...this.#sourcesOf(entry, written), written]) {
        const path = this.#fileAt(tried);
        if (path !== undefined) return { path, isGuess: !entry.isLinked && !(entry.isExported && tried === written) };
      }
    }
    // An entry may be the output of a build that has not run, so only an unlisted `#name` is known to be broken.
    return specifier.startsWith("#") && entries.length === 0 ? { tried: [] } : {};
  }

  /** What an entry is compiled from: by the package's tsconfig, or else by the usual names of folders. */
  #sourcesOf({ owner, target }: Entry, written: string): string[] {
    const configured = this.#tsconfigs
      .in(owner.folder)
      .flatMap(({ outputs, inputs }) =>
        outputs
          .filter((output) => isInside(output, written))
          .flatMap((output) => inputs.map((input) => moved(written, output, input))),
      );
    const usual = OUTPUT_FOLDER.test(target) ? [posix.join(owner.folder, target.replace(OUTPUT_FOLDER, "src/"))] : [];
    return [...configured, ...usual].map((path) => path.replace(OUTPUT_ENDING, ""));
  }
}

/** Where `path`, which lies in the folder `from`, would lie in the folder `to`. */
const moved = (path: string, from: string, to: string): string =>
  posix.join(to, from === "." ? path : path.slice(from.length));
