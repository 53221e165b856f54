/** What the measuring scripts share: arguments, the summary line and the exit code. */
import { parseArgs } from "node:util";

export interface ScriptOptions {
  /** `--engine`: `product` or `codegraph`. */
  engine: string;
  verbose: boolean;
  args: string[];
}

export interface Verdict {
  ok: boolean;
  summary: string;
}

/** Runs `body`, which prints a line per item. The last line is the verdict, also after an error, and only PASS exits 0. */
export async function script(name: string, body: (options: ScriptOptions) => Verdict | Promise<Verdict>) {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      engine: { type: "string", default: "product" },
      verbose: { type: "boolean", short: "v", default: false },
    },
  });
  let verdict: Verdict;
  try {
    verdict = await body({ ...values, args: positionals });
  } catch (error) {
    verdict = { ok: false, summary: `not measured: ${oneLine((error as Error).message)}` };
  }
  console.log(`${name} [${values.engine}]: ${verdict.ok ? "PASS" : "FAIL"} ${verdict.summary}`);
  process.exitCode = verdict.ok ? 0 : 1;
}

export const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim().slice(0, 500);

/** NaN when there is nothing to count, so that no target holds for an empty result. */
export const percent = (part: number, whole: number): number => (100 * part) / whole;

export const oneDecimal = (value: number): string => (Number.isFinite(value) ? value.toFixed(1) : "-");

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? Number.NaN) + (sorted[sorted.length >> 1] ?? Number.NaN)) / 2;
}
