import { isBuiltin } from "node:module";
import { posix } from "node:path";
import picomatch from "picomatch";
import type { LinkProject } from "../../language.ts";

type Manifest = Record<string, unknown>;

interface Package {
  directory: string;
  manifest: Manifest;
}

interface Candidate {
  path: string;
  isGuess: boolean;
}

/** Bundlers are commonly told, in a file that would have to be run, that these stand for the source folder. */
const SOURCE_ALIAS = /^[@~]\//;
const OUTPUT_FOLDER = /^(?:\.\/)?(?:dist|lib|build|out|esm|cjs|types)\/(?:(?:esm|cjs|es|dts|types|src)\/)?/;
const OUTPUT_ENDING = /(?:\.d)?\.[cm]?[jt]s$/;
const LOCAL_VERSION = /^(workspace|file|link|portal):/;

const isRecord = (value: unknown): value is Manifest =>
  typeof value === "object" && value !== null && !Array.isArray(value);
const stringsIn = (value: unknown): string[] => [value].flat().filter((each) => typeof each === "string");

/** The packages that a project holds, read from their manifests, so that they resolve before any install. */
export class Packages {
  readonly #project: LinkProject;
  #byDirectory: Map<string, Package> | undefined;
  #byName: Map<unknown, Package[]> | undefined;
  readonly #workspaces = new Map<string, (directory: string) => boolean>();

  constructor(project: LinkProject) {
    this.#project = project;
  }

  /** The paths that a bare or `#` specifier may mean, best first. Nothing when it names no package of the project. */
  candidates(specifier: string, from: string): Candidate[] | undefined {
    const enclosing = this.#enclosing(from);
    if (specifier.startsWith("#")) {
      const [owner] = enclosing;
      return owner && isRecord(owner.manifest.imports)
        ? locate(owner, lookUp(owner.manifest.imports, specifier)).map((path) => ({ path, isGuess: false }))
        : undefined;
    }
    if (SOURCE_ALIAS.test(specifier)) {
      const folders = [posix.join(enclosing[0]?.directory ?? ".", "src"), enclosing[0]?.directory ?? "."];
      return folders.map((folder) => ({ path: posix.join(folder, specifier.slice(2)), isGuess: true }));
    }
    const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
    const subpath = `.${specifier.slice(name.length)}`;
    this.#byName ??= Map.groupBy(this.#all().values(), ({ manifest }) => manifest.name);
    const namesakes = this.#byName.get(name) ?? [];
    const own = enclosing.find((each) => namesakes.includes(each));
    const linked = this.#linked(own ? [own] : namesakes, from, enclosing);
    // Node lets a package import itself only through `exports`.
    const target = linked ?? (own?.manifest.exports !== undefined || !isBuiltin(name) ? own : undefined);
    if (!target) return undefined;
    // Any other way to its own sources is a guess: the name may as well mean a build or a release of the package.
    const exported = exportedAs(target.manifest, subpath).map((path) => posix.join(target.directory, path));
    const paths = locate(target, entriesOf(target.manifest, subpath));
    return paths.map((path) => ({ path, isGuess: !linked && !exported.includes(path) }));
  }

  /** The package that a package manager would link in: a workspace member or a local dependency. */
  #linked(namesakes: Package[], from: string, enclosing: Package[]): Package | undefined {
    const [first] = namesakes;
    if (!first || enclosing.some(({ manifest }) => dependsLocally(manifest, String(first.manifest.name)))) return first;
    const roots = ancestorsOf(from);
    return namesakes.find(({ directory }) =>
      roots.some((root) => this.#workspaceAt(root)(posix.relative(`/${root}`, `/${directory}`))),
    );
  }

  #workspaceAt(root: string): (directory: string) => boolean {
    let matches = this.#workspaces.get(root);
    if (!matches) {
      const { workspaces } = this.#all().get(root)?.manifest ?? {};
      const yaml = this.#project.read(posix.join(root, "pnpm-workspace.yaml")) ?? "";
      const listed = Array.from(yaml.matchAll(/^\s*-\s*["']?([^"'#\s]+)/gm), (match) => match[1]);
      const globs = stringsIn([isRecord(workspaces) ? workspaces.packages : workspaces, listed].flat());
      const included = globs
        .filter((glob) => glob !== "" && !glob.startsWith("!"))
        .map((glob) => glob.replace(/(?<=.)\/$/, ""));
      matches = included.length === 0 ? () => false : picomatch(included);
      this.#workspaces.set(root, matches);
    }
    return matches;
  }

  /** Innermost first. */
  #enclosing(path: string): Package[] {
    return ancestorsOf(path).flatMap((directory) => this.#all().get(directory) ?? []);
  }

  #all(): Map<string, Package> {
    this.#byDirectory ??= new Map(
      this.#project.allPaths
        .filter((path) => path === "package.json" || path.endsWith("/package.json"))
        .map((path) => [posix.dirname(path), { directory: posix.dirname(path), manifest: this.#manifestAt(path) }]),
    );
    return this.#byDirectory;
  }

  #manifestAt(path: string): Manifest {
    try {
      const manifest: unknown = JSON.parse(this.#project.read(path) ?? "");
      return isRecord(manifest) ? manifest : {};
    } catch {
      // The JSON language reports the syntax error.
      return {};
    }
  }
}

function ancestorsOf(path: string): string[] {
  const directory = posix.dirname(path);
  return directory === "." ? [directory] : [directory, ...ancestorsOf(directory)];
}

function dependsLocally({ dependencies, devDependencies }: Manifest, name: string): boolean {
  return [dependencies, devDependencies].some((table) => isRecord(table) && LOCAL_VERSION.test(String(table[name])));
}

function exportedAs({ exports }: Manifest, subpath: string): string[] {
  const hasSubpaths = isRecord(exports) && Object.keys(exports).some((key) => key.startsWith("."));
  return lookUp(hasSubpaths ? exports : { ".": exports }, subpath);
}

function entriesOf(manifest: Manifest, subpath: string): string[] {
  const { source, module, main, types } = manifest;
  return [
    ...exportedAs(manifest, subpath),
    ...(subpath === "." ? stringsIn([source, module, main, types]) : []),
    subpath,
    `src/${subpath}`,
  ];
}

/** The targets of a key in `exports` or `imports`. The longest pattern wins. */
function lookUp(table: Manifest, key: string): string[] {
  if (Object.hasOwn(table, key)) return targetsIn(table[key]);
  const patterns = Object.keys(table).filter((pattern) => matchPattern(pattern, key) !== undefined);
  const [best] = patterns.sort((a, b) => b.indexOf("*") - a.indexOf("*") || b.length - a.length);
  return best === undefined
    ? []
    : targetsIn(table[best]).map((target) => target.split("*").join(matchPattern(best, key)));
}

/** Under any condition: a `*source` one first, and declaration files last. */
function targetsIn(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(targetsIn);
  if (!isRecord(value)) return stringsIn(value);
  const rank = (condition: string) =>
    condition.endsWith("source") ? 0 : /^(import|require|node|default)$/.test(condition) ? 1 : 2;
  return Object.keys(value)
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((condition) => targetsIn(value[condition]));
}

/** A target in a build's output folder is looked for under `src/` first. */
function locate({ directory }: Package, targets: string[]): string[] {
  return targets
    .flatMap((target) =>
      OUTPUT_FOLDER.test(target)
        ? [target.replace(OUTPUT_FOLDER, "src/").replace(OUTPUT_ENDING, ""), target]
        : [target],
    )
    .map((target) => posix.join(directory, target));
}

/** What the `*` of a pattern stands for in `text`, if it matches. */
export function matchPattern(pattern: string, text: string): string | undefined {
  const [before = "", after] = pattern.split("*");
  if (after === undefined) return pattern === text ? "" : undefined;
  const matches = text.length >= before.length + after.length && text.startsWith(before) && text.endsWith(after);
  return matches ? text.slice(before.length, text.length - after.length) : undefined;
}
