/** What a package.json says about its package, with its entry points traced from the built files to their sources. */
import { posix } from "node:path";
import { isRecord } from "../../../workspace/json.ts";
import { foldersAround } from "../../base/folders.ts";
import { escapedForPattern } from "../../base/words.ts";
import type { PackageFacts } from "../api/analysis/analysis.ts";
import type { ProjectFiles } from "../api/testing/testing.ts";
import { frameworkFilesOf } from "./framework-files.ts";
import { parseManifest, recordOf, stringsIn } from "./modules/manifest.ts";

const ENDING = /(\.d)?\.[cm]?[jt]sx?$/;
const OUTPUT_FOLDER = /^(dist|build|out|lib|esm?|cjs|commonjs|umd|types|src|source)([-.\d][^/]*)?\//;
const ADDS_IMPORTS = /"(nuxt|nitropack|unplugin-auto-import)"\s*:/;
const SCRIPTS = ["build", "test", "check", "typecheck", "lint", "dev", "start"];
const CLIENTS = { "pnpm-lock.yaml": "pnpm", "yarn.lock": "yarn", "bun.lock": "bun", "bun.lockb": "bun" };

const leavesOf = (value: unknown): string[] =>
  isRecord(value) || Array.isArray(value) ? Object.values(value).flatMap(leavesOf) : stringsIn(value);

/** What a source and its compiled form have in common: `cli` for `src/cli.ts`, `dist/esm/cli.js` and `cli/index.js`. */
function stemOf(path: string): string {
  let stem = posix.normalize(path).replace(ENDING, "");
  while (OUTPUT_FOLDER.test(stem)) stem = stem.replace(OUTPUT_FOLDER, "");
  return stem.replace(/\/(index)?$/, "");
}

export function readPackage(path: string, files: ProjectFiles, sources: readonly string[]): PackageFacts {
  const manifest = parseManifest(files.read(path));
  const folder = posix.dirname(path);
  const inside = (source: string) => (folder === "." ? source : source.slice(folder.length + 1));
  const byStem = Map.groupBy(
    sources.filter((source) => ENDING.test(source)),
    (source) => stemOf(inside(source)),
  );
  function sourcesOf(target: string): string[] {
    if (!target.includes("*")) return byStem.get(stemOf(target)) ?? byStem.get(stemOf(`${target}/index`)) ?? [];
    const pattern = new RegExp(`^${stemOf(target).split("*").map(escapedForPattern).join(".*")}$`);
    return [...byStem].flatMap(([stem, found]) => (pattern.test(stem) ? found : []));
  }
  const { exports, main, module, browser, types, typings, source, bin, scripts } = manifest;
  const isCode = (target: string) => ENDING.test(target) || posix.extname(target) === "";
  // The targets of one subpath are builds of one source, so finding any of them is enough.
  const subpaths = Object.entries(recordOf(exports)).flatMap(([key, value]) => (key.startsWith(".") ? [value] : []));
  const entries = (subpaths.length > 0 ? subpaths : [[exports, main, module, browser, types, typings, source]])
    .map((entry) => leavesOf(entry).filter(isCode))
    .filter((targets) => targets.length > 0)
    .map((targets) => targets.flatMap(sourcesOf));

  // Lock files are in no listing, since they are generated.
  const exists = (lock: string) => foldersAround(path).some((around) => files.read(posix.join(around, lock)) !== "");
  const client = Object.entries(CLIENTS).find(([lock]) => exists(lock))?.[1] ?? "npm";
  // A workspace may list its packages' dependencies at its root.
  const dependencies = [...foldersAround(path)].flatMap((around) => {
    const { dependencies, devDependencies } = parseManifest(files.read(posix.join(around, "package.json")));
    return Object.keys({ ...recordOf(dependencies), ...recordOf(devDependencies) });
  });
  const isFrameworkFile = frameworkFilesOf(new Set(dependencies));
  return {
    name: stringsIn(manifest.name)[0],
    isLibrary: entries.length > 0 && manifest.private !== true,
    programs: [...new Set(leavesOf(bin).flatMap(sourcesOf))],
    api: [...new Set([...entries.flat(), ...leavesOf([main, module, browser]).flatMap(sourcesOf)])],
    isFrameworkFile: (source) => isFrameworkFile(inside(source)),
    hasUnknownApi: ADDS_IMPORTS.test(files.read(path)) || entries.some((found) => found.length === 0),
    commands: SCRIPTS.filter((name) => name in recordOf(scripts)).map((name) => `${client} run ${name}`),
  };
}
