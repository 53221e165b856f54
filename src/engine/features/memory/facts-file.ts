/** The file that `memory export` writes. */
import { checkArguments, InvalidArguments } from "../../../catalog/validate.ts";
import { messageOf } from "../../base/message-of.ts";
import { Refusal } from "../../base/refusal.ts";
import { credentialsIn } from "./credentials.ts";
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
export async function readFactsFile(json: string): Promise<FactsFile> {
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
    const [found] = await credentialsIn(visibleText(each));
    if (found) throw refuse(`${each.fact_id} seems to hold a credential (${found.kind}). Take it out of the file.`);
  }
  return file;
}
