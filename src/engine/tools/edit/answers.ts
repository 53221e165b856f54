/** What an edit answers, as text and as data. */
import { MASK_NOTE } from "../../base/secrets/mask.ts";
import { type FileChange, pathsOf } from "../../features/edit/change.ts";
import { withUnixLineEnds } from "../../features/edit/line-ends.ts";
import type { Receipt, Report } from "../../features/edit/receipts.ts";
import { diffOfChanges } from "../../features/edit/unified-diff.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import * as is from "../results.ts";
import type { Answer } from "../tool.ts";

export const EDIT_RESULT = is.object(
  { success: is.flag, dry_run: is.flag, expected_state: is.text, files: is.paths },
  { diff: is.text, replayed: is.flag },
);

const MAX_NAMED_FILES = 20;

export interface Plan {
  changes: FileChange[];
  report: Report;
  /** A symbol that should still be there after the edit. */
  keeps?: CodeSymbol;
  /** Takes the place of the `expected_state` that the changes give. */
  state?: string;
  /** What a rename's caller may hand back with the apply. */
  acceptedPreview?: Record<string, string | null>;
}

export function previewAnswer(root: string, { changes, report, acceptedPreview }: Plan, state: string): Answer {
  const { masked: diff, unmasked } = diffOfChanges(root, changes);
  // The diff comes last, because it is the part that a reader's budget may cut.
  const lines = [
    `Preview, nothing written: ${report.title} (${countOf(changes.length, "file")}).`,
    "To apply it, repeat the call with dry_run: false, an idempotency_key of your own not used before, and",
    `expected_state: ${state}`,
    ...(acceptedPreview ? [`accepted_preview (optional): ${JSON.stringify(acceptedPreview)}`] : []),
    ...report.notes,
    ...(diff === unmasked ? [] : [MASK_NOTE]),
    "",
    withUnixLineEnds(diff),
  ];
  const data = { success: true, dry_run: true, expected_state: state, diff, files: pathsOf(changes) };
  return {
    text: lines.join("\n"),
    data: { ...report.data, ...data, ...(acceptedPreview && { accepted_preview: acceptedPreview }) },
    ...(diff !== unmasked && { unmaskedDiff: unmasked }),
  };
}

export function appliedAnswer(receipt: Receipt, replayed: boolean): Answer {
  const heading = replayed ? "Replayed the first result, nothing written now" : "Applied";
  const committed = committedAnswer(receipt);
  return {
    text: [`${heading}: ${receipt.report.title}.`, committed.text, ...receipt.report.notes].join("\n"),
    data: { ...receipt.report.data, success: true, dry_run: false, replayed, ...committed.data },
  };
}

/** What a committed edit wrote, and how to undo it. */
export function committedAnswer(receipt: Receipt): Answer {
  const files = pathsOf(receipt.changes);
  const rollback = {
    effect_id: receipt.effect_id,
    original_idempotency_key: receipt.idempotency_key,
    original_input_digest: receipt.input_digest,
    expected_state: receipt.committed_state,
    idempotency_key: `undo-${receipt.effect_id}`,
    confirm: true,
  };
  const effect = effectOf(receipt, "committed");
  const lines = [
    `Files: ${fileList(files)}`,
    `effect: ${JSON.stringify(effect)}`,
    `To undo it, call tracedecay_source_edit_rollback with ${JSON.stringify(rollback)}`,
  ];
  return { text: lines.join("\n"), data: { files, expected_state: receipt.expected_state, effect, rollback } };
}

export function effectOf(receipt: Receipt, outcome: string): Record<string, unknown> {
  const { effect_id, idempotency_key, input_digest, expected_state, committed_state } = receipt;
  const reached = outcome === "committed" ? committed_state : null;
  return { effect_id, receipt: { idempotency_key, input_digest, expected_state, committed_state: reached, outcome } };
}

export function fileList(paths: string[]): string {
  const more = paths.length > MAX_NAMED_FILES ? ` and ${paths.length - MAX_NAMED_FILES} more` : "";
  return paths.slice(0, MAX_NAMED_FILES).join(", ") + more;
}

export const countOf = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
