import { scratch } from "../../bench/lib/corpus.ts";
import { findProgram } from "../../src/process/find.ts";
import { packagePath } from "../../src/workspace/package.ts";
import { askPi } from "./pi.ts";
import { ARMS, type Live, type Run } from "./results.ts";
import { holds } from "./rules.ts";
import { projectFor, type Scenario } from "./scenario.ts";

export async function runScenarios(model: string, scenarios: Scenario[]): Promise<Live> {
  const live: Live = { model, runs: [], skipped: [] };
  for (const scenario of scenarios) {
    if (scenario.graphify && !findProgram("graphify")) live.skipped.push(scenario.name);
    else for (const arm of ARMS) live.runs.push(await runOnce(model, scenario, arm));
  }
  return live;
}

async function runOnce(model: string, scenario: Scenario, arm: Run["arm"]): Promise<Run> {
  const { name, prompt, expected, rules, script } = scenario;
  console.error(`${name}, ${arm} the package`);
  const cwd = projectFor(scenario);
  const trace = await askPi({
    model,
    prompt,
    cwd,
    args: arm === "with" ? ["-e", "builtin:tool-search", "-e", packagePath("")] : [],
    env: { PI_TRACEDECAY_HOME: scratch("home") },
    script: [...script.filter((call) => arm === "with" || !call.name.startsWith("tracedecay_")), expected],
  });
  const checks = rules.map((rule) => ({ rule, holds: !trace.error && holds(rule, trace, cwd) }));
  return { scenario: name, arm, prompt, expected, checks, ...trace };
}
