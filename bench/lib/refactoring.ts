/** Applies seeded edits one on top of another in a warm engine, and finds those that break the project's own check. */
import { createHash, randomUUID } from "node:crypto";
import { Engine } from "../../src/engine/api/engine.ts";
import type { CodeSymbol } from "../../src/engine/model/graph.ts";
import { run, scratch } from "./corpus.ts";
import { oneLine } from "./script.ts";

const SEED = process.env.SEED ?? "1";

export const rankOf = (text: string): string => createHash("sha256").update(`${SEED} ${text}`).digest("hex");

export interface Trial {
  root: string;
  tool: string;
  count: number;
  isCandidate(symbol: CodeSymbol): boolean;
  argumentsFor(symbol: CodeSymbol): object;
  /** What is wrong with the project as it is now, if anything. */
  check(): string | undefined;
  verbose: boolean;
}

export interface Tally {
  clean: number;
  doubtful: number;
  refused: number;
  broken: number;
}

/** Goes on until `count` edits were not refused. Those that list a possible use are counted and not applied. */
export async function tryEdits(trial: Trial): Promise<Tally> {
  const { root, tool, count, verbose } = trial;
  const fault = trial.check();
  if (fault) throw new Error(`the check fails before any edit: ${fault}`);
  process.env.PI_TRACEDECAY_HOME = scratch("home");
  const engine = new Engine();
  const request = { cwd: root, exclude: [], rescan: true };
  const call = (args: object) => engine.call({ ...request, tool: `tracedecay_${tool}`, args: { ...args } });
  const git = (...args: string[]) =>
    run("git", ["-c", "user.name=b", "-c", "user.email=b@example.test", ...args], { cwd: root }).trim();
  const tally = { clean: 0, doubtful: 0, refused: 0, broken: 0 };
  const applied: { id: string; commit: string }[] = [];
  try {
    const symbols = await engine.inspect(request, ({ project }) =>
      [...project.files.keys()].flatMap((path) => project.symbolsIn(path)),
    );
    const ranked = symbols.filter(trial.isCandidate).map((symbol) => ({ symbol, rank: rankOf(symbol.id) }));
    for (const { symbol } of ranked.sort((a, b) => a.rank.localeCompare(b.rank))) {
      if (tally.clean + tally.doubtful === count) break;
      // An earlier edit may have changed its id.
      if (!(await engine.inspect(request, ({ project }) => project.symbol(symbol.id)))) continue;
      const args = trial.argumentsFor(symbol);
      const { isError, content, structuredContent } = await call({ ...args, dry_run: true });
      const { possible = [], expected_state } = structuredContent as {
        possible?: { file: string; line: number }[];
        expected_state: string;
      };
      const outcome = isError ? "refused" : possible.length > 0 ? "doubtful" : "clean";
      tally[outcome]++;
      const detail = isError
        ? content[0]?.text
        : possible
            .slice(0, 3)
            .map(({ file, line }) => `${file}:${line}`)
            .join(" ");
      if (verbose || outcome !== "clean") console.log(`${outcome} ${symbol.id} ${oneLine(detail ?? "")}`);
      if (outcome !== "clean") continue;
      const result = await call({ ...args, dry_run: false, expected_state, idempotency_key: randomUUID() });
      if (result.isError) throw new Error(result.content[0]?.text);
      git("add", "--all");
      git("commit", "--quiet", "--message", symbol.id);
      applied.push({ id: symbol.id, commit: git("rev-parse", "HEAD") });
    }
  } finally {
    await engine.close();
  }

  let failure = trial.check();
  if (!failure) return tally;
  let [low, high] = [0, applied.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    git("checkout", "--quiet", "--force", applied[middle]?.commit as string);
    const found = trial.check();
    if (found) [high, failure] = [middle, found];
    else low = middle + 1;
  }
  console.log(`BROKEN first by ${applied[low]?.id}: ${oneLine(failure)}`);
  return { ...tally, broken: 1 };
}

export const describeTally = ({ clean, doubtful, refused, broken }: Tally): string =>
  `${clean} applied, ${doubtful} with possible uses, ${refused} refused, check ${broken ? "fails" : "passes"}`;
