import { expect, test } from "vitest";
import { withoutRevival, withoutUserCommands } from "../../../src/backends/cli/advice.ts";
import { toolTimeoutMs } from "../../../src/backends/cli/command.ts";
import { interpret } from "../../../src/backends/cli/interpret.ts";
import { statusFrom } from "../../../src/backends/cli/status.ts";

const run = (stdout, exitCode = 0, stderr = "") => ({
  ending: "exited",
  exitCode,
  stderr,
  stdout: typeof stdout === "string" ? stdout : JSON.stringify(stdout),
});
const result = (texts, more = {}) => ({ content: [texts].flat().map((text) => ({ type: "text", text })), ...more });
const envelope = (payload, termination = "completed") => ({
  contract: "c",
  request_id: "r",
  outcome: { outcome: "evidence", value: { payload, execution: { termination } } },
});
const problem = (more = {}) => ({ problem: { kind: "stale", code: "old", message: "Too old", ...more } });
const ended = (ending, cause?) => ({ ending, cause, stdout: "", stderr: "" });

test.each([
  ["a late result", run(result("found", { structuredContent: { a: 1 } })), "answered", /^found$/],
  ["a real empty result", run(result("", { structuredContent: { results: [] } })), "answered", /"results":\[\]/],
  ["accounting trailers", run(result(["found", "\ntracedecay_metrics: before=1"])), "answered", /^found$/],
  ["a bare envelope", run(envelope({ items: [1] })), "answered", /^\{"payload":\{"items":\[1\]\}\}$/],
  [
    "an envelope as text",
    run(result(JSON.stringify(envelope({ a: 1 }), null, 2))),
    "answered",
    /^\{"payload":\{"a":1\}\}$/,
  ],
  [
    "a stale trailer on stderr",
    run(envelope({}), 0, "log\ncode_graph_freshness: stale"),
    "answered",
    /freshness: stale/,
  ],
  ["partial coverage", run(envelope({}, "partial")), "answered", /not proof of absence/],
  ["a failed test gate", run(result("2 failed"), 4), "answered", /test gate failed.*2 failed/s],
  ["a wait that ran out", run(result("warming"), 75), "answered", /wait ran out.*warming/s],
  ["a bare problem with exit 0", run(problem()), "failed", /\(old\): Too old/],
  ["a refusal with exit 0", run(result("old_str not found", { isError: true })), "failed", /not found/],
  [
    "a reason on stdout only",
    run(result("no match"), 1, "Error: x reported an application failure."),
    "failed",
    /no match/,
  ],
  ["unavailable data", run(result('{"status":"unavailable","reason":"no index yet"}')), "failed", /no index yet/],
  ["a foreign cursor", run(envelope({}, "failed")), "failed", /ended as failed/],
  ["an expired handle", run(result('{"content":null,"reason_code":"expired"}')), "failed", /original query again/],
  ["bad arguments", run("", 1, "Error: config error: unknown parameter `--x`"), "failed", /unknown parameter/],
  ["a stopped daemon", run("", 69, "anything"), "failed", /unavailable.*daemon status/],
  ["an old stopped daemon", run("", 1, "TraceDecay daemon socket '/s' is not available."), "failed", /unavailable/],
  [
    "an overloaded daemon",
    run("", 1, "(daemon_connect_saturated): could not connect to TraceDecay daemon"),
    "failed",
    /overloaded/,
  ],
  ["a store that needs a reset", run("", 1, "config error: persisted shape requires reset"), "interrupted", /reset/],
  ["a reset problem", run(problem({ kind: "reset_required" }), 1), "interrupted", /Too old/],
  ["a kind that is new", run(problem({ kind: "melted" }), 1), "interrupted", /Too old/],
  [
    "a daemon gone after the send",
    run(problem({ kind: "unavailable", code: "daemon_unavailable" }), 69),
    "interrupted",
    /unavailable/,
  ],
  [
    "a daemon never reached",
    run(problem({ kind: "unavailable", code: "daemon_connect_down" }), 1),
    "failed",
    /daemon status/,
  ],
  [
    "an unavailable surface",
    run("", 1, "Error: x refused the request (application.surface.unavailable): no"),
    "interrupted",
    /no/,
  ],
  ["an unavailable ending", run(envelope({}, "unavailable")), "interrupted", /ended as unavailable/],
  ["an unknown effect as a field", run(result('{"success":false,"effect_unknown":true}'), 1), "interrupted", /effect/],
  [
    "a distrusted repository",
    run("", 1, "config error: fatal: detected dubious ownership in repository"),
    "failed",
    /another user owns it.*safe.directory/,
  ],
  ["a missing binary", ended("unstartable", "ENOENT"), "failed", /binary td is missing.*ENOENT/],
  ["nothing with exit 0", run(""), "interrupted", /not an empty result/],
  ["garbage", run("\u0000<html>"), "interrupted", /no answer that can be read/],
  ["a panic", run("", 101, "panicked"), "interrupted", /status 101\.\npanicked/],
  ["a daemon lost mid-call", run("", 69, "config error: the request was already sent"), "interrupted", /already sent/],
  ["a problem with a receipt", run(problem({ committed_receipt: { effect_id: "e1" } }), 1), "interrupted", /e1/],
  ["an unknown effect", run(envelope({}, "effect_unknown")), "interrupted", /effect_unknown/],
  ["a timeout", ended("timeout"), "interrupted", /timed out/],
  ["an abort", ended("aborted"), "interrupted", /aborted/],
  ["an overflow", ended("overflow"), "interrupted", /more than 32 MiB/],
  ["a kill", ended("signalled", "SIGKILL"), "interrupted", /killed by SIGKILL/],
])("%s", (_name, given, outcome, pattern) => {
  const reply = interpret(given, "td");
  expect(reply.outcome).toBe(outcome);
  expect([...(reply.notes ?? []), reply.text].join("\n")).toMatch(pattern);
});

test.each([
  ["No socket. Run `tracedecay daemon start` now. Then retry.", "No socket. Then retry."],
  ["Versions differ; run `tracedecay daemon restart`", "Versions differ"],
  ["down\nPlease start the TraceDecay daemon\nend", "down\n\nend"],
  ["Try systemctl --user start tracedecay", ""],
  ["See `tracedecay daemon status`.", "See `tracedecay daemon status`."],
])("advice to revive the daemon is dropped from %j", (text, wanted) => {
  expect(withoutRevival(text)).toBe(wanted);
});

test("a refusal loses its advice to revive, while an answer that quotes those words keeps them", () => {
  const advice = "Run `tracedecay daemon start`.";
  expect(JSON.stringify(interpret(run(problem({ details: { fix: advice } }), 1, advice), "td"))).not.toContain(
    "daemon start",
  );
  expect(interpret(run(result(`README.md:3 ${advice}`)), "td").text).toContain(advice);
});

test.each([
  ["", 152_000],
  ["0", 152_000],
  ["soon", 152_000],
  ["5000", 37_000],
  ["999999999999", 86_432_000],
])("a deadline of %j is given its grace", (deadline, wanted) => {
  expect(toolTimeoutMs(deadline)).toBe(wanted);
});

test.each([
  ["**success:** false\n**effect_unknown:** true", true, "interrupted"],
  ["**effect_unknown:** true", false, "interrupted"],
  ["The edit service is unavailable", true, "interrupted"],
  ["**success:** false\n**effect_unknown:** false", true, "failed"],
  ["No match for\n```\neffect_unknown: true\n```", true, "failed"],
  ["Done\n+const unavailable = { effect_unknown: true };", false, "answered"],
])("a mutation that answers in the markdown %j", (text, isError, outcome) => {
  expect(interpret(run(result(text, { isError })), "td", true).outcome).toBe(outcome);
});

const freshness = (status) => run(result("x", { structuredContent: { code_index_freshness: { status } } }));
const QUOTED = "no match for: saturated, reset_required, tracedecay init, could not connect to TraceDecay daemon";
test.each([
  ["current", freshness("current"), "ready"],
  ["warming", freshness("warming"), "indexing"],
  ["mount_failed", freshness("mount_failed"), "corrupt"],
  ["unavailable", freshness("unavailable"), "unavailable"],
  ["a state that is new", freshness("molten"), "stale"],
  ["a trailer", run(result(["x", "code_graph_freshness: warming"])), "indexing"],
  ["code that looks like a trailer", run(result("code_graph_freshness: stale")), "ready"],
  ["a reset", run(problem({ kind: "reset_required" }), 1), "corrupt"],
  [
    "code quoted in a problem",
    run(problem({ message: QUOTED }), 1, `Error: x refused the request (old): ${QUOTED}`),
    undefined,
  ],
  ["code quoted on stderr", run("", 1, `Error: x refused the request (no_match): ${QUOTED}`), undefined],
  ["code quoted on stdout", run(result(QUOTED), 1, "Error: x reported an application failure."), undefined],
])("the state after %s", (_name, given, state) => {
  expect(statusFrom(interpret(given, "td"))?.state).toBe(state);
});

test.each([
  ["Old. Run `tracedecay storage reset-project-store p --yes`.", "Old. Run X."],
  ["Run tracedecay update --channel beta, then retry.", "Run X, then retry."],
  ["Use `storage wipe-all --yes` or `tracedecay frobnicate`", "Use X or X"],
  ["call:\n\tgit config --global --add safe.directory /r\nend", "call:\n\tX\nend"],
  [
    "See `tracedecay daemon status`; tracedecay failed to update.",
    "See `tracedecay daemon status`; tracedecay failed to update.",
  ],
])("commands for the user are taken out of %j", (text, wanted) => {
  expect(withoutUserCommands(text).replaceAll(/\[.*?\]/g, "X")).toBe(wanted);
});
