import { words } from "../../base/words.ts";

const VERSION_CONTROL = words(".git .hg .svn .jj .bzr");

/** Other people's code and the output of graph tools, which stay out even where git tracks them. */
const FOREIGN_FOLDERS = words(`
  node_modules bower_components jspm_packages .yarn .pnpm-store site-packages .venv Pods graph-out graphify-out
  .codegraph .tracedecay
`);

const CACHE_FOLDERS = words(`
  __pycache__ .tox .nox .mypy_cache .pytest_cache .ruff_cache .gradle .next .nuxt .svelte-kit .astro .angular .turbo
  .parcel-cache .cache .terraform .idea .bloop .metals .dart_tool .elixir_ls .ipynb_checkpoints .build
`);

/** Files that mark the folder they stand in as a virtualenv, a conda environment or a vendored crate. */
const ENVIRONMENT_MARKERS = words("pyvenv.cfg conda-meta .cargo-checksum.json");
/** The same for a cache or a CMake build. */
const GENERATED_MARKERS = words("CACHEDIR.TAG CMakeCache.txt");
/** What Go, Bundler and Composer put in `vendor/`. */
const VENDOR_MARKERS = words("modules.txt bundle autoload.php");

const OUTPUT_NAMES = words("dist build out target coverage");
const BUILD_FILE =
  /^(package\.json|Cargo\.toml|pom\.xml|build\.(sbt|gradle(\.kts)?)|CMakeLists\.txt|setup\.py|pyproject\.toml)$/;
/** No build puts these at the top of its output. */
const HAND_WRITTEN =
  /(?<!\.d)\.([cm]?ts|tsx|py|go|rs|java|kts?|scala|rb|sh|c|cc|cpp|cs|php|swift|dart|lua|exs?)$|^src$/;

const GENERATED_FILE =
  /[.-]min\.(js|mjs|cjs|css)$|\.(js|mjs|cjs|ts|css)\.map$|\.lockb?$|^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|packages\.lock\.json|go\.sum|\.pnp\..*)$/;

export const isVersionControl = (name: string): boolean => VERSION_CONTROL.has(name);

export const isForeignName = (name: string): boolean => FOREIGN_FOLDERS.has(name);

export const isCacheName = (name: string): boolean => CACHE_FOLDERS.has(name);

export const isGeneratedFile = (name: string): boolean => GENERATED_FILE.test(name);

export interface Folder {
  name: string;
  /** The names of its entries. */
  holds: string[];
  parent?: Folder;
}

/** Whether it holds installed or vendored dependencies. */
export function isDependencyFolder({ name, holds, parent }: Folder): boolean {
  const isMarker = (entry: string) =>
    ENVIRONMENT_MARKERS.has(entry) || (name === "vendor" && VENDOR_MARKERS.has(entry));
  // Cargo leaves no mark in `vendor/` itself.
  const isCrates =
    name === "vendor" && parent?.holds.includes("Cargo.lock") && !holds.some((entry) => HAND_WRITTEN.test(entry));
  const isMix = name === "deps" && parent?.holds.includes("mix.lock");
  return parent !== undefined && (isCrates || isMix || holds.some(isMarker));
}

/** Judges by what a folder holds and where it stands, since `build` and `target` are also names of source folders. */
export function isGeneratedFolder({ name, holds, parent }: Folder): boolean {
  if (!parent) return false;
  if (holds.some((entry) => GENERATED_MARKERS.has(entry))) return true;
  if (name === "_build" && parent.holds.includes("mix.exs")) return true;
  if (name === "obj" && holds.includes("project.assets.json")) return true;
  if (!OUTPUT_NAMES.has(name)) return false;
  const isBesideBuildFile = !parent.parent || parent.holds.some((entry) => BUILD_FILE.test(entry));
  return isBesideBuildFile && !holds.some((entry) => HAND_WRITTEN.test(entry));
}
