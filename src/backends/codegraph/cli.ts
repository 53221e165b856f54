import { runProgram, succeeded } from "../../process/run.ts";
import { parseObject, stringAt, valueAt } from "../../runtime/json.ts";
import { realPathOf } from "../../workspace/paths.ts";
import { describeFailure } from "../run-failure.ts";
import { INDEX_FOLDER } from "./worktree.ts";

const PROBE_TIMEOUT_MS = 60_000;
const EXPLORE_TIMEOUT_MS = 120_000;
const INIT_TIMEOUT_MS = 3_600_000;
const DEFAULT_MAX_FILES = 12;

const ENVIRONMENT = { CODEGRAPH_DIR: INDEX_FOLDER };
/** `init --yes` installs git hooks wherever it believes that it cannot watch files. */
const WITHOUT_HOOKS = { CODEGRAPH_NO_WATCH: undefined, CODEGRAPH_FORCE_WATCH: "1" };
/** Long enough to reconnect after a reload. By default the shared daemon outlives its last client by five minutes. */
const DAEMON_LINGER = { CODEGRAPH_DAEMON_IDLE_TIMEOUT_MS: "10000" };

export interface Watcher {
  command: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
}

/** The `codegraph` program. A failed run throws, with the end of what the program said. */
export class CodegraphCli {
  readonly #file: string;

  constructor(file: string) {
    this.#file = file;
  }

  async checkVersion(cwd: string, signal: AbortSignal): Promise<void> {
    await this.#run(["--version"], cwd, PROBE_TIMEOUT_MS, signal);
  }

  async init(root: string, signal: AbortSignal): Promise<void> {
    const said = await this.#run(["init", "--yes"], root, INIT_TIMEOUT_MS, signal, WITHOUT_HOOKS);
    // It exits 0 also when indexing gave up.
    if (!(await this.hasOwnIndex(root, signal))) {
      throw new Error(`codegraph init left no complete index:\n${said.trim().split("\n").slice(-8).join("\n")}`);
    }
  }

  /** Where the database is unusable, `codegraph` turns to the index of a folder above, without a word. */
  async hasOwnIndex(root: string, signal: AbortSignal): Promise<boolean> {
    const status = parseObject(await this.#run(["status", root, "--json"], root, PROBE_TIMEOUT_MS, signal));
    const isOwn = realPathOf(stringAt(status, "projectPath") ?? root) === root;
    const hasFailed = ["indexing", "failed"].includes(stringAt(status, "index.state") ?? "");
    return valueAt(status, "initialized") !== false && isOwn && !hasFailed;
  }

  explore(root: string, query: string, maxFiles: number | undefined, signal: AbortSignal): Promise<string> {
    // These two words are taken for options even after `--`.
    const words = /^--(no-)?color$/.test(query) ? `${query} ` : query;
    const args = ["explore", "--path", root, "--max-files", String(maxFiles ?? DEFAULT_MAX_FILES), "--", words];
    return this.#run(args, root, EXPLORE_TIMEOUT_MS, signal);
  }

  /** The MCP server watches its project for as long as a client is connected. */
  watcher(root: string): Watcher {
    const env = { ...ENVIRONMENT, ...(process.env.CODEGRAPH_DAEMON_IDLE_TIMEOUT_MS === undefined && DAEMON_LINGER) };
    return { command: this.#file, args: ["serve", "--mcp", "--path", root], cwd: root, env };
  }

  async #run(args: string[], cwd: string, timeoutMs: number, signal: AbortSignal, env = {}): Promise<string> {
    const options = { cwd, timeoutMs, signal, env: { ...ENVIRONMENT, ...env } };
    const result = await runProgram({ file: this.#file }, args, options);
    if (succeeded(result)) return result.stdout;
    throw new Error(`codegraph ${args[0]} ${describeFailure(result, timeoutMs)}`);
  }
}
