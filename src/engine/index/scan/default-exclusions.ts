/** What stays out of the index without being asked. Where git tracks a path, its name alone is never enough. */
import { words } from "../../base/words.ts";

const VERSION_CONTROL = words(".git .hg .svn .jj .bzr");

/** Folders that a package manager or a graph tool makes, and that nobody else would name so. */
const TOOL_FOLDERS = words(".yarn .pnpm-store .codegraph .tracedecay");

/** These hold other people's code or a graph tool's output, unless git tracks something in them. */
const INSTALL_FOLDERS = words("node_modules bower_components jspm_packages site-packages .venv graph-out graphify-out");

const CACHE_FOLDERS = words(`
  __pycache__ .tox .nox .mypy_cache .pytest_cache .ruff_cache .gradle .next .nuxt .svelte-kit .astro .angular .turbo
  .parcel-cache .cache .terraform .idea .bloop .metals .dart_tool .elixir_ls .ipynb_checkpoints .build
`);

/** Files that mark the folder they stand in as a virtualenv, a conda environment or a vendored crate. */
const ENVIRONMENT_MARKERS = words("pyvenv.cfg conda-meta .cargo-checksum.json");
/** The same for a cache or a CMake build. */
const GENERATED_MARKERS = words("CACHEDIR.TAG CMakeCache.txt");

/** By a folder's name, what its maker leaves in it or beside it. Every one given must be there. */
const PROOFS: { name: string; holds?: RegExp; beside?: RegExp; within?: string }[] = [
  { name: "node_modules", holds: /^\.(package-lock\.json|modules\.yaml|yarn-integrity|yarn-state\.yml|bin)$/ },
  { name: "node_modules", beside: /^package\.json$/ },
  { name: "jspm_packages", beside: /^package\.json$/ },
  { name: "bower_components", beside: /^bower\.json$/ },
  { name: "site-packages", holds: /\.(dist|egg)-info$/ },
  { name: "graph-out", holds: /^graph\.json$/ },
  { name: "graphify-out", holds: /^graph\.json$/ },
  { name: "Pods", holds: /^Manifest\.lock$/ },
  { name: "Pods", beside: /^Podfile\.lock$/ },
  { name: "vendor", holds: /^modules\.txt$/ },
  { name: "vendor", holds: /^autoload\.php$/, beside: /^composer\.(json|lock)$/ },
  { name: "bundle", holds: /^(j|truffle)?ruby$/, within: "vendor" },
  { name: "deps", beside: /^mix\.lock$/ },
];

const OUTPUT_NAMES = words("dist build out target coverage");
const BUILD_FILE =
  /^(package\.json|Cargo\.toml|pom\.xml|build\.(sbt|gradle(\.kts)?)|CMakeLists\.txt|setup\.py|pyproject\.toml)$/;
/** No build puts these at the top of its output. */
const HAND_WRITTEN =
  /(?<!\.d)\.([cm]?ts|tsx|py|go|rs|java|kts?|scala|rb|sh|c|cc|cpp|cs|php|swift|dart|lua|exs?)$|^src$/;

const GENERATED_FILE =
  /\.(js|mjs|cjs|ts|css)\.map$|\.lockb?$|^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|packages\.lock\.json|go\.sum|\.pnp\..*)$/;

const MINIFIED_NAME = /[.-]min\.([cm]?js|css)$/;
/** Nobody writes lines that are longer than this on average. */
const MINIFIED_LINE_CHARS = 200;

export const isVersionControl = (name: string): boolean => VERSION_CONTROL.has(name);

export const isToolFolder = (name: string): boolean => TOOL_FOLDERS.has(name);

export const isInstallName = (name: string): boolean => INSTALL_FOLDERS.has(name);

export const isCacheName = (name: string): boolean => CACHE_FOLDERS.has(name);

export const isGeneratedFile = (name: string): boolean => GENERATED_FILE.test(name);

/** `validate-min.js` may be written by hand, so the file's beginning must agree with its name. */
export function isMinifiedFile(name: string, readHead: () => string): boolean {
  if (!MINIFIED_NAME.test(name)) return false;
  const head = readHead().trimEnd();
  return head.length / head.split("\n").length > MINIFIED_LINE_CHARS;
}

export interface Folder {
  name: string;
  /** The names of its entries. */
  holds: string[];
  parent?: Folder;
}

/** Whether it holds installed or vendored dependencies. */
export function isDependencyFolder({ name, holds, parent }: Folder): boolean {
  if (!parent) return false;
  const has = (entries: string[], wanted?: RegExp) => !wanted || entries.some((entry) => wanted.test(entry));
  const isProved = PROOFS.some(
    (proof) =>
      proof.name === name &&
      has(holds, proof.holds) &&
      has(parent.holds, proof.beside) &&
      (proof.within ?? parent.name) === parent.name,
  );
  return isProved || holds.some((entry) => ENVIRONMENT_MARKERS.has(entry));
}

/** Whether a tool has marked it as its output. */
export function isGeneratedFolder({ name, holds, parent }: Folder): boolean {
  if (!parent) return false;
  if (name === "_build" && parent.holds.includes("mix.exs")) return true;
  if (name === "obj" && holds.includes("project.assets.json")) return true;
  return holds.some((entry) => GENERATED_MARKERS.has(entry));
}

/** A guess from what a folder holds and where it stands, since `build` and `target` are also names of source folders. */
export function looksLikeOutput({ name, holds, parent }: Folder): boolean {
  if (!parent || !OUTPUT_NAMES.has(name)) return false;
  const isBesideBuildFile = !parent.parent || parent.holds.some((entry) => BUILD_FILE.test(entry));
  return isBesideBuildFile && !holds.some((entry) => HAND_WRITTEN.test(entry));
}
