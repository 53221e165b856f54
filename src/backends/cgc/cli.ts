import { lstatSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runProgram } from "../../process/run.ts";
import { checkSupported, expectMarker } from "./output.ts";

/** Against a locked database `cgc` retries for 7.5 s before it says so. */
const PROBE_TIMEOUT_MS = 120_000;
const INDEX_TIMEOUT_MS = 3_600_000;
const CONTEXT_FOLDER = ".codegraphcontext";

const ENVIRONMENT = {
  CGC_IGNORE_PROJECT_ENV: "1",
  // With it on, `index` starts a watcher and never returns.
  ENABLE_AUTO_WATCH: "false",
  COLUMNS: "10000",
  NO_COLOR: "1",
  PYTHONIOENCODING: "utf-8",
};

const VERSION = /^CodeGraphContext (\d+\.\d+\.\d+)/m;
const FILE_COUNT = /^Repository not found:|^\W*Files\W+(\d+)/m;
const INDEXED = /^Successfully (finished indexing|re-indexed):/m;

/** The `cgc` program, for one workspace. A failed run throws a `CgcFailure`. */
export class CgcCli {
  readonly #file: string;
  readonly #root: string;
  readonly #signal: AbortSignal;

  constructor(file: string, root: string, signal: AbortSignal) {
    this.#file = file;
    this.#root = root;
    this.#signal = signal;
  }

  async supportedVersion(): Promise<string> {
    const [, version = ""] = await this.#run("--version", [], VERSION, PROBE_TIMEOUT_MS);
    checkSupported(version);
    return version;
  }

  /** Nothing if the workspace is not in the database. */
  async countIndexedFiles(): Promise<number | undefined> {
    const [, count] = await this.#run("stats", [this.#root], FILE_COUNT, PROBE_TIMEOUT_MS);
    return count === undefined ? undefined : Number(count);
  }

  /** `cgc` has no incremental verb: without `--force` it skips an indexed workspace, changed or not. */
  async index(isReplacing: boolean): Promise<void> {
    await this.#run("index", [this.#root, ...(isReplacing ? ["--force"] : [])], INDEXED, INDEX_TIMEOUT_MS);
  }

  /**
   * Runs in an empty folder. From its working directory `cgc` takes environment variables (mcp.json) and Python
   * modules (`python -m`), so a repository could run code there; in per-repo mode even `stats` would write there.
   */
  async #run(verb: string, args: string[], marker: RegExp, timeoutMs: number): Promise<RegExpExecArray> {
    const cwd = mkdtempSync(join(tmpdir(), "cgc-"));
    try {
      const context = join(this.#root, CONTEXT_FOLDER);
      if (lstatSync(context, { throwIfNoEntry: false })?.isDirectory()) {
        symlinkSync(context, join(cwd, CONTEXT_FOLDER), "junction");
      }
      // Only after Ctrl-C does it stop the database server that it started.
      const options = { cwd, timeoutMs, env: ENVIRONMENT, signal: this.#signal, stopSignal: "SIGINT" } as const;
      return expectMarker(verb, marker, await runProgram({ file: this.#file }, [verb, ...args], options), timeoutMs);
    } finally {
      rmSync(cwd, { recursive: true, force: true });
    }
  }
}
