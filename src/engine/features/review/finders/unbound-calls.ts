/** Calls that may have meant a function which is gone, and of which the resolver cannot say what they mean now. */
import type { NameUse } from "../../../languages/api/uses.ts";
import { type CodeSymbol, isCallable, isMember } from "../../../model/graph.ts";
import type { Finder, Finding } from "../break.ts";
import { suggests } from "../callees.ts";
import { usesIn } from "../uses.ts";

export const unboundCalls: Finder = ({ symbols, sources, damaged }, project) => {
  const gone = [...symbols.removed, ...symbols.renamed.map(({ old }) => old)].filter(
    (old) => isCallable(old) && !damaged.has(old.file) && project.symbolsNamed(old.name).length === 0,
  );
  if (gone.length === 0) return undefined;
  const suspects: { old: CodeSymbol; path: string; wasCertain: boolean }[] = [];
  return {
    async inBase(base) {
      const graph = await base.graph("code");
      for (const old of gone) {
        const calls = graph.sitesOf(old.id).filter(({ relation }) => relation === "calls");
        for (const [path, sites] of Map.groupBy(calls, ({ file }) => file))
          suspects.push({ old, path, wasCertain: sites.every(({ certain }) => certain) });
      }
    },
    async findings(head) {
      const findings: Finding[] = [];
      for (const [path, all] of Map.groupBy(suspects, ({ path }) => path)) {
        if (!head.files.has(path) || damaged.has(path)) continue;
        const open = (await usesIn(head, path)).filter(({ state }) => state === "unknown" || state === "outside");
        const file = await sources.in(head, path);
        for (const { old, wasCertain } of all.filter(({ old }) => !file.importedNames.has(old.name))) {
          const offsets = new Set(open.flatMap((use) => (mayHaveMeant(use, old, wasCertain) ? use.at : [])));
          const sites = file.calls
            .filter(
              (call) =>
                offsets.has(call.at) &&
                call.receiver &&
                (wasCertain || path === old.file || suggests(call, file.text, old)),
            )
            .map(({ at }) => file.placeOf(at));
          const message = "is gone, and its name is still used on a value of unknown type";
          findings.push({ kind: "removed", certain: false, symbol: old, message, sites });
        }
      }
      return findings;
    },
  };
};

function mayHaveMeant({ name, state, owner }: NameUse, old: CodeSymbol, wasCertain: boolean): boolean {
  if (name !== old.name) return false;
  // An extension of a library's type leaves a call that seems to be the library's.
  return state === "outside" ? wasCertain && !owner : isMember(old) || owner !== undefined;
}
