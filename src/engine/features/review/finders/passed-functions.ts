/** Functions that take another number of arguments now, and are handed to code that will call them as before. */
import { isCallable } from "../../../model/graph.ts";
import type { Finder, Finding } from "../break.ts";
import { type Declaration, hasDeclaredType } from "../declarations.ts";

const requiredBy = ({ headers }: Declaration) => headers[0]?.parameters.filter(({ isOptional }) => !isOptional).length;

export const passedFunctions: Finder = ({ successors, symbols, damaged, sources }) => {
  const reshaped = [...successors].filter(
    ([old, now]) => isCallable(now.symbol) && !damaged.has(now.symbol.file) && requiredBy(old) !== requiredBy(now),
  );
  if (reshaped.length === 0) return undefined;
  const edited = new Set([...symbols.added, ...symbols.modified, ...symbols.topLevel].map(({ id }) => id));
  return {
    async findings(head) {
      const graph = await head.graph("code");
      const findings: Finding[] = [];
      for (const [old, now] of reshaped) {
        const { symbol } = now;
        const { checks, isLenient } = await sources.in(head, symbol.file);
        // Without types, what receives a function is as likely to look at its parameters.
        if (checks.isDynamic || isLenient) continue;
        if (!checks.hasExactOverrides && (requiredBy(now) ?? 0) < (requiredBy(old) ?? 0)) continue;
        const uses = graph
          .sitesOf(symbol.id)
          .filter(({ certain, relation, source }) => certain && relation === "references" && !edited.has(source));
        const message = "takes another number of arguments now, and is passed or typed as before";
        const sites = hasDeclaredType(now) ? [symbol] : uses;
        findings.push({ kind: "signature", certain: false, symbol, message, sites });
      }
      return findings;
    },
  };
};
