import { basename } from "node:path";
import { stripVTControlCharacters } from "node:util";
import PQueue from "p-queue";
import { type Program, type RunResult, runProgram, succeeded } from "../process/run.ts";
import { parseToolHelp } from "./help-parser.ts";
import { withKnownFacts } from "./known.ts";
import { parseToolList, type ToolList } from "./list-parser.ts";
import { shortName } from "./names.ts";
import type { CatalogEntry } from "./types.ts";
import { nameProblem, type Skipped, usableEntries } from "./usable.ts";

export interface ReadOptions {
  cwd?: string;
  signal?: AbortSignal;
}

export interface HarvestOptions extends ReadOptions {
  /** How many help commands run at once. The default is 4. */
  concurrency?: number;
  onProgress?(done: number, total: number): void;
}

export interface Harvest {
  tools: CatalogEntry[];
  /** `unread` marks a tool whose help failed or did not parse, so that another try may do better. */
  skipped: (Skipped & { unread?: true })[];
}

const TIMEOUT_MS = 30_000;

/** The build that `--version` prints, such as `1.0.0-beta.59+3f2a…`. */
export function readVersion(program: Program, options: ReadOptions = {}): Promise<string> {
  return read(program, ["--version"], options, (output) => {
    const version = /^\S+ v?(\d\S*)/m.exec(output)?.[1];
    if (!version) throw new Error("it names no version");
    return version;
  });
}

export function listTools(program: Program, options: ReadOptions = {}): Promise<ToolList> {
  return read(program, ["tool"], options, parseToolList);
}

/** Reads the help of each named tool, and keeps their order. Rejects only when aborted. */
export async function harvestTools(program: Program, names: string[], options: HarvestOptions = {}): Promise<Harvest> {
  const queue = new PQueue({ concurrency: options.concurrency ?? 4 });
  let done = 0;
  const outcomes = await queue.addAll(
    names.map((name) => async () => {
      const outcome = await harvestTool(program, name, options);
      if (!options.signal?.aborted) options.onProgress?.(++done, names.length);
      return outcome;
    }),
  );
  options.signal?.throwIfAborted();
  const { tools, skipped } = usableEntries(outcomes.flatMap(({ entry }) => entry ?? []));
  return { tools, skipped: [...outcomes.flatMap((outcome) => outcome.skipped ?? []), ...skipped] };
}

async function harvestTool(
  program: Program,
  name: string,
  options: ReadOptions,
): Promise<{ entry?: unknown; skipped?: Harvest["skipped"][number] }> {
  // A listed name that begins with a dash would reach the program as a flag.
  const reason = nameProblem(name) ?? (shortName(name).startsWith("-") ? "its name looks like a flag" : undefined);
  if (reason) return { skipped: { name, reason } };
  const help = ["tool", shortName(name), "--help"];
  try {
    const entry = isEngine(program)
      ? await read(program, [...help, "--json"], options, (output): unknown => JSON.parse(output))
      : withKnownFacts(await read(program, help, options, (output) => parseToolHelp(name, output)));
    return { entry };
  } catch (error) {
    return { skipped: { name, reason: (error as Error).message, unread: true } };
  }
}

const isEngine = ({ file, args = [] }: Program): boolean =>
  [file, ...args].some((path) => /^pi-tracedecay(\.mjs|\.cmd)?$/i.test(basename(path)));

async function read<Parsed>(
  program: Program,
  args: string[],
  { cwd, signal }: ReadOptions,
  parse: (output: string) => Parsed,
): Promise<Parsed> {
  const result = await runProgram(program, args, { cwd, signal, timeoutMs: TIMEOUT_MS });
  signal?.throwIfAborted();
  const command = `\`${[program.file, ...(program.args ?? []), ...args].join(" ")}\``;
  if (!succeeded(result)) throw new Error(`${command} ${failureOf(result)}`);
  try {
    return parse(stripVTControlCharacters(result.stdout));
  } catch (cause) {
    throw new Error(`The output of ${command} does not parse: ${(cause as Error).message}.`, { cause });
  }
}

function failureOf({ ending, exitCode, stderr, cause }: RunResult): string {
  if (ending === "unstartable") return `could not be started (${cause}). Check that the path names an executable file.`;
  if (ending === "timeout") return `gave no answer within ${TIMEOUT_MS / 1000} s.`;
  if (ending === "overflow") return "printed far more than help text.";
  const said = stripVTControlCharacters(stderr).trim().slice(0, 400);
  return `ended with ${ending === "exited" ? `exit code ${exitCode}` : cause}${said ? `: ${said}` : "."}`;
}
