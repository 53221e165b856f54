import { randomBytes } from "node:crypto";
import type { FactStoreAddArgs } from "../../../generated/builtin-types.ts";
import { Refusal } from "../../base/refusal.ts";
import { MASK, masked } from "../../base/secrets/mask.ts";
import { type Entity, type Fact, type Scope, TRUST, visibleText } from "../../features/memory/fact.ts";
import { FactStore } from "../../features/memory/fact-store.ts";
import { Memory } from "../../features/memory/memory.ts";
import { object } from "../schema.ts";
import { someOf, textOf } from "../shared/format.ts";
import { defineTool } from "../tool.ts";
import { FIELDS, MUTATION, SOURCE_LABEL, WRITING } from "./parameters.ts";
import { factData, factLine, predecessorNote, preview, setAsideNote } from "./wording.ts";

const ID_BYTES = 6;
const MAX_METADATA = 4000;
const LOOKS_LIKE_CODE = /[#/]|\.\w+$|\(\)$/;

export const add = defineTool<FactStoreAddArgs>({
  name: "tracedecay_fact_store_add",
  description:
    "Remembers a fact for later conversations: a decision, a pitfall, a preference. With a symbol or file as an entity, context and impact bring it up with that code.",
  parameters: object({ ...FIELDS, source_label: SOURCE_LABEL, ...WRITING }, "content"),
  ...MUTATION,
  async run({ memory_scope: scope = "project", dry_run, content, ...given }, { project }) {
    const memory = new Memory(project, scope);
    const { entities, notes } = await entitiesOf(memory, scope, given.entities ?? []);
    const { category = "general", tags = [], trust = TRUST.initial, source_label, metadata } = given;
    const [fact_id, now] = [`fact-${randomBytes(ID_BYTES).toString("hex")}`, new Date().toISOString()];
    const fact: Fact = {
      fact_id,
      content,
      category,
      tags,
      entities,
      trust,
      source_label,
      metadata,
      created_at: now,
      updated_at: now,
    };
    const secret = checkFact(fact);
    if (secret) return { text: secret, data: { outcome: "secret_rejected" } };
    if (dry_run) return preview("Remember this fact", scope, { after: fact });

    const predecessor = predecessorNote(memory);
    const copy = new FactStore(project.root, scope).write((table) => {
      const known = table.copyOf(fact);
      if (!known) table.put(fact);
      return known;
    });
    const recalled = await memory.recall({ scope, fact: copy ?? fact });
    return {
      text: textOf(
        `${copy ? "Already remembered as" : "Remembered"} ${factLine(recalled)}`,
        notes,
        setAsideNote(memory),
        predecessor,
      ),
      data: {
        outcome: copy ? "normalized_duplicate" : "committed",
        fact_id: recalled.fact.fact_id,
        fact: factData(recalled),
      },
    };
  },
});

/** A user's fact is tied to no code, since it is read in every project. */
export async function entitiesOf({ finder }: Memory, scope: Scope, texts: string[]) {
  const notes: string[] = [];
  const entities = [...new Set(texts)].map(async (text): Promise<Entity> => {
    const [code, ...others] = scope === "project" ? finder.meant(text) : [];
    if (code && others.length === 0) return { text, anchor: await finder.anchorOf(code) };
    const why = code
      ? `may mean ${someOf(
          [code, ...others].map(({ id }) => id),
          4,
        )}`
      : "names no code of this project";
    if (code || (scope === "project" && LOOKS_LIKE_CODE.test(text)))
      notes.push(`"${text}" is kept as a plain name, as it ${why}.`);
    return { text };
  });
  return { entities: await Promise.all(entities), notes };
}

/** Refuses a malformed fact, and says why one that seems to hold a credential must not be stored. */
export function checkFact(fact: Fact): string | undefined {
  const refuse = (message: string) => new Refusal("invalid_request", "invalid_fact", message);
  if (fact.content.trim() === "") throw refuse("The content is blank. Give one statement to remember.");
  if (JSON.stringify(fact.metadata ?? {}).length > MAX_METADATA)
    throw refuse(`metadata is over ${MAX_METADATA} characters. Shorten it.`);
  const text = visibleText(fact);
  const hidden = masked(text);
  if (hidden === text) return undefined;
  const line = hidden.split("\n").find((each) => each.includes(MASK));
  return `Not stored: the fact seems to hold a credential, in "${line}". Say where the secret is kept, not what it is.`;
}
