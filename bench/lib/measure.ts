import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import type { BenchEngine } from "./engines.ts";
import { median } from "./script.ts";

const SAMPLE_EVERY_MS = 250;

/** Milliseconds. */
export async function timed(action: () => unknown): Promise<number> {
  const start = performance.now();
  await action();
  return performance.now() - start;
}

/** The median of `measure` over all items but the first, which warms up. */
export async function warmMedian<Item>(items: Item[], measure: (item: Item) => Promise<number>): Promise<number> {
  const times: number[] = [];
  for (const item of items) times.push(await measure(item));
  return median(times.slice(1));
}

/** Resident megabytes of a process and its descendants; 0 where there is no `ps`. */
export async function treeMegabytes(root: number): Promise<number> {
  const { stdout } = await promisify(execFile)("ps", ["-A", "-o", "pid=,ppid=,rss="]).catch(() => ({ stdout: "" }));
  const rows = stdout.split("\n").map((line) => line.trim().split(/\s+/).map(Number));
  const total = (id: number): number =>
    rows.reduce((sum, [pid = 0, parent, rss = 0]) => sum + (pid === id ? rss : parent === id ? total(pid) : 0), 0);
  return total(root) / 1024;
}

/** Runs an engine's commands in turn. Returns their wall time and the highest memory sampled. */
export async function measureCommands(
  { argv, env }: Pick<BenchEngine, "argv" | "env">,
  cwd: string,
  commands: string[][],
) {
  let megabytes = 0;
  const milliseconds = await timed(async () => {
    for (const args of commands) {
      const child = spawn(process.execPath, [...argv, ...args], { cwd, env, stdio: "ignore", timeout: 900_000 });
      const sample = async () => {
        const now = await treeMegabytes(child.pid as number);
        megabytes = Math.max(megabytes, now);
      };
      const sampler = setInterval(sample, SAMPLE_EVERY_MS);
      const [code, signal] = await once(child, "exit").finally(() => clearInterval(sampler));
      if (code !== 0) throw new Error(`"${args[0]}" ended with ${code ?? signal}`);
    }
  });
  return { milliseconds, megabytes };
}
