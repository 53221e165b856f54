/** Calls of an overload that is gone. Another takes as many arguments, and only their types tell whether it fits. */
import { type CodeSymbol, isCallable } from "../../../model/graph.ts";
import type { Finder, Finding } from "../break.ts";
import { misfitOf } from "../fit.ts";
import { usesIn } from "../uses.ts";

export const lostOverloads: Finder = ({ before, after, successors, damaged, sources }) => {
  const overloads = Map.groupBy(after.values(), ({ symbol }) => `${symbol.parent} ${symbol.name}`);
  const othersOf = ({ parent, name }: CodeSymbol) => overloads.get(`${parent} ${name}`) ?? [];
  const lost = [...before.values()].flatMap((old) => {
    const { symbol } = old;
    const isGone = successors.get(old)?.symbol.name !== symbol.name && !damaged.has(symbol.file);
    return isCallable(symbol) && isGone && othersOf(symbol).length > 0 ? symbol : [];
  });
  if (lost.length === 0) return undefined;
  const suspects: { old: CodeSymbol; path: string; codes: Set<string> }[] = [];
  return {
    async inBase(base) {
      const graph = await base.graph("code");
      for (const old of lost) {
        for (const path of new Set(graph.sitesOf(old.id).map(({ file }) => file))) {
          const { calls, checks } = await sources.in(base, path);
          const uses = (await usesIn(base, path)).filter(({ targets }) => targets.includes(old.id));
          const codes = calls.flatMap(({ at, code }) => (uses.some((use) => use.at === at) ? code : []));
          if (!checks.isDynamic) suspects.push({ old, path, codes: new Set(codes) });
        }
      }
    },
    async findings(head) {
      const findings: Finding[] = [];
      for (const { old, path, codes } of suspects.filter(({ path }) => head.files.has(path))) {
        const file = await sources.in(head, path);
        const headers = othersOf(old).flatMap((each) => each.headers);
        const sites = file.calls
          .filter(
            (call) => codes.has(call.code) && headers.some((each) => !misfitOf(call.arguments, each, file.checks)),
          )
          .map(({ at }) => file.placeOf(at));
        const message = "is gone, and these calls of it are left to an overload with other types";
        findings.push({ kind: "signature", certain: false, symbol: old, message, sites });
      }
      return findings;
    },
  };
};
