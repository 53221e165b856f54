/** One interface over the built-in engine and its rival, CodeGraph. Each instance has a fresh home. */
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import type { ExportedGraph } from "../../src/engine/features/graph/export.ts";
import type { ToolDocument } from "../../src/engine/model/protocol.ts";
import { packagePath } from "../../src/workspace/package.ts";
import { cleanEnv, install, run, scratch } from "./corpus.ts";

export type BenchGraph = Pick<ExportedGraph, "nodes" | "edges">;

export interface BenchEngine {
  /** With `env`, what `node` needs to start it. */
  argv: string[];
  env: NodeJS.ProcessEnv;
  /** The stdout of one command. */
  cli(directory: string, args: string[]): string;
  graph(directory: string): BenchGraph;
  /** The files of an answer, best first, and the number of characters that the model would read. */
  context(directory: string, question: string): { files: string[]; size: number };
}

export interface ProductEngine extends BenchEngine {
  tool<Data>(directory: string, name: string, args: object): { text: string; isError: boolean; data: Data };
}

export function createEngine(name: string): BenchEngine {
  if (name === "product") return product();
  if (name === "codegraph") return codegraph();
  throw new Error(`unknown engine "${name}": use product or codegraph`);
}

const unique = (items: string[]) => [...new Set(items)];

const commandLine =
  (argv: string[], env: NodeJS.ProcessEnv): BenchEngine["cli"] =>
  (cwd, args) =>
    run(process.execPath, [...argv, ...args], { cwd, env, input: "" });

export function product(): ProductEngine {
  const argv = [packagePath("bin/pi-tracedecay.mjs")];
  const env = { ...cleanEnv(), PI_TRACEDECAY_HOME: scratch("home") };
  const cli = commandLine(argv, env);

  function tool<Data>(directory: string, name: string, args: object) {
    const options = { cwd: directory, env, input: JSON.stringify(args), encoding: "utf8", maxBuffer: 2 ** 29 } as const;
    // A refusal exits 1, and is still an answer.
    const { stdout, stderr } = spawnSync(process.execPath, [...argv, "tool", name, "--json", "--args", "-"], options);
    if (!stdout) throw new Error(`${name} printed nothing: ${stderr}`);
    const { content, isError, structuredContent }: ToolDocument = JSON.parse(stdout);
    return { text: content.map((block) => block.text).join("\n"), isError, data: structuredContent as Data };
  }

  return {
    argv,
    env,
    cli,
    tool,
    graph: (directory) => JSON.parse(cli(directory, ["export"])),
    context(directory, task) {
      const { text, data } = tool<{ symbols: { file: string }[] }>(directory, "context", { task });
      // The model reads only the text, so a file that the text does not name was not found.
      const files = unique(data.symbols.map((symbol) => symbol.file)).filter((file) => text.includes(basename(file)));
      return { files, size: text.length };
    },
  };
}

/** No telemetry, update check or download. With CODEGRAPH_NO_WATCH set, `init` would install git hooks. */
export const CODEGRAPH_OFFLINE = {
  DO_NOT_TRACK: "1",
  CODEGRAPH_TELEMETRY: "0",
  CODEGRAPH_NO_UPDATE_CHECK: "1",
  CODEGRAPH_NO_DOWNLOAD: "1",
  CODEGRAPH_NO_INSTALL_REFRESH: "1",
};

export function codegraph(): BenchEngine {
  const library = install("@colbymchenry/codegraph@1.6.1").resolve("@colbymchenry/codegraph");
  const argv = [join(library, "../npm-shim.js")];
  const env = {
    PATH: process.env.PATH,
    HOME: scratch("home"),
    TMPDIR: scratch("tmp"),
    NO_COLOR: "1",
    ...CODEGRAPH_OFFLINE,
    CODEGRAPH_NO_DAEMON: "1",
  };
  const cli = commandLine(argv, env);
  const isIndexed = (directory: string) => existsSync(join(directory, ".codegraph"));
  const exporter = commandLine([join(import.meta.dirname, "codegraph-export.ts"), library], env);

  return {
    argv,
    env,
    cli,
    graph(directory) {
      cli(directory, isIndexed(directory) ? ["sync", "--quiet"] : ["init", "--yes"]);
      return JSON.parse(exporter(directory, [directory]));
    },
    context(directory, question) {
      if (!isIndexed(directory)) cli(directory, ["init", "--yes"]);
      const text = cli(directory, ["explore", question]);
      // Files whose source it shows come first, in its order; then any other file that it mentions.
      const shown = [...text.matchAll(/^\*\*`([^`]+)`\*\*/gm)].map((match) => match[1] as string);
      const mentioned = text.match(/(?:[\w@.-]+\/)+[\w.-]+\.\w+/g) ?? [];
      const isFile = (file: string) => !file.startsWith(".") && existsSync(join(directory, file));
      return { files: unique([...shown, ...mentioned]).filter(isFile), size: text.length };
    },
  };
}

/** The fastest indexer that we know of. Only its index is measured. */
export function optave() {
  // Earlier releases of better-sqlite3 need an install script.
  const [modules = ""] = install("@optave/codegraph@3.11.2", { "better-sqlite3": "13.2.0" }).resolve.paths("") ?? [];
  return {
    argv: [join(modules, ".bin/codegraph")],
    env: { PATH: process.env.PATH, HOME: scratch("home"), DO_NOT_TRACK: "1" },
    countCalls(directory: string): number {
      const db = new DatabaseSync(join(directory, ".codegraph/graph.db"), { readOnly: true });
      const pairs = "SELECT DISTINCT source_id, target_id FROM edges WHERE kind = 'calls'";
      const count = db.prepare(`SELECT count(*) AS count FROM (${pairs})`).get()?.count as number;
      db.close();
      return count;
    },
  };
}
