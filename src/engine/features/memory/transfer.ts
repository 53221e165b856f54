/** Export and import, which only the user starts. */
import { FACTS_FORMAT, SCOPES, type Scope } from "./fact.ts";
import { FactStore } from "./fact-store.ts";
import type { FactsFile } from "./facts-file.ts";

export function exportFacts(root: string): FactsFile {
  const factsOf = (scope: Scope) =>
    new FactStore(root, scope).read((table) => table.all())?.map((each) => ({ scope, ...each }));
  return { format: FACTS_FORMAT, facts: SCOPES.flatMap((scope) => factsOf(scope) ?? []) };
}

/** Facts that are there already, by id or as near copies about the same entities, stay as they are. Returns how many were new. */
export function importFacts(root: string, { facts }: FactsFile): number {
  let added = 0;
  for (const [scope, own] of Map.groupBy(facts, (each) => each.scope)) {
    new FactStore(root, scope).write((table) => {
      for (const { scope: _, ...each } of own) {
        if (table.get(each.fact_id) || (!each.superseded_by && table.copyOf(each))) continue;
        table.put(each);
        added++;
      }
    });
  }
  return added;
}
