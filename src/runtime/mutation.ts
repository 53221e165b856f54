import { resolve } from "node:path";
import { type Approver, approve } from "./approval.ts";
import type { Call, Reply, Tool } from "./backend.ts";
import { pathsNamedBy } from "./effect.ts";
import { stringAt } from "./json.ts";
import type { KnownChange, Previews } from "./previews.ts";
import { checkUnsettled, howToSettle, recordUnsettled, settle, settleKey } from "./unsettled.ts";

export interface MutationSteps {
  approver: Approver;
  previews: Previews;
  /** The tool that can settle this one after an interruption. */
  reconcileTool: string | undefined;
  /** Keeps the host's own writes away from these absolute paths while `work` runs. */
  holdFiles<T>(paths: string[], work: () => Promise<T>): Promise<T>;
  /** Runs `work` when the call queue has room, unless the call was aborted meanwhile. */
  enqueue(work: () => Promise<Reply>): Promise<Reply>;
}

/** Approves a mutation and sends it once. */
export async function mutate(tool: Tool, call: Call, steps: MutationSteps): Promise<Reply> {
  checkUnsettled(call, steps.reconcileTool);
  const change = await findChange(tool, call, steps);
  await approve(call, change, steps.approver);
  const paths = (change?.files ?? pathsNamedBy(call.entry, call.args)).map((file) => resolve(call.route.root, file));
  const send = () => (tool.entry.policy?.idempotent ? tool.backend.send(call) : sendOnRecord(tool, call, steps));
  const reply = await steps.holdFiles(paths, () => steps.enqueue(send));
  if (change && reply.outcome === "answered") steps.previews.rememberApplied(change, reply);
  return reply;
}

async function findChange(tool: Tool, call: Call, steps: MutationSteps): Promise<KnownChange | undefined> {
  const known = steps.previews.find(call);
  if (known || !tool.backend.previewsOnDemand || !tool.entry.policy?.preview) return known;
  const { idempotency_key, expected_state, ...args } = call.args;
  const reply = await steps.enqueue(() => tool.backend.send({ ...call, args: { ...args, dry_run: true } }));
  if (reply.outcome === "answered") steps.previews.rememberPreview(call, reply);
  return steps.previews.find(call);
}

async function sendOnRecord({ entry, backend }: Tool, call: Call, { reconcileTool }: MutationSteps): Promise<Reply> {
  // Checked again, because a twin may have gone out while this one waited for approval.
  const isReplay = checkUnsettled(call, reconcileTool);
  const record = recordUnsettled(call);
  const reply = await backend.send(call);
  if (reply.outcome === "interrupted") {
    recordUnsettled(call);
    const advice = howToSettle(stringAt(call.args, "idempotency_key"), reconcileTool);
    const note = `Outcome unknown: ${entry.name} may or may not have taken effect, and it was not retried. ${advice}`;
    return { ...reply, notes: [note, ...(reply.notes ?? [])] };
  }
  // A replay that fails says nothing about the first attempt.
  if (reply.outcome === "answered" || !isReplay) settle(record);
  if (reply.outcome === "answered" && entry.policy?.settles)
    settleKey(call.route.root, call.args[entry.policy.settles]);
  return reply;
}
