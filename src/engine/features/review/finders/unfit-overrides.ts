/** Methods that need more arguments than the method which they override is called with. */
import type { Edge } from "../../../model/graph.ts";
import type { Header } from "../../../model/syntax.ts";
import type { Finder, Finding } from "../break.ts";
import type { Declaration } from "../declarations.ts";
import { shapeOf } from "../fit.ts";
import { lastName } from "../uses.ts";

const soleHeader = (each?: Declaration): Header | undefined => (each?.headers[1] ? undefined : each?.headers[0]);

/** A constructor, an accessor, a private method and a trait's own code ask nothing of what replaces them. */
const isBinding = ({ symbol, syntax, parent, headers }: Declaration): boolean =>
  !/^_*construct(or)?$/.test(symbol.name) &&
  !syntax?.modifiers.some((word) => /^(get|set|private)$/.test(word)) &&
  !(headers[0]?.body && parent?.tokens.includes("trait"));

function isUnfit(own?: Header, base?: Header): boolean {
  if (!own || !base || base.parameters.some(({ passed }) => passed === "rest")) return false;
  const needed = own.parameters.filter(({ isOptional, passed }) => !isOptional && passed !== "receiver");
  return needed.length > base.parameters.length;
}

export const unfitOverrides: Finder = ({ files, after, before, predecessors, damaged, sources }) => {
  const reshaped = [...after.values()].filter(
    (now) =>
      now.symbol.kind === "method" &&
      files.get(now.symbol.file)?.after?.checks.overridesMustFit &&
      shapeOf(now.headers) !== shapeOf(predecessors.get(now)?.headers ?? []),
  );
  if (reshaped.length === 0) return undefined;
  return {
    async findings(head) {
      const graph = await head.graph("code");
      const isOverride = ({ relation, certain }: Edge) => relation === "overrides" && certain;
      const edges = reshaped.flatMap(({ symbol: { id } }) => [...graph.overrides(id), ...graph.boundTo(id)]);
      const findings: Finding[] = [];
      for (const { source, target } of edges.filter(isOverride)) {
        const pair = [source, target].flatMap((id) => head.symbol(id) ?? []);
        const [own, base] = await Promise.all(pair.map((each) => sources.declarationOf(head, each)));
        if (!own || !base || !isUnfit(soleHeader(own), soleHeader(base))) continue;
        const [ownFile, baseFile] = await Promise.all(pair.map(({ file }) => sources.in(head, file)));
        const isExcused = ownFile?.isLenient || baseFile?.isLenient || ownFile?.expectsFailure(own.symbol.start);
        if (isExcused || pair.some(({ file }) => damaged.has(file)) || !isBinding(base)) continue;
        const formerOf = (each: Declaration) => (files.has(each.symbol.file) ? before.get(each.symbol.id) : each);
        if (isUnfit(soleHeader(formerOf(own)), soleHeader(formerOf(base)))) continue;
        // A class that does not name the type may only have had its shape.
        const certain = own.parent?.syntax?.bases.map(lastName).includes(base.parent?.symbol.name ?? "") === true;
        const message = "is called with fewer arguments than these overrides need";
        findings.push({ kind: "member", certain, symbol: base.symbol, message, sites: [own.symbol] });
      }
      return findings;
    },
  };
};
