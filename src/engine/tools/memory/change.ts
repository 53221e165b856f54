import type {
  FactFeedbackArgs,
  FactStoreRemoveArgs,
  FactStoreSupersedeArgs,
  FactStoreUpdateArgs,
} from "../../../generated/builtin-types.ts";
import { Refusal } from "../../base/refusal.ts";
import { type Fact, type Scope, TRUST, withinTrust } from "../../features/memory/fact.ts";
import { FactStore } from "../../features/memory/fact-store.ts";
import { Memory } from "../../features/memory/memory.ts";
import type { Project } from "../../model/project.ts";
import { choice, name, object } from "../schema.ts";
import { textOf } from "../shared/format.ts";
import { type Answer, defineTool } from "../tool.ts";
import { checkFact, entitiesOf } from "./add.ts";
import { FIELDS, MUTATION, SOURCE_LABEL, WRITING } from "./parameters.ts";
import { factData, factLine, preview } from "./wording.ts";

interface Target {
  fact_id: string;
  memory_scope?: Scope;
  dry_run?: boolean;
}

const TARGET = { fact_id: name(), ...WRITING };

/** `revise` is applied to the fact as it is inside the write, so that two changes at once both hold. */
async function change(
  project: Project,
  { fact_id, memory_scope: scope = "project", dry_run }: Target,
  revise: (fact: Fact) => Partial<Fact>,
): Promise<Answer> {
  const memory = new Memory(project, scope);
  const { fact: before } = memory.get(fact_id);
  if (dry_run) return preview("Change this fact", scope, { before, after: { ...before, ...revise(before) } });
  const fact = new FactStore(project.root, scope).write((table) => {
    const current = table.get(fact_id);
    if (!current)
      throw new Refusal("conflict", "fact_not_found", `${fact_id} has just been removed. Add it again if it holds.`);
    const revised = { ...current, ...revise(current), updated_at: new Date().toISOString() };
    table.put(revised);
    return revised;
  });
  const recalled = await memory.recall({ scope, fact });
  return { text: `Changed ${factLine(recalled)}`, data: { fact_id, fact: factData(recalled) } };
}

export const update = defineTool<FactStoreUpdateArgs>({
  name: "tracedecay_fact_store_update",
  description: "Corrects a remembered fact. New content or entities also confirm it for the code as it is now.",
  parameters: object(
    { ...TARGET, ...FIELDS, source_label: object({ kind: choice("set", "clear"), value: SOURCE_LABEL }, "kind") },
    "fact_id",
  ),
  ...MUTATION,
  async run({ fact_id, memory_scope = "project", dry_run, entities: named, source_label, ...fields }, { project }) {
    const memory = new Memory(project, memory_scope);
    const held = memory.get(fact_id);
    const texts =
      named ?? (fields.content ? (await memory.recall(held)).entities.map(({ id, text }) => id ?? text) : undefined);
    const { entities, notes = [] } = texts ? await entitiesOf(memory, memory_scope, texts) : {};
    const label = source_label && { source_label: source_label.kind === "set" ? source_label.value : undefined };
    const revision = { ...fields, ...label, ...(entities && { entities }) };
    const secret = checkFact({ ...held.fact, ...revision });
    if (secret) throw new Refusal("invalid_request", "secret_rejected", secret);
    const { text, data } = await change(project, { fact_id, memory_scope, dry_run }, () => revision);
    return { text: textOf(text, notes), data };
  },
});

export const supersede = defineTool<FactStoreSupersedeArgs>({
  name: "tracedecay_fact_store_supersede",
  description: "Points an outdated fact to the one that replaces it. It is kept, but no longer found.",
  parameters: object({ ...TARGET, superseded_by: name("The id of the newer fact") }, "fact_id", "superseded_by"),
  ...MUTATION,
  run({ superseded_by, ...target }, { project }) {
    const { fact: successor } = new Memory(project, target.memory_scope ?? "project").get(superseded_by);
    if (superseded_by === target.fact_id || successor.superseded_by) {
      const message = `${superseded_by} is ${successor.superseded_by ? "superseded itself" : "the same fact"}. Name another fact that still holds.`;
      throw new Refusal("invalid_request", "invalid_successor", message);
    }
    return change(project, target, () => ({ superseded_by }));
  },
});

export const feedback = defineTool<FactFeedbackArgs>({
  name: "tracedecay_fact_feedback",
  description: `Rates a remembered fact. Helpful adds ${TRUST.helpful} to its trust and unhelpful takes ${-TRUST.unhelpful}; below ${TRUST.shownFrom} it is no longer shown.`,
  parameters: object({ ...TARGET, action: choice("helpful", "unhelpful") }, "fact_id", "action"),
  ...MUTATION,
  policy: { ...MUTATION.policy, idempotent: false },
  run: ({ action, ...target }, { project }) =>
    change(project, target, ({ trust }) => ({ trust: withinTrust(trust + TRUST[action]) })),
});

export const remove = defineTool<FactStoreRemoveArgs>({
  name: "tracedecay_fact_store_remove",
  description: "Forgets a remembered fact for good.",
  parameters: object(TARGET, "fact_id"),
  ...MUTATION,
  run({ fact_id, memory_scope: scope = "project", dry_run }, { project }) {
    const { fact } = new Memory(project, scope).get(fact_id);
    if (dry_run) return preview("Forget this fact", scope, { before: fact });
    new FactStore(project.root, scope).write((table) => table.remove(fact_id));
    return { text: `Forgot ${fact_id}.`, data: { fact_id, removed: true } };
  },
});
