/** The tool that settles an interrupted edit. */
import type { SourceEditReconcileArgs } from "../../../generated/builtin-types.ts";
import { Refusal } from "../../base/refusal.ts";
import { pathsOf } from "../../features/edit/change.ts";
import { type Receipt, ReceiptStore } from "../../features/edit/receipts.ts";
import {
  afterRecovery,
  bringFilesTo,
  filesWithLaterWork,
  outcomeOnDisk,
  type Settled,
} from "../../features/edit/recover.ts";
import { name, object } from "../schema.ts";
import { type Answer, defineTool } from "../tool.ts";
import { committedAnswer, effectOf, fileList } from "./answers.ts";
import { checkIdentities } from "./identities.ts";
import { CHECKED, CONFIRM, digest, key } from "./parameters.ts";

type Disposition = SourceEditReconcileArgs["disposition"];

const OUTCOME_OF = { confirm_committed: "committed", confirm_rolled_back: "rolled_back" } as const;

export const reconcile = defineTool<SourceEditReconcileArgs>({
  name: "tracedecay_source_edit_reconcile",
  description:
    "Settles an interrupted edit and says whether it was committed, rolled back or never began.\n\nIt needs only the edit's idempotency_key, and is safe to repeat.",
  parameters: object(
    {
      idempotency_key: key("The key of the interrupted call"),
      disposition: {
        type: "string",
        enum: ["confirm_committed", "confirm_rolled_back"],
        description: "The outcome you expect. It decides only when later changes to a file hide the real one",
      },
      kind: name(`The edit's tool, such as str_replace. ${CHECKED}`),
      effect_id: key(CHECKED),
      input_digest: digest(CHECKED),
      committed_state: digest(CHECKED),
      attempt_idempotency_key: key("Accepted, but not needed"),
      confirm: CONFIRM,
    },
    "idempotency_key",
  ),
  read_only: false,
  group: "edit",
  policy: { path_arguments: [], settles: "idempotency_key" },
  run(args, { project }) {
    const store = new ReceiptStore(project.root);
    return afterRecovery(store, () => {
      const filed = store.find(args.idempotency_key);
      if (!filed) return confirmed(neverBegan(args.idempotency_key), args.disposition);
      const { receipt, outcome } = filed;
      const { kind, effect_id, input_digest, committed_state } = receipt;
      checkIdentities(args, { kind, effect_id, input_digest, committed_state }, `the edit to ${receipt.report.title}`);
      if (outcome === "blocked") return unblock(store, receipt, args.disposition);
      return confirmed(settledAnswer(receipt, outcome), args.disposition);
    });
  },
});

/** A disposition cannot change an outcome that is already known. */
function confirmed(answer: Answer, disposition: Disposition): Answer {
  const { outcome } = answer.data;
  if (!disposition || (disposition === "confirm_committed") === (outcome === "committed")) return answer;
  const message = `${disposition} is not what happened. Call again without disposition to settle it.\n${answer.text}`;
  throw new Refusal("conflict", "disposition_mismatch", message, { outcome });
}

function unblock(store: ReceiptStore, receipt: Receipt, disposition: Disposition): Answer {
  const outcome = disposition ? OUTCOME_OF[disposition] : outcomeOnDisk(store.root, receipt);
  const files = filesWithLaterWork(store.root, receipt);
  if (outcome === "blocked") {
    const message = [
      `The edit to ${receipt.report.title} was interrupted, and ${fileList(files)} changed since. Nothing was written now.`,
      "Look at what changed, then call again with disposition confirm_committed to finish the edit in its other files,",
      "or confirm_rolled_back to undo it there. Either leaves the changed files as they are.",
    ];
    throw new Refusal("conflict", "later_work", message.join(" "), { files });
  }
  bringFilesTo(outcome, store.root, receipt);
  store.file(receipt, "blocked", outcome);
  const { text, data } = settledAnswer(receipt, outcome);
  const leftAlone = files.length > 0 ? `\nLeft as they are, for you to check: ${fileList(files)}` : "";
  return { text: text + leftAlone, data: { ...data, left_alone: files } };
}

function neverBegan(key: string): Answer {
  return {
    text: `Never began: no edit with idempotency_key ${JSON.stringify(key)} wrote anything here. It is safe to apply it.`,
    data: { success: true, outcome: "never_began", files: [] },
  };
}

function settledAnswer(receipt: Receipt, outcome: Settled): Answer {
  const subject = `the edit to ${receipt.report.title}`;
  if (outcome === "committed") {
    const { text, data } = committedAnswer(receipt);
    return { text: `Committed: ${subject} took effect.\n${text}`, data: { success: true, outcome, ...data } };
  }
  return {
    text: `Rolled back: ${subject} did not take effect. To try again, use a new idempotency_key.`,
    data: { success: true, outcome, files: pathsOf(receipt.changes), effect: effectOf(receipt, outcome) },
  };
}
