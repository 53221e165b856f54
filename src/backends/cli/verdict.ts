import type { Reply } from "../../runtime/backend.ts";
import { type JsonObject, payloadOf, stringAt, stringsAt, valueAt } from "../../runtime/json.ts";
import { isRecord } from "../../workspace/json.ts";
import { withoutRevivalDeep } from "./advice.ts";
import type { Document } from "./document.ts";

/** The request itself was judged and turned down. Any other kind, known or not, leaves the effect open. */
const REFUSING_KINDS = ["invalid_request", "not_found_or_not_authorized", "conflict", "stale", "unsupported"];
export const MAY_FOLLOW_A_SEND =
  /^unavailable\b|application\.surface\.unavailable|daemon_unavailable|reset_required|requires reset|effect_unknown/;
/** Every other termination leaves the effect open. */
const CERTAIN_ENDS = ["completed", "partial", "failed"];
const UNKNOWN_IN_MARKDOWN = /effect[_ ]unknown(?!\W*false)|reset[_ ]required|\bunavailable\b/i;
const FENCED_CODE = /^```.*?^```/gms;
export const MAY_BE_STALE = "The index may be stale.";
const PARTIAL = "Coverage is partial, so an empty result is not proof of absence.";

/** Reads success or refusal from the document itself, since a refusal can come with exit status 0. */
export function verdictOf({ text, data, isError, warnings }: Document, isMutation: boolean): Reply {
  const problem = data?.problem;
  if (isRecord(problem)) return refusal(withoutRevivalDeep(problem));

  const payload = payloadOf(data);
  const termination = stringAt(data, "outcome.value.execution.termination") ?? "completed";
  const reply = { text, data, notes: [...warnings, ...caveats(data, termination)] };
  const isUnknown =
    !CERTAIN_ENDS.includes(termination) ||
    Boolean(payload?.effect_unknown) ||
    valueAt(payload, "effect.receipt.outcome") === "effect_unknown" ||
    (isMutation && (data ? payload?.status === "unavailable" : saysUnknown(text, isError)));
  if (payload?.content === null && payload.reason_code) {
    return { ...reply, outcome: "failed", notes: ["The handle is unknown or expired. Run the original query again."] };
  }
  const isRefused =
    isError || termination === "failed" || payload?.success === false || payload?.status === "unavailable";
  const reason = stringAt(payload, "reason") ?? stringAt(payload, "message");
  if ((isRefused || isUnknown) && reason && !text.includes(reason)) reply.text = `${reason}\n${text}`;
  if (isUnknown) return { ...reply, outcome: "interrupted" };
  return { ...reply, outcome: isRefused ? "failed" : "answered" };
}

/** For releases that answer in markdown alone. A success may quote any code, so there only the field itself counts. */
function saysUnknown(markdown: string, isError: boolean): boolean {
  const prose = markdown.replace(FENCED_CODE, "");
  return (isError ? UNKNOWN_IN_MARKDOWN : /^(?:- )?\*\*effect_unknown\W+true/m).test(prose);
}

function refusal(problem: JsonObject): Reply {
  const { message, code, ...details } = problem;
  const isUncertain =
    !REFUSING_KINDS.includes(String(problem.kind)) ||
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
    ...(valueAt(payload, "freshness.state") === "possibly_stale" ? [MAY_BE_STALE] : []),
    ...(isPartial ? [PARTIAL] : []),
  ];
}
