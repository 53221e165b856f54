import type { Reply } from "../../runtime/backend.ts";
import { isObject, type JsonObject, payloadOf, stringAt, stringsAt, valueAt } from "../../runtime/json.ts";
import { withoutRevivalDeep } from "./advice.ts";
import type { Document } from "./document.ts";

const UNCERTAIN_KINDS = ["partial_effect", "timed_out", "cancelled"];
const UNCERTAIN_ENDS = ["effect_unknown", "timed_out", "cancelled"];
const FAILED_ENDS = ["failed", "unavailable"];
const PARTIAL = "Coverage is partial, so an empty result is not proof of absence.";

/** Reads success or refusal from the document itself, since a refusal can come with exit status 0. */
export function verdictOf({ text, data, isError, warnings }: Document): Reply {
  const problem = data?.problem;
  if (isObject(problem)) return refusal(withoutRevivalDeep(problem));

  const payload = payloadOf(data);
  const termination = stringAt(data, "outcome.value.execution.termination") ?? "completed";
  const reply = { text, data, notes: [...warnings, ...caveats(data, termination)] };
  if (UNCERTAIN_ENDS.includes(termination) || valueAt(payload, "effect.receipt.outcome") === "effect_unknown") {
    return { ...reply, outcome: "interrupted" };
  }
  if (payload?.content === null && payload.reason_code) {
    return { ...reply, outcome: "failed", notes: ["The handle is unknown or expired. Run the original query again."] };
  }
  const isRefused =
    isError || FAILED_ENDS.includes(termination) || payload?.success === false || payload?.status === "unavailable";
  const reason = stringAt(payload, "reason") ?? stringAt(payload, "message");
  if (isRefused && reason && !text.includes(reason)) reply.text = `${reason}\n${text}`;
  return { ...reply, outcome: isRefused ? "failed" : "answered" };
}

function refusal(problem: JsonObject): Reply {
  const { message, code, ...details } = problem;
  const isUncertain =
    UNCERTAIN_KINDS.includes(String(problem.kind)) ||
    problem.retry === "after_reconcile" ||
    stringsAt(problem, "legal_actions").includes("reconcile") ||
    Boolean(problem.committed_receipt);
  const stated = Object.entries(details).filter(([, value]) => value !== null);
  return {
    outcome: isUncertain ? "interrupted" : "failed",
    text: `TraceDecay refused the request (${code}): ${message}\n${JSON.stringify(Object.fromEntries(stated))}`,
    data: { problem },
  };
}

function caveats(data: JsonObject | undefined, termination: string): string[] {
  const payload = payloadOf(data);
  const omissions = [valueAt(data, "outcome.value.omissions"), payload?.omissions, payload?.support_gaps];
  const isPartial =
    termination === "partial" ||
    payload?.complete === false ||
    valueAt(payload, "coverage.recall") === "partial" ||
    omissions.some((list) => Array.isArray(list) && list.length > 0);
  return [
    ...(["completed", "partial"].includes(termination) ? [] : [`The operation ended as ${termination}.`]),
    ...(valueAt(payload, "freshness.state") === "possibly_stale" ? ["The index may be stale."] : []),
    ...(isPartial ? [PARTIAL] : []),
  ];
}
