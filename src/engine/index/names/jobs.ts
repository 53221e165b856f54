/** A job is sent by its name, or through the symbol that it is. An event leads to all that listen for it. */
import { isCallable } from "../../model/graph.ts";
import { factOf, type NameFact, type NameTarget } from "../../model/names.ts";
import type { Joining } from "./kinds.ts";
import { methodOf } from "./lineage.ts";
import { type Match, matchByName } from "./match.ts";
import { referredTo } from "./referred.ts";

const placeOf = ({ file, line, name, qualifier, isPossible }: NameFact) =>
  `${line} ${name} ${qualifier} ${isPossible} ${file}`;

/** A use with a qualifier names a class, and lists the methods that may run. */
function targetsOf(use: NameFact, joining: Joining): NameTarget[] {
  const { project, code } = joining;
  const job = project.symbol(referredTo(use.name, use, joining) ?? "");
  const methods = use.qualifier?.split(" ");
  const runs = job && methods ? methodOf(project, code, job.id, methods) : job;
  return runs && isCallable(runs) ? [{ definition: factOf("sent", runs), certain: !use.isPossible }] : [];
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
