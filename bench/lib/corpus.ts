/** Temporary folders, cached downloads, and the code that the engines are measured on. */
import { type SpawnSyncOptions, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { devNull, tmpdir } from "node:os";
import { basename, join } from "node:path";

const CACHE = join(tmpdir(), "pi-tracedecay-bench");
const remove = (path: string) => rmSync(path, { recursive: true, force: true });

/** Runs a program to its end and returns its stdout. Throws unless it exits 0. */
export function run(command: string, args: string[], options: SpawnSyncOptions = {}): string {
  const result = spawnSync(command, args, { maxBuffer: 2 ** 29, timeout: 600_000, ...options, encoding: "utf8" });
  if (result.status === 0) return result.stdout;
  const output = (result.stderr || result.stdout || "").slice(-300);
  const why = result.error?.message ?? `exit ${result.status ?? result.signal}: ${output}`;
  throw new Error(`${[command, ...args].map((word) => basename(word)).join(" ")}: ${why}`);
}

let scratchRoot: string | undefined;

/** A new empty folder that is removed when the script ends. */
export function scratch(prefix: string): string {
  if (!scratchRoot) {
    const root = realpathSync(mkdtempSync(join(tmpdir(), "pi-tracedecay-run-")));
    process.on("exit", () => remove(root));
    scratchRoot = root;
  }
  return mkdtempSync(join(scratchRoot, `${prefix}-`));
}

/** The cache folder `name`. `fill` builds it once; it appears whole or not at all. */
export function cached(name: string, fill: (directory: string) => void): string {
  const directory = join(CACHE, name.replace(/[^\w.@-]/g, "+"));
  if (existsSync(directory)) return directory;
  mkdirSync(CACHE, { recursive: true });
  const partial = mkdtempSync(`${directory}.partial-`);
  try {
    fill(partial);
    renameSync(partial, directory);
  } catch (error) {
    remove(partial);
    // A parallel run may have been first.
    if (!existsSync(directory)) throw error;
  }
  return directory;
}

/** Installs one npm package into the cache and returns a `require` that finds it. */
export function install(spec: string, overrides: Record<string, string> = {}): NodeJS.Require {
  const directory = cached(`install-${spec}`, (cwd) => {
    writeFileSync(join(cwd, "package.json"), JSON.stringify({ overrides }));
    run("npm", ["install", "--prefix", cwd, "--ignore-scripts", "--no-audit", "--no-fund", spec], { cwd });
  });
  return createRequire(join(directory, "package.json"));
}

/** This process's environment without git's variables, which inside a hook point at another repository. */
export const cleanEnv = (): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("GIT_")));

/** Commits everything in `directory` except CodeGraph's index, making it a repository first if needed. */
export function commitAll(directory: string): void {
  const env = { ...cleanEnv(), GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const settings = ["user.name=bench", "user.email=bench@example.invalid", "gc.auto=0"].flatMap((text) => ["-c", text]);
  const git = (...args: string[]) => run("git", [...settings, ...args], { cwd: directory, env });
  git("init", "-q");
  git("add", "-A", "--", ".", ":!.codegraph");
  git("commit", "-q", "--allow-empty", "-m", "bench");
}

/** The cached folder with the `package.json` and one folder of an npm package. Do not change it. */
export function unpacked(spec: string, folder = "src"): string {
  const directory = cached(`pack-${spec}-${folder}`, (cwd) => {
    const tarball = run("npm", ["pack", "--silent", "--ignore-scripts", spec], { cwd }).trim();
    run("tar", ["-xzf", tarball, `package/${folder}`, "package/package.json"], { cwd });
    remove(join(cwd, tarball));
  });
  return join(directory, "package");
}
