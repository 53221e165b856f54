import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { judgeRuns, verdictIn } from "../../evals/lib/judge.ts";
import { runScenarios } from "../../evals/lib/live.ts";
import { renderReport } from "../../evals/lib/report.ts";
import { readScenarios } from "../../evals/lib/scenario.ts";
import { faultsOf, runEvals } from "../support/evals.ts";
import { scratch, writeFiles } from "../support/project.ts";

test("a dry run follows the tracedecay routes in the real Pi, and claims no figures", () => {
  const { status, stdout, runs } = runEvals(["--dry", "tracedecay", "guard-rename"]);
  expect([status, runs.length, faultsOf(runs)]).toEqual([0, 14, []]);
  expect(stdout).toContain("measures nothing");
  expect(stdout).toContain("| tracedecay-callers | without | 2/2 | 1/2 | 0 | - | - | - |");
  expect(runs.find(({ scenario }) => scenario === "tracedecay-callers").calls[0].result).toContain("renewSession");
});

test("a named model is reached through the user's own Pi settings, and its tokens and scores are reported", async () => {
  const server = createServer(async (request, response) => {
    const body = await text(request);
    const content = body.includes("Score how") ? '{"correctness":4,"grounding":3,"economy":2}' : "It is 900.";
    const usage = { prompt_tokens: body.includes("tracedecay_context") ? 70 : 50, completion_tokens: 5 };
    const chunk = { choices: [{ delta: { content }, finish_reason: "stop" }], usage };
    response.setHeader("content-type", "text/event-stream").end(`data: ${JSON.stringify(chunk)}\n\ndata: [DONE]\n\n`);
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const baseUrl = `http://127.0.0.1:${server.address().port}`;
  const providers = { local: { baseUrl, api: "openai-completions", apiKey: "none", models: [{ id: "m" }] } };
  const home = writeFiles(scratch(), { "agent/models.json": JSON.stringify({ providers }) });
  const env = { HOME: home, PI_CODING_AGENT_DIR: join(home, "agent"), PI_OFFLINE: "1" };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);

  const live = await runScenarios("local/m", readScenarios(["tracedecay-known-file"]));
  const report = renderReport(live, await judgeRuns("local/m", live.runs));
  expect(report).toContain("| **All** | with | 1/1 | 1/1 | 0 | 70 | 5 | 9.0 |");
  expect(report).toContain("| **All** | without | 1/1 | 1/1 | 0 | 50 | 5 | 9.0 |");
});

test("a missing or unknown model is an error, and no result", () => {
  expect(runEvals([]).stderr).toContain("Set PI_EVAL_MODEL");
  const { status, stdout } = runEvals(["tracedecay-known-file"], { PI_EVAL_MODEL: "nowhere/none" });
  expect([status, stdout]).toEqual([1, expect.stringMatching(/with \| 0\/0.*Failed, and left out/s)]);
});

test("a verdict may stand in a code block, and needs all three scores in range", () => {
  expect(verdictIn('```json\n{"correctness":4,"grounding":0,"economy":1}\n```')).toMatchObject({ economy: 1 });
  expect(verdictIn('{"correctness":9,"grounding":0,"economy":1}')).toHaveProperty("error");
  expect(verdictIn("Looks good!")).toHaveProperty("error");
});
