/** The file that `memory export` writes. */

import { checkArguments, InvalidArguments } from "../../../catalog/validate.ts";
import { messageOf } from "../../base/message-of.ts";
import { Refusal } from "../../base/refusal.ts";
import { issuedSecrets } from "../../base/secrets/formats.ts";
import { CATEGORIES, FACTS_FORMAT, type Fact, MAX_CONTENT, SCOPES, type Scope, visibleText } from "./fact.ts";

export interface FactsFile {
  format: number;
  facts: (Fact & { scope: Scope })[];
}

const text = { type: "string" };
const texts = { type: "array", items: text };
const record = (required: Record<string, object>, optional = {}) => ({
  type: "object",
  properties: { ...required, ...optional },
  required: Object.keys(required),
  additionalProperties: false,
});
const anchor = record({
  id: text,
  name: text,
  kind: text,
  code: text,
  header: text,
  lookalikes: texts,
  laterIds: texts,
});
const fact = record(
  {
    scope: { enum: SCOPES },
    fact_id: { type: "string", pattern: "^[\\w-]{1,64}$" },
    content: { type: "string", minLength: 1, maxLength: MAX_CONTENT },
    category: { enum: CATEGORIES },
    tags: texts,
    entities: { type: "array", items: record({ text }, { anchor }) },
    trust: { type: "number", minimum: 0, maximum: 1 },
    created_at: text,
    updated_at: text,
  },
  { source_label: text, metadata: { type: "object" }, superseded_by: text },
);
const FILE = record({ format: { const: FACTS_FORMAT }, facts: { type: "array", items: fact } });

/** Checks the whole file, so that a fault in it imports nothing. */
export function readFactsFile(json: string): FactsFile {
  const refuse = (why: string) => new Refusal("invalid_request", "invalid_facts_file", `Nothing was imported: ${why}`);
  let file: FactsFile;
  try {
    file = JSON.parse(json);
    checkArguments(FILE, file);
  } catch (error) {
    const cause = error instanceof InvalidArguments ? error.message : messageOf(error);
    throw refuse(`this is no export of facts in format ${FACTS_FORMAT}. Export them again, or correct it. ${cause}`);
  }
  for (const each of file.facts) {
    // What only looks like a secret must not keep an export from opening. Answers mask it.
    if (issuedSecrets(visibleText(each)).length > 0)
      throw refuse(`${each.fact_id} seems to hold a credential. Take it out of the file.`);
  }
  return file;
}
