import type { BackendState, BackendStatus } from "../../runtime/backend.ts";
import { stringAt } from "../../runtime/json.ts";
import { withoutRevival } from "./advice.ts";
import type { CliReply } from "./interpret.ts";
import { MAY_BE_STALE } from "./verdict.ts";
import { NOT_ENROLLED } from "./worktrees.ts";

const FRESHNESS = new Map<string, BackendStatus>([
  ["current", { state: "ready" }],
  ["fresh", { state: "ready" }],
  ["stale", { state: "stale" }],
  ["parked", { state: "stale", detail: "parked" }],
  ["restoring", { state: "indexing" }],
  ["warming", { state: "indexing" }],
  ["unavailable", { state: "unavailable", detail: "no index is served" }],
  ["mount_failed", { state: "corrupt", detail: "mount failed" }],
]);
const FAILURES: [RegExp, BackendState][] = [
  [NOT_ENROLLED, "unindexed"],
  [/requires reset|reset_required/, "corrupt"],
  [/overloaded|saturated/, "busy"],
];

/** What any reply reveals about the state. A refusal of one call's arguments reveals nothing. */
export function statusFrom(reply: CliReply): BackendStatus | undefined {
  if (reply.isUnavailable) return { state: "unavailable" };
  if (reply.outcome !== "answered") {
    const state = FAILURES.find(([pattern]) => pattern.test(reply.cause ?? ""))?.[1];
    return state && { state };
  }
  const trailer = reply.notes?.map((note) => /^code_graph_freshness:\s*(\w*)/.exec(note)?.[1]).find(Boolean);
  const freshness = stringAt(reply.data, "code_index_freshness.status") ?? trailer;
  // A state that we do not know is not ready.
  if (freshness) return FRESHNESS.get(freshness) ?? { state: "stale", detail: /^\w{1,30}/.exec(freshness)?.[0] };
  return { state: reply.notes?.includes(MAY_BE_STALE) ? "stale" : "ready" };
}

/** The answer of the `status` tool, for people. */
export function describeStatus({ outcome, data, text, notes = [] }: CliReply, root: string): string[] {
  if (outcome !== "answered") return [`Project: ${root}`, text];
  const fields = {
    Project: stringAt(data, "project_root") ?? root,
    Index: stringAt(data, "code_index_freshness.status"),
    Graph: stringAt(data, "graph_statistics.reason") ?? stringAt(data, "graph_statistics.generation_id"),
    Size: typeof data?.node_count === "number" ? `${data.node_count} nodes in ${data.file_count} files` : undefined,
    Branch: stringAt(data, "serving_branch") ?? stringAt(data, "active_branch"),
    Warning: stringAt(data, "code_index_freshness_warning"),
  };
  const lines = Object.entries(fields).flatMap(([label, value]) => (value ? `${label}: ${withoutRevival(value)}` : []));
  return [...lines, ...notes];
}
