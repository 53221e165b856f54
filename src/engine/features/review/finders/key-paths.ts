/** Strings such as `"mail.host"` that lead through one field to another, one of which is gone. */
import type { CodeSymbol } from "../../../model/graph.ts";
import type { Finder, Finding } from "../break.ts";
import { placesOfString } from "./removed-strings.ts";

const MAX_FIELDS = 50;

const isField = (symbol?: CodeSymbol): symbol is CodeSymbol => symbol?.kind === "field";

export const keyPaths: Finder = (change) => {
  const { symbols, damaged, before, successors } = change;
  const gone = [...symbols.removed, ...symbols.renamed.map(({ old }) => old)].filter((old) => {
    const type = before.get(old.id)?.parent;
    return isField(old) && !damaged.has(old.file) && type && successors.has(type);
  });
  if (gone.length === 0) return undefined;
  const paths: { symbol: CodeSymbol; path: string }[] = [];
  return {
    async inBase(base) {
      const graph = await base.graph("code");
      for (const symbol of gone.slice(0, MAX_FIELDS)) {
        const holders = graph.boundTo(symbol.parent ?? "").map(({ source }) => base.symbol(source));
        const types = graph.boundFrom(symbol.id).flatMap(({ target }) => base.symbol(target) ?? []);
        const inner = types.flatMap(({ id, file }) => base.symbolsIn(file).filter(({ parent }) => parent === id));
        for (const { name } of holders.filter(isField)) paths.push({ symbol, path: `${name}.${symbol.name}` });
        for (const { name } of inner.filter(isField)) paths.push({ symbol, path: `${symbol.name}.${name}` });
      }
    },
    findings: (head) =>
      paths.map(({ symbol, path }): Finding => {
        const message = "is gone, and these strings still lead to it";
        return { kind: "string", certain: false, symbol, message, sites: placesOfString(head, change, path) };
      }),
  };
};
