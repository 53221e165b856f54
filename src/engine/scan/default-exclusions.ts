const words = (text: string) => new Set(text.trim().split(/\s+/));

const VERSION_CONTROL = words(".git .hg .svn .jj .bzr");

const TOOL_FOLDERS = words(`
  node_modules bower_components jspm_packages .yarn .pnpm-store site-packages __pycache__ .venv .tox .nox .mypy_cache
  .pytest_cache .ruff_cache .gradle .next .nuxt .svelte-kit .angular .turbo .parcel-cache .cache .terraform .idea
  .bloop .metals graph-out graphify-out .codegraph .tracedecay
`);

/** Files that mark the folder they stand in: a virtualenv, a conda environment, a cache, a CMake build. */
const GENERATED_MARKERS = words("pyvenv.cfg conda-meta CACHEDIR.TAG CMakeCache.txt");

const OUTPUT_NAMES = words("dist build out target coverage");
const BUILD_FILE =
  /^(package\.json|Cargo\.toml|pom\.xml|build\.(sbt|gradle(\.kts)?)|CMakeLists\.txt|setup\.py|pyproject\.toml)$/;
/** No build puts these at the top of its output. */
const HAND_WRITTEN = /(?<!\.d)\.([cm]?ts|tsx|py|go|rs|java|kts?|scala|rb|sh|c|cc|cpp)$|^src$/;

const GENERATED_FILE =
  /[.-]min\.(js|mjs|cjs|css)$|\.(js|mjs|cjs|ts|css)\.map$|\.lockb?$|^(package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|packages\.lock\.json|go\.sum|\.pnp\..*)$/;

export const isVersionControl = (name: string): boolean => VERSION_CONTROL.has(name);

export const isToolFolder = (name: string): boolean => TOOL_FOLDERS.has(name);

export const isGeneratedFile = (name: string): boolean => GENERATED_FILE.test(name);

export interface Folder {
  name: string;
  /** The names of its entries. */
  holds: string[];
  parent?: Folder;
}

/** Judges by what a folder holds and where it stands, since `build` and `target` are also names of source folders. */
export function isGeneratedFolder({ name, holds, parent }: Folder): boolean {
  if (!parent) return false;
  if (holds.some((entry) => GENERATED_MARKERS.has(entry))) return true;
  if (name === "vendor") return holds.includes("modules.txt") || holds.includes("bundle");
  if (!OUTPUT_NAMES.has(name)) return false;
  const isBesideBuildFile = !parent.parent || parent.holds.some((entry) => BUILD_FILE.test(entry));
  return isBesideBuildFile && !holds.some((entry) => HAND_WRITTEN.test(entry));
}
