/**
 * A use of a field is a path from a model, such as `Lift.moving().shaft.depth`, which is followed through relations.
 * A field's `qualifier` is the model that it leads to. A model's is its table, after `~` if only its name says so.
 * A use with a `qualifier` means a model of a schema's file, and any other a class.
 */
import { cached } from "../../base/cached.ts";
import { spellingKey } from "../../base/words.ts";
import { groupOf, languageOf } from "../../languages/registry.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import { HOLE, type NameFact, type NameTarget, UNSEEN } from "../../model/names.ts";
import type { Joining } from "./kinds.ts";
import { lineageOf } from "./lineage.ts";
import { type Match, nearest } from "./match.ts";
import { type Schema, schemaOf } from "./tables.ts";

interface Model {
  fact: NameFact;
  /** The link group of a class. */
  group?: string;
  /** Itself, then the models that it inherits from. */
  lineage: Model[];
  fields: Map<string, NameFact[]>;
  /** What it has as plain code, its own or inherited. */
  members: Set<string>;
  /** The files in which the resolver has bound a name to it. */
  users: Set<string>;
}

type Models = Map<string, Model[]>;

/** A name that more fields have tells nothing. */
const MAX_NAMESAKES = 4;

const groupAt = (file: string) => groupOf(languageOf(file)?.name ?? "json");
const ownerOf = ({ id, name }: CodeSymbol) => id.slice(0, id.lastIndexOf(`.${name}`));
const memberKey = (name: string) => spellingKey(name.replace(/[$=()]/g, ""));

export function matchModels(joining: Joining): Match {
  const models = modelsOf(joining);
  return (use) => {
    const { found, certain } = modelsCalled(models, use.name, use);
    return found.map(({ fact }) => ({ definition: fact, certain: certain && !use.isPossible }));
  };
}

export const matchFields = (joining: Joining): Match => followPaths(modelsOf(joining), schemaOf(joining));

function modelsOf({ project, code, definitionsOf, usersOf }: Joining): Models {
  const byId = new Map<string, Model>();
  const models: Models = new Map();
  for (const fact of definitionsOf("model")) {
    const group = languageOf(fact.file)?.tier === "data" ? undefined : groupAt(fact.file);
    const users = new Set(usersOf(fact.symbol));
    const model: Model = { fact, group, lineage: [], fields: new Map(), members: new Set(), users };
    byId.set(fact.symbol, model);
    for (const name of new Set([fact.name, ...(fact.otherNames ?? [])])) cached(models, name, () => []).push(model);
  }
  const symbolsByOwner = new Map<string, Map<string, CodeSymbol[]>>();
  for (const [own, model] of byId) {
    const lineage = model.group ? lineageOf(code, own) : [own];
    for (const id of model.group ? lineage : []) {
      const file = project.symbol(id)?.file ?? "";
      const byOwner = cached(symbolsByOwner, file, () => Map.groupBy(project.symbolsIn(file), ownerOf));
      for (const symbol of byOwner.get(id) ?? []) if (symbol.kind !== "key") model.members.add(memberKey(symbol.name));
    }
    model.lineage = lineage.flatMap((id) => byId.get(id) ?? []);
  }
  for (const fact of definitionsOf("field")) {
    for (const path of new Set([fact.name, ...(fact.otherNames ?? [])])) {
      const [owner = "", name = ""] = path.split(".");
      const { found, certain } = modelsCalled(models, owner, fact, true);
      if (found[0] && certain) cached(found[0].fields, name, () => []).push(fact);
    }
  }
  return models;
}

/** Where a model names another, as a string may, the only one of that name is meant. Code must be bound to it. */
function modelsCalled(models: Models, name: string, place: NameFact, isInModel = false) {
  const named = models.get(name);
  if (!named) return { found: [], certain: false };
  const isOfSchema = isInModel ? languageOf(place.file)?.tier === "data" : place.qualifier !== undefined;
  const wanted = isOfSchema ? undefined : groupAt(place.file);
  const all = place.file ? named.filter(({ group }) => group === wanted) : named;
  const local = all.filter(({ fact }) => fact.file === place.file);
  const bound = local.length > 0 ? local : all.filter(({ users }) => users.has(place.file));
  if (bound.length > 0) return { found: bound, certain: bound.length === 1 };
  const near = nearest(
    place,
    all.map(({ fact }) => fact),
  );
  const found = all.filter(({ fact }) => near.includes(fact));
  return { found, certain: isOfSchema ? found.length === 1 : isInModel && all.length === 1 };
}

function followPaths(models: Models, schema: Schema): Match {
  const everyModel = [...new Set([...models.values()].flat())];

  function fieldOf({ lineage, fact }: Model, step: string): NameTarget[] {
    const declared = (name: string) => lineage.find(({ fields }) => fields.has(name))?.fields.get(name) ?? [];
    const facts = declared(step);
    if (facts.length > 0) return facts.map((definition) => ({ definition, certain: facts.length === 1 }));
    if (step.endsWith("()")) return [];
    const tables = lineage.flatMap((one) => one.fact.qualifier ?? []);
    const named = tables.find((table) => !table.startsWith("~"));
    const table = named ?? tables.map((one) => one.slice(1)).find((one) => schema.table(fact, one).length > 0);
    return table ? schema.column(fact, table, step) : tables.length > 0 ? UNSEEN : [];
  }

  const guesses = new Map<string, NameTarget[]>();
  /** For a query whose model is not written. */
  function anyField(use: NameFact, step: string): NameTarget[] {
    const group = groupAt(use.file);
    return cached(guesses, `${group} ${step}`, () => {
      const targets = everyModel.flatMap((model) => (model.group === group ? fieldOf(model, step) : []));
      const facts = new Set(targets.map(({ definition }) => definition));
      if (facts.size > MAX_NAMESAKES) return UNSEEN;
      return [...facts].map((definition) => ({ definition, certain: false }));
    });
  }

  return (use) => {
    const [root = "", ...steps] = use.name.split(".");
    const last = steps.pop();
    if (!last) return UNSEEN;
    if (root === HOLE) return anyField(use, last);
    const start = modelsCalled(models, root, use);
    let model = start.found.length === 1 ? start.found[0] : undefined;
    let isSure = start.certain && !use.isPossible;
    let hasGap = !start.certain && !use.isPossible;
    for (const step of steps) {
      if (!model) break;
      const [field] = [step, step.replace("()", "")].flatMap((name) => fieldOf(model as Model, name));
      // An unknown step, such as a method that builds a query, mostly keeps the model.
      isSure &&= field?.certain === true;
      hasGap ||= !field && !model.members.has(memberKey(step));
      const { qualifier, kind } = field?.definition ?? { qualifier: "self", kind: "field" };
      if (!field || qualifier === "self") continue;
      const next = kind === "field" && qualifier ? modelsCalled(models, qualifier, field.definition, true) : undefined;
      model = next?.found[0];
      isSure &&= next?.certain === true;
    }
    if (!model) return UNSEEN;
    const targets = fieldOf(model, last);
    // A step that is gone is told once, and it may have led to another model.
    if (targets.length === 0) return hasGap || model.members.has(memberKey(last)) ? UNSEEN : targets;
    return targets.map(({ definition, certain }) => ({ definition, certain: certain && isSure }));
  };
}
