import { isBuiltin } from "node:module";
import { posix } from "node:path";
import picomatch from "picomatch";
import type { LinkProject } from "../../language.ts";

type Manifest = Record<string, unknown>;

interface Package {
  directory: string;
  manifest: Manifest;
}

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
  candidates(specifier: string, from: string): string[] | undefined {
    const enclosing = this.#enclosing(from);
    if (specifier.startsWith("#")) {
      const [owner] = enclosing;
      return owner && isRecord(owner.manifest.imports)
        ? locate(owner, lookUp(owner.manifest.imports, specifier))
        : undefined;
    }
    const name = specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");
    const target = this.#named(name, from, enclosing);
    return target && locate(target, entriesOf(target.manifest, `.${specifier.slice(name.length)}`));
  }

  #named(name: string, from: string, enclosing: Package[]): Package | undefined {
    this.#byName ??= Map.groupBy(this.#all().values(), ({ manifest }) => manifest.name);
    const namesakes = this.#byName.get(name);
    if (!namesakes) return undefined;
    const own = enclosing.find((each) => namesakes.includes(each));
    // Without `exports`, a package's own name may as well mean a built-in module or a release of itself.
    if (own && (own.manifest.exports !== undefined || !isBuiltin(name))) return own;
    if (enclosing.some(({ manifest }) => dependsLocally(manifest, name))) return namesakes[0];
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

function entriesOf({ exports, source, module, main, types }: Manifest, subpath: string): string[] {
  const hasSubpaths = isRecord(exports) && Object.keys(exports).some((key) => key.startsWith("."));
  const exported = lookUp(hasSubpaths ? exports : { ".": exports }, subpath);
  return [...exported, ...(subpath === "." ? stringsIn([source, module, main, types]) : []), subpath, `src/${subpath}`];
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
