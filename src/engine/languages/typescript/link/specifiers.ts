import { join, posix, relative, sep } from "node:path";
import { ResolverFactory } from "oxc-resolver";
import type { LinkProject } from "../../language.ts";
import { matchPattern, Packages } from "./packages.ts";

export interface Resolution {
  /** The indexed file, when there is one. */
  path?: string;
  /** The specifier points into the project, and nothing is there. */
  isBroken?: boolean;
  /** It points into the project, at a file that is ignored or skipped. */
  isUnindexed?: boolean;
  /** The file was matched by convention, not by a rule of resolution. */
  isGuess?: boolean;
}

const EXTENSIONS = [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".d.ts", ".json"];
const SOURCES_OF_OUTPUT = {
  ".js": [".ts", ".tsx", ".js", ".jsx", ".d.ts"],
  ".jsx": [".tsx", ".jsx"],
  ".mjs": [".mts", ".mjs", ".d.mts"],
  ".cjs": [".cts", ".cjs", ".d.cts"],
};
const ASSET =
  /[?!]|\.(css|s[ac]ss|less|styl|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|mp[34]|wasm|node|html|mdx?|txt|ya?ml|g(raph)?ql)$/i;

/** Resolves module specifiers to the project's sources, whether or not its packages are installed or built. */
export class Specifiers {
  readonly #root: string;
  readonly #sources: Set<string>;
  readonly #files: Set<string>;
  readonly #packages: Packages;
  readonly #plain: ResolverFactory;
  readonly #configured: ResolverFactory;
  readonly #byFile = new Map<string, Map<string, Resolution>>();

  constructor(project: LinkProject) {
    this.#root = project.root;
    this.#sources = new Set(project.paths);
    this.#files = new Set(project.allPaths);
    this.#packages = new Packages(project);
    const options = {
      extensions: EXTENSIONS,
      extensionAlias: SOURCES_OF_OUTPUT,
      modules: [],
      nodePath: false,
      symlinks: false,
    };
    this.#plain = new ResolverFactory(options);
    this.#configured = new ResolverFactory({ ...options, tsconfig: "auto" });
  }

  isSource(path: string): boolean {
    return this.#sources.has(path);
  }

  resolve(specifier: string, from: string): Resolution {
    let known = this.#byFile.get(from);
    if (!known) {
      known = new Map();
      this.#byFile.set(from, known);
    }
    let resolution = known.get(specifier);
    if (!resolution) {
      resolution = /^\.\.?(\/|$)/.test(specifier) ? this.#relative(specifier, from) : this.#bare(specifier, from);
      if (resolution.path === undefined && ASSET.test(specifier)) resolution = {};
      known.set(specifier, resolution);
    }
    return resolution;
  }

  #relative(specifier: string, from: string): Resolution {
    const { path } = this.#plain.sync(join(this.#root, posix.dirname(from)), specifier);
    return this.#found(path ?? this.#configured.resolveFileSync(join(this.#root, from), specifier).path);
  }

  #bare(specifier: string, from: string): Resolution {
    const file = join(this.#root, from);
    const mapped = this.#found(this.#configured.resolveFileSync(file, specifier).path);
    const candidates = this.#packages.candidates(specifier, from);
    if (!candidates) return mapped.isBroken ? { isBroken: this.#isMapped(specifier, file) } : mapped;
    if (mapped.path !== undefined && this.#isMapped(specifier, file)) return mapped;
    for (const { path: candidate, isGuess } of candidates) {
      const { path } = this.#found(this.#plain.sync(this.#root, `./${candidate}`).path);
      if (path !== undefined) return { path, isGuess };
    }
    // A package's entry may be the output of a build that has not run.
    const isUnlisted = specifier.startsWith("#") && candidates.length === 0;
    return { isBroken: isUnlisted || (/^[@~]\//.test(specifier) && this.#isMapped(specifier, file)) };
  }

  /** Whether `paths` in the file's tsconfig claims the specifier. A lone `*` also matches packages, so it does not count. */
  #isMapped(specifier: string, file: string): boolean {
    return Object.keys(this.#pathsFor(file)).some(
      (pattern) => pattern !== "*" && matchPattern(pattern, specifier) !== undefined,
    );
  }

  #pathsFor(file: string): Record<string, string[]> {
    try {
      return this.#configured.findTsconfigSync(file)?.tsconfig.compilerOptions.paths ?? {};
    } catch {
      return {};
    }
  }

  #found(absolute: string | undefined): Resolution {
    if (absolute === undefined) return { isBroken: true };
    const path = relative(this.#root, absolute).split(sep).join("/");
    return this.#files.has(path) ? { path } : { isUnindexed: !/^\.\.\/|(^|\/)node_modules\//.test(path) };
  }
}
