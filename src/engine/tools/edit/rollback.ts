/** The tool that undoes an edit. */
import type { SourceEditRollbackArgs } from "../../../generated/builtin-types.ts";
import { Refusal } from "../../base/refusal.ts";
import { inverseOf, pathsOf, versionOf } from "../../features/edit/change.ts";
import { type Receipt, ReceiptStore } from "../../features/edit/receipts.ts";
import { object } from "../schema.ts";
import { defineTool } from "../tool.ts";
import { fileList, type Plan } from "./answers.ts";
import { checkIdentities } from "./identities.ts";
import { CHECKED, CONFIRM, digest, IDEMPOTENCY_KEY, key, withDryRun } from "./parameters.ts";
import { previewOrApply } from "./two-calls.ts";

/** A rollback is an edit like any other, with its own key, journal and receipt. */
export const rollback = defineTool<SourceEditRollbackArgs>({
  name: "tracedecay_source_edit_rollback",
  description:
    "Undoes an applied edit byte for byte, unless one of its files has changed since.\n\nPass the rollback arguments from the edit's result.",
  parameters: withDryRun(
    object(
      {
        original_idempotency_key: key("The key that the edit was applied with"),
        idempotency_key: IDEMPOTENCY_KEY,
        effect_id: key(CHECKED),
        original_input_digest: digest(CHECKED),
        expected_state: digest(`The edit's committed_state. ${CHECKED}`),
        confirm: CONFIRM,
      },
      "original_idempotency_key",
    ),
    false,
    ["idempotency_key"],
  ),
  read_only: false,
  group: "edit",
  policy: { path_arguments: [], preview: { by_default: false } },
  run(args, { project: { root } }) {
    return previewOrApply({
      kind: "source_edit_rollback",
      root,
      args: { ...args, verify: false },
      plan: () => plan(root, args),
    });
  },
});

function plan(root: string, args: SourceEditRollbackArgs): Plan {
  const { effect_id, input_digest, committed_state, report, changes } = committedEdit(root, args);
  checkIdentities(
    args,
    { effect_id, original_input_digest: input_digest, expected_state: committed_state },
    `the edit to ${report.title}`,
  );
  const changed = changes.filter((change) => versionOf(root, change) !== "after");
  if (changes.every((change) => versionOf(root, change) === "before")) {
    throw new Refusal(
      "stale",
      "already_undone",
      `Nothing to undo: the files of ${effect_id} are as they were before it.`,
    );
  }
  if (changed.length > 0) {
    const files = pathsOf(changed);
    const cause = `${fileList(files)} changed after the edit, and a rollback would destroy that work`;
    const message = `Nothing was written: ${cause}. Roll back the later edits first, or undo this one by hand.`;
    throw new Refusal("stale", "later_work", message, { files });
  }
  return {
    changes: changes.map(inverseOf),
    report: { title: `roll back ${effect_id} (${report.title})`, notes: [], data: {} },
    state: committed_state,
  };
}

function committedEdit(root: string, { original_idempotency_key: key }: SourceEditRollbackArgs): Receipt {
  const filed = new ReceiptStore(root).find(key);
  if (filed?.outcome === "committed") return filed.receipt;
  const advice =
    "Copy the rollback arguments from the edit's result, or ask tracedecay_source_edit_reconcile about it.";
  const message = `No edit in ${root} was committed with the key ${JSON.stringify(key)}. ${advice}`;
  throw new Refusal("invalid_request", "effect_not_found", message);
}
