/** npm run evals -- [--dry] [--step live|judge|report] [--out DIR] [SCENARIO-PREFIX ...] */
import { existsSync, readFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { packagePath } from "../src/workspace/package.ts";
import { writeAtomically } from "../src/workspace/write-atomically.ts";
import { judgeRuns } from "./lib/judge.ts";
import { runScenarios } from "./lib/live.ts";
import { SCRIPTED } from "./lib/pi.ts";
import { renderReport } from "./lib/report.ts";
import type { Live } from "./lib/results.ts";
import { readScenarios } from "./lib/scenario.ts";

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { dry: { type: "boolean" }, step: { type: "string" }, out: { type: "string" } },
  });
  const { dry, step } = values;
  if (step && !["live", "judge", "report"].includes(step)) throw new Error("--step takes live, judge or report.");
  // A dry run must not replace results that were paid for.
  const out = values.out ?? packagePath(dry ? "evals/results/dry" : "evals/results");
  const [liveFile, judgeFile] = [resolve(out, "last-live.json"), resolve(out, "last-judge.json")];
  const read = (file: string) => (existsSync(file) ? JSON.parse(readFileSync(file, "utf8")) : undefined);
  const modelIn = (variable: string): string => {
    const model = dry ? SCRIPTED : process.env[variable];
    if (!model) throw new Error(`Set ${variable} to a model, as in provider/id, or pass --dry.`);
    return model;
  };

  if (!step || step === "live") {
    const live = await runScenarios(modelIn("PI_EVAL_MODEL"), readScenarios(positionals));
    rmSync(judgeFile, { force: true });
    writeAtomically(liveFile, JSON.stringify(live, null, 1));
  }
  const live: Live | undefined = read(liveFile);
  if (!live) throw new Error(`There is no ${liveFile}. Run --step live first.`);
  if (step === "judge" || (!step && (dry || process.env.PI_JUDGE_MODEL))) {
    writeAtomically(judgeFile, JSON.stringify(await judgeRuns(modelIn("PI_JUDGE_MODEL"), live.runs), null, 1));
  }
  const report = renderReport(live, read(judgeFile));
  writeAtomically(resolve(out, "last-report.md"), report);
  console.log(report);
  if (live.runs.some((run) => run.error)) process.exitCode = 1;
}

await main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 2;
});
