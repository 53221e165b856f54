/** Code that names every variant of an enum but a new one, as a match that was meant to be complete does. */
import type { Finder, Finding } from "../break.ts";

export const unhandledVariants: Finder = ({ after, predecessors, symbols }) => {
  const variants = symbols.added.filter(({ id, kind }) => {
    const parent = after.get(id)?.parent;
    return kind !== "method" && parent?.symbol.kind === "enum" && predecessors.has(parent);
  });
  if (variants.length === 0) return undefined;
  const added = new Set(symbols.added.map(({ id }) => id));
  return {
    async findings(head) {
      const graph = await head.graph("code");
      const usersOf = (id: string) => new Set(graph.boundTo(id).map(({ source }) => source));
      return variants.flatMap((symbol): Finding | [] => {
        const others = head
          .symbolsIn(symbol.file)
          .filter(({ id, parent, kind }) => parent === symbol.parent && kind === symbol.kind && !added.has(id));
        if (others.length < 2) return [];
        const users = others.map(({ id }) => usersOf(id)).reduce((a, b) => a.intersection(b));
        const sites = [...users.difference(usersOf(symbol.id))].flatMap((id) => head.symbol(id) ?? []);
        return { kind: "member", certain: false, symbol, message: "is new, and these name every other variant", sites };
      });
    },
  };
};
