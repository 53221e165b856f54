import { readFileSync } from "node:fs";
import { scratch } from "../../bench/lib/corpus.ts";
import { parseObject } from "../../src/runtime/json.ts";
import { packagePath } from "../../src/workspace/package.ts";
import { askPi } from "./pi.ts";
import type { Judged, Run, Verdict } from "./results.ts";

const RESULT_CHARS = 3000;
const SCRIPTED_VERDICT = { correctness: 0, grounding: 0, economy: 0, reason: "The scripted model cannot judge." };

export async function judgeRuns(model: string, runs: Run[]): Promise<Judged> {
  const verdicts: Verdict[] = [];
  for (const run of runs) verdicts.push(run.error ? { error: "The run failed." } : await judge(model, run));
  return { model, verdicts };
}

/** The judge is not told the arm or the rule checks. */
async function judge(model: string, { prompt, expected, calls, answer }: Run): Promise<Verdict> {
  const shown = calls.map((call) => ({ ...call, result: call.result.slice(0, RESULT_CHARS) }));
  const rubric = readFileSync(packagePath("evals/rubric.md"), "utf8");
  const reply = await askPi({
    model,
    cwd: scratch("judge"),
    prompt: `${rubric}\n${JSON.stringify({ question: prompt, expected, calls: shown, answer }, null, 1)}`,
    args: ["--no-tools"],
    script: [JSON.stringify(SCRIPTED_VERDICT)],
  });
  return reply.error ? { error: reply.error } : verdictIn(reply.answer);
}

export function verdictIn(reply: string): Verdict {
  const { correctness, grounding, economy, reason } = parseObject(/\{.*\}/s.exec(reply)?.[0] ?? "") ?? {};
  return isScore(correctness) && isScore(grounding) && isScore(economy)
    ? { correctness, grounding, economy, reason: String(reason ?? "") }
    : { error: `The judge gave no scores: ${reply.slice(0, 200)}` };
}

const isScore = (value: unknown): value is number => typeof value === "number" && value >= 0 && value <= 4;
