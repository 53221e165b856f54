/** A job is sent by its name, or through the symbol that it is. An event leads to all that listen for it. */
import { factOf, type NameFact, type NameTarget } from "../../model/names.ts";
import type { Joining } from "./kinds.ts";
import { type Match, matchByName } from "./match.ts";
import { referredTo } from "./referred.ts";

const placeOf = ({ file, line, name, qualifier }: NameFact) => `${line} ${name} ${qualifier} ${file}`;

/** A use's qualifier lists the methods that may run, if its name is a class. */
function targetsOf(use: NameFact, joining: Joining): NameTarget[] {
  const { project, code } = joining;
  const job = project.symbol(referredTo(use.name, use, joining) ?? "");
  if (!job) return [];
  const found = (symbol: typeof job) => [{ definition: factOf("sent", symbol), certain: true }];
  if (job.kind !== "class") return job.kind === "function" || job.kind === "method" ? found(job) : [];
  const methods = use.qualifier?.split(" ") ?? [];
  const lineage = new Set([job]);
  for (const type of lineage) {
    const method = project
      .symbolsIn(type.file)
      .find(({ parent, name }) => parent === type.id && methods.includes(name));
    if (method) return found(method);
    for (const { relation, target } of code.boundFrom(type.id)) {
      const base = relation === "inherits" && project.symbol(target);
      if (base) lineage.add(base);
    }
  }
  return [];
}

const lookUp =
  (targets: Map<string, NameTarget[]>): Match =>
  (use) =>
    targets.get(placeOf(use)) ?? [];

export const matchSent = (joining: Joining): Match =>
  lookUp(new Map(joining.usesOf("sent").map((use) => [placeOf(use), targetsOf(use, joining)])));

/** A listener's qualifier names the function that it hands over. */
export function matchListeners(listeners: readonly NameFact[], joining: Joining): Match {
  const handlers = listeners.map((one) => ({
    ...one,
    symbol: (one.qualifier && referredTo(one.qualifier, one, joining)) || one.symbol,
  }));
  const byName = Map.groupBy(handlers, ({ name }) => name);
  const guess = matchByName(handlers);
  return (use) =>
    byName.get(use.name)?.map((definition) => ({ definition, certain: !use.isPossible && !definition.isPossible })) ??
    guess(use);
}
