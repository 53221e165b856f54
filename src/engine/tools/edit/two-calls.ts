/** The preview and the apply that every edit goes through. */
import { Refusal } from "../../base/refusal.ts";
import { MASK, masked } from "../../base/secrets/mask.ts";
import { committedStateOf, contentsOf, expectedStateOf } from "../../features/edit/change.ts";
import { commit } from "../../features/edit/commit.ts";
import { digestOf, hashOf } from "../../features/edit/digest.ts";
import { type FiledReceipt, type Receipt, ReceiptStore } from "../../features/edit/receipts.ts";
import { afterRecovery } from "../../features/edit/recover.ts";
import type { Answer } from "../tool.ts";
import { appliedAnswer, type Plan, previewAnswer } from "./answers.ts";
import { warningsFor } from "./warnings.ts";

export interface EditCall {
  /** The tool's name without `tracedecay_`. */
  kind: string;
  root: string;
  args: { dry_run?: boolean; expected_state?: string; idempotency_key?: string; verify?: boolean };
  /** Works out the edit from the files as they are now. */
  plan(): Plan | Promise<Plan>;
}

/** An apply plans the edit afresh and goes on only if that gives the previewed state, so previews are never stored. */
export const previewOrApply = (call: EditCall): Promise<Answer> => (call.args.dry_run ? preview(call) : apply(call));

async function preview(call: EditCall): Promise<Answer> {
  const plan = await verified(call, withoutNewMasks(call, await call.plan()));
  return previewAnswer(call.root, plan, stateOf(plan));
}

async function apply(call: EditCall): Promise<Answer> {
  // The schemas require the key of every call that is not a dry run.
  const { dry_run, idempotency_key: key = "", ...input } = call.args;
  const inputDigest = digestOf([call.kind, input]);
  const store = new ReceiptStore(call.root);
  const findEarlier = () => afterRecovery(store, () => store.find(key));
  let earlier = findEarlier();
  if (earlier) return replay(earlier, inputDigest);
  try {
    const receipt = await receiptFor(call, key, inputDigest);
    earlier = commit(store, receipt);
    if (!earlier) return appliedAnswer(receipt, false);
  } catch (error) {
    // The files may have changed because another process has just applied this very call.
    earlier = error instanceof Refusal && error.kind === "stale" ? findEarlier() : undefined;
    if (earlier?.outcome !== "committed") throw error;
  }
  return replay(earlier, inputDigest);
}

async function receiptFor(call: EditCall, key: string, inputDigest: string): Promise<Receipt> {
  const plan = withoutNewMasks(call, await planAgain(call));
  const state = stateOf(plan);
  if (state !== (call.args.expected_state ?? state)) throw stale("a file or an argument differs from the preview's.");
  return {
    kind: call.kind,
    effect_id: `edit-${hashOf(inputDigest + key).slice(0, 16)}`,
    idempotency_key: key,
    input_digest: inputDigest,
    expected_state: state,
    committed_state: committedStateOf(plan.changes),
    report: (await verified(call, plan)).report,
    changes: plan.changes,
  };
}

/** What the preview could find and the apply cannot must have changed in between. */
async function planAgain(call: EditCall): Promise<Plan> {
  try {
    return await call.plan();
  } catch (error) {
    const hasChanged = error instanceof Refusal && ["not_found_or_not_authorized", "conflict"].includes(error.kind);
    throw hasChanged ? stale(error.message) : error;
  }
}

/** Text that was copied from an answer would write the mask over the secret. */
function withoutNewMasks({ root, kind }: EditCall, plan: Plan): Plan {
  const masksIn = (texts: string[]) => texts.join("\n").split(MASK).length - 1;
  const splices = plan.changes.flatMap((change) => change.splices);
  const adds = masksIn(splices.map(({ inserted }) => inserted)) > masksIn(splices.map(({ removed }) => removed));
  if (!adds || kind === "source_edit_rollback") return plan;
  for (const change of plan.changes) {
    const { before, after } = contentsOf(root, change);
    const isOwnWord = before.includes(MASK) && masked(before, change.path) === before;
    if (isOwnWord || masksIn([after]) <= masksIn([before])) continue;
    const message = `Nothing was written: the new text holds ${MASK}, which stands for a secret in answers and is not what ${change.path} holds there. Edit around that value with tracedecay_str_replace, or give the real one.`;
    throw new Refusal("invalid_request", "mask_in_edit", message);
  }
  return plan;
}

async function verified({ root, args }: EditCall, plan: Plan): Promise<Plan> {
  if (args.verify === false) return plan;
  const notes = [...(await warningsFor(root, plan)), ...plan.report.notes];
  return { ...plan, report: { ...plan.report, notes } };
}

const stateOf = (plan: Plan): string => plan.state ?? expectedStateOf(plan.changes);

const stale = (cause: string): Refusal =>
  new Refusal(
    "stale",
    "stale_state",
    `Nothing was written: expected_state is stale, as ${cause} Preview the edit again.`,
  );

function replay({ receipt, outcome }: FiledReceipt, inputDigest: string): Answer {
  const subject = `idempotency_key ${JSON.stringify(receipt.idempotency_key)}`;
  if (receipt.input_digest !== inputDigest) {
    const message = `${subject} was already used with other arguments, to ${receipt.report.title}. Use a new key.`;
    throw new Refusal("conflict", "idempotency_key_reused", message);
  }
  if (outcome === "rolled_back") {
    const message = `The edit with ${subject} did not finish and was rolled back. To try again, use a new key.`;
    throw new Refusal("conflict", "edit_rolled_back", message);
  }
  if (outcome === "blocked") {
    const message = `The edit with ${subject} was interrupted. Call tracedecay_source_edit_reconcile with that key.`;
    throw new Refusal("conflict", "effect_unknown", message);
  }
  return appliedAnswer(receipt, true);
}
