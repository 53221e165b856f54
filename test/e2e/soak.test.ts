import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { allowOnce, childrenOf, deny, isAlive, piForTest } from "../support/pi.ts";
import { repository, scratch } from "../support/project.ts";
import { applyEdit, standin } from "../support/standin.ts";

const CALLS = 500;
const BATCH = 10;

/** A shell script answers the calls, with the fault that their arguments name. */
const faultyPrelude = (directory) => `
case "$*" in
  tool) printf 'Available tools (2; TraceDecay soak), run\\n\\n[all]\\n  context  x\\n  str_replace  x\\n'; exit;;
  *context\\ --json*|*str_replace\\ --json*)
    input=$(cat)
    printf '%s\\n' "$input" >> '${directory}/sent'
    case "$input" in
      *fault-kill*) kill -9 $$;;
      *fault-garbage*) printf '\\377\\000{"content":[{"te'; exit;;
      *fault-silence*) exit;;
      *fault-crash*) echo panicked >&2; exit 101;;
      *fault-hang*) (trap '' TERM; exec sleep 600) >/dev/null 2>&1 & echo $$ $! >> '${directory}/hung'; wait;;
    esac
    echo '{"content":[{"type":"text","text":"fine"}]}'; exit;;
esac`;

const plannedCall = fc.record({
  isMutation: fc.boolean(),
  isApproved: fc.boolean(),
  // Few subjects, so that the same change comes up again under a new key.
  subject: fc.integer({ min: 0, max: 9 }),
  fault: fc.oneof(
    { weight: 30, arbitrary: fc.constant("none") },
    { weight: 18, arbitrary: fc.constantFrom("kill", "garbage", "silence", "crash") },
    { weight: 1, arbitrary: fc.constant("hang") },
  ),
});

test("500 calls with kills, hangs and garbage leave Pi alive, no process, and no mutation twice or unapproved", async () => {
  const directory = scratch("soak");
  const words = (name, separator) =>
    existsSync(join(directory, name)) ? readFileSync(join(directory, name), "utf8").trim().split(separator) : [];
  const env = { TRACEDECAY_BIN: standin(faultyPrelude(directory)).bin };
  const pi = await piForTest({ cwd: repository(), env, declare: ["tracedecay_str_replace"] });

  const plan = fc.sample(plannedCall, { seed: 500, numRuns: CALLS, unbiased: true }).map((call, index) => {
    const change = `fault-${call.fault} ${call.subject}`;
    const key = `${call.isApproved ? "yes" : "no"}-${index}`;
    return call.isMutation
      ? { name: "tracedecay_str_replace", args: applyEdit(key, { new_str: change }) }
      : { name: "tracedecay_context", args: { task: change } };
  });
  const confirm = (dialog) => (dialog.title.includes('"yes-') ? allowOnce(dialog) : deny(dialog));
  const results = [];
  for (let start = 0; start < CALLS; start += BATCH) {
    const hungBefore = words("hung", /\s+/).length;
    let answers: unknown[] | undefined;
    const batch = pi.callTools(plan.slice(start, start + BATCH), { confirm }).then((all) => (answers = all));
    await pi.waitFor(() => answers || words("hung", /\s+/).length > hungBefore, "answers or a hang");
    if (!answers) await pi.abort();
    results.push(...(await batch));
  }

  const mutations = words("sent", "\n")
    .map((line) => JSON.parse(line))
    .filter((args) => args.idempotency_key);
  const keys = mutations.map((args) => args.idempotency_key);
  const faulty = mutations.map((args) => args.new_str).filter((change) => !change.includes("none"));
  expect(keys.filter((key) => key.startsWith("no-"))).toEqual([]);
  expect([keys, faulty]).toEqual([[...new Set(keys)], [...new Set(faulty)]]);
  for (const outcome of [
    /^fine$/,
    /SIGKILL/,
    /aborted/,
    /Outcome unknown/,
    /^Not sent/,
    /did not approve/,
    /not an empty result/,
  ]) {
    expect(
      results.some(({ text }) => outcome.test(text)),
      String(outcome),
    ).toBe(true);
  }
  expect((await pi.callTool("tracedecay_context", { task: "last" })).text).toBe("fine");
  const left = () => [...words("hung", /\s+/).map(Number).filter(isAlive), ...childrenOf(pi.pid)];
  await expect.poll(left, { timeout: 20_000 }).toEqual([]);
}, 300_000);
