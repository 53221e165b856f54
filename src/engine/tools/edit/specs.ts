import type { CatalogEntry, SchemaObject, ToolPolicy } from "../../../catalog/types.ts";

const text = (description: string): SchemaObject => ({ type: "string", minLength: 1, description });
const key = (description: string): SchemaObject => ({ ...text(description), maxLength: 512 });
const DIGEST: SchemaObject = { type: "string", pattern: "^sha256:[0-9a-f]{64}$" };
const digest = (description: string): SchemaObject => ({ ...DIGEST, description });
const object = (properties: Record<string, SchemaObject>, ...required: string[]): SchemaObject => ({
  type: "object",
  properties,
  required,
  additionalProperties: false,
});

const CHECKED = "Checked when given";
const SYMBOL = text("An id such as src/a.ts#Class.method, or a name");
const CONFIRM: SchemaObject = { type: "boolean", const: true, description: "Accepted, but not needed" };
const IDEMPOTENCY_KEY = key("Needed to apply: any string not used before. The same key replays the first result");
const TWO_CALL_ARGUMENTS: Record<string, SchemaObject> = {
  expected_state: digest("Needed to apply: the value that the dry run returned"),
  idempotency_key: IDEMPOTENCY_KEY,
  verify: { type: "boolean", default: true, description: "Parse the result and warn of what the edit breaks" },
};
const TWO_CALLS =
  "Call it with dry_run: true for the diff and expected_state. To apply, repeat the call with dry_run: false, that expected_state and a new idempotency_key.";

const edit = (tool: string, description: string, parameters: SchemaObject, policy: ToolPolicy): CatalogEntry => ({
  name: `tracedecay_${tool}`,
  description,
  parameters,
  read_only: false,
  group: "edit",
  policy,
});

/** Adds `dry_run`, and the rule that a call which writes must give more arguments. */
function previewed(tool: CatalogEntry, byDefault: boolean, neededToApply = ["expected_state", "idempotency_key"]) {
  const dryRun = { type: "boolean", default: byDefault, description: "Show the diff and write nothing" };
  const parameters: SchemaObject = {
    ...tool.parameters,
    properties: { ...tool.parameters.properties, dry_run: dryRun },
    if: { properties: { dry_run: { const: false } }, ...(byDefault && { required: ["dry_run"] }) },
    // biome-ignore lint/suspicious/noThenProperty: a keyword of JSON Schema
    then: { required: neededToApply },
  };
  return { ...tool, parameters, policy: { ...tool.policy, preview: { by_default: byDefault } } };
}

const STR_REPLACE = edit(
  "str_replace",
  `Replaces one piece of text in a file, with a preview and a rollback.\n\n${TWO_CALLS}`,
  object(
    {
      path: text("A file in the project, from its root"),
      old_str: text("Text that occurs exactly once. Line ends need not match the file's"),
      new_str: { type: "string", description: "Inserted as written, with the file's line ends" },
      ...TWO_CALL_ARGUMENTS,
    },
    "path",
    "old_str",
    "new_str",
  ),
  { path_arguments: ["path"] },
);

const REPLACE_SYMBOL = edit(
  "replace_symbol",
  `Replaces the whole declaration of a function, method, class or other symbol.\n\n${TWO_CALLS}`,
  object(
    {
      symbol: SYMBOL,
      new_source: {
        type: "string",
        description:
          "The whole new declaration: decorators, export and other modifiers, overloads, signature and body. It is indented to fit. The comment above the symbol stays, unless this begins with a comment to replace it",
      },
      ...TWO_CALL_ARGUMENTS,
    },
    "symbol",
    "new_source",
  ),
  { path_arguments: [] },
);

const RENAME_PREVIEW: CatalogEntry = {
  name: "tracedecay_rename_preview",
  description:
    "Lists the lines that renaming a symbol would touch, and the doubtful ones it would leave.\n\nWorks in every indexed language. tracedecay_rename_symbol makes the change in TypeScript and JavaScript.",
  parameters: object(
    {
      node_id: SYMBOL,
      new_name: { type: ["string", "null"], minLength: 1, description: "Also checks that this name is valid and free" },
    },
    "node_id",
  ),
  read_only: true,
  group: "edit",
};

const RENAME_SYMBOL = edit(
  "rename_symbol",
  `Renames a TypeScript or JavaScript symbol and every certain reference, all or nothing.\n\nPossible references and matches in plain text are listed and left alone. ${TWO_CALLS}`,
  object(
    {
      node_id: SYMBOL,
      new_name: text("A bare identifier"),
      ...TWO_CALL_ARGUMENTS,
      qualified_name: text(CHECKED),
      kind: text(CHECKED),
      file: text(CHECKED),
      old_name: text(CHECKED),
      accepted_preview: {
        ...object(
          {
            preview_id: DIGEST,
            preview_digest: DIGEST,
            plan_digest: DIGEST,
            repository_revision: { type: ["string", "null"] },
            graph_revision: DIGEST,
          },
          "preview_id",
          "preview_digest",
          "plan_digest",
          "graph_revision",
        ),
        description: `From the dry run. ${CHECKED}`,
      },
    },
    "node_id",
    "new_name",
  ),
  { path_arguments: ["file"] },
);

const ROLLBACK = edit(
  "source_edit_rollback",
  "Undoes an applied edit byte for byte, unless one of its files has changed since.\n\nPass the rollback arguments from the edit's result.",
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
  { path_arguments: [] },
);

const RECONCILE = edit(
  "source_edit_reconcile",
  "Settles an interrupted edit and says whether it was committed, rolled back or never began.\n\nIt needs only the edit's idempotency_key, and is safe to repeat.",
  object(
    {
      idempotency_key: key("The key of the interrupted call"),
      disposition: {
        type: "string",
        enum: ["confirm_committed", "confirm_rolled_back"],
        description: "The outcome you expect. It decides only when later changes to a file hide the real one",
      },
      kind: text(`The edit's tool, such as str_replace. ${CHECKED}`),
      effect_id: key(CHECKED),
      input_digest: digest(CHECKED),
      committed_state: digest(CHECKED),
      attempt_idempotency_key: key("Accepted, but not needed"),
      confirm: CONFIRM,
    },
    "idempotency_key",
  ),
  { path_arguments: [], settles: "idempotency_key" },
);

export const SPECS: CatalogEntry[] = [
  previewed(STR_REPLACE, false),
  previewed(REPLACE_SYMBOL, false),
  RENAME_PREVIEW,
  previewed(RENAME_SYMBOL, true),
  previewed(ROLLBACK, false, ["idempotency_key"]),
  RECONCILE,
];
