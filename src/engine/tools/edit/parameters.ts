/** The arguments that all edits share. */
import type { SchemaObject } from "../../../catalog/types.ts";
import { name } from "../schema.ts";

export const key = (description: string): SchemaObject => ({ ...name(description), maxLength: 512 });
export const DIGEST: SchemaObject = { type: "string", pattern: "^sha256:[0-9a-f]{64}$" };
export const digest = (description: string): SchemaObject => ({ ...DIGEST, description });

export const CHECKED = "Checked when given";
export const CONFIRM: SchemaObject = { type: "boolean", const: true, description: "Accepted, but not needed" };
export const IDEMPOTENCY_KEY = key(
  "Needed to apply: any string not used before. The same key replays the first result",
);
export const TWO_CALL_ARGUMENTS: Record<string, SchemaObject> = {
  expected_state: digest("Needed to apply: the value that the dry run returned"),
  idempotency_key: IDEMPOTENCY_KEY,
  verify: { type: "boolean", default: true, description: "Parse the result and warn of what the edit breaks" },
};
export const TWO_CALLS =
  "Call it with dry_run: true for the diff and expected_state. To apply, repeat the call with dry_run: false, that expected_state and a new idempotency_key.";

/** Adds `dry_run`, and the rule that a call which writes must give more arguments. */
export function withDryRun(
  parameters: SchemaObject,
  byDefault: boolean,
  neededToApply = ["expected_state", "idempotency_key"],
): SchemaObject {
  const dryRun = { type: "boolean", default: byDefault, description: "Show the diff and write nothing" };
  return {
    ...parameters,
    properties: { ...parameters.properties, dry_run: dryRun },
    if: { properties: { dry_run: { const: false } }, ...(byDefault && { required: ["dry_run"] }) },
    // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
    then: { required: neededToApply },
  };
}
