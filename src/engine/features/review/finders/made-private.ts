/** Symbols that other files still use, although a modifier now keeps those files out. */
import type { FileLine } from "../../../base/line-map.ts";
import { type CodeSymbol, isMember } from "../../../model/graph.ts";
import type { Finder, Finding } from "../break.ts";
import type { Declaration } from "../declarations.ts";
import { typeOfMember } from "../members.ts";
import { checksOf, usesIn } from "../uses.ts";

export const madePrivate: Finder = ({ successors, damaged, sources }) => ({
  async findings(head) {
    const findings: Finding[] = [];
    for (const [old, now] of successors) {
      if (`${old.syntax?.modifiers}` === `${now.syntax?.modifiers}` || damaged.has(now.symbol.file)) continue;
      const checks = await checksOf(now.symbol.file);
      const isHidden = (file: string, { symbol, syntax, parent }: Declaration) =>
        checks.isHiddenFrom?.(file, symbol, [
          ...(syntax?.modifiers ?? []),
          ...(parent?.symbol.kind === "interface" ? ["public"] : []),
        ]) ??
        (file !== symbol.file && syntax?.modifiers.includes("private"));
      const graph = await head.graph("code");
      const shutOutOf = ({ id }: CodeSymbol) =>
        graph
          .sitesOf(id)
          .filter(
            ({ certain, relation, file }) => certain && relation !== "overrides" && !checks.lenientFiles?.test(file),
          )
          .filter(({ file }) => isHidden(file, now) && !isHidden(file, old));
      const sites: FileLine[] = shutOutOf(now.symbol);
      for (const path of new Set(checks.isHiddenFrom ? graph.filesUsing(now.symbol.file) : [])) {
        if (!isHidden(path, now) || isHidden(path, old)) continue;
        const file = await sources.in(head, path);
        const imports = (await usesIn(head, path)).filter(
          ({ isImport, targets }) => isImport && targets.includes(now.symbol.id),
        );
        sites.push(...imports.map(({ at }) => file.placeOf(at)));
      }
      // A type's body may go on in another file.
      const certain = !now.parent?.syntax?.modifiers.includes("partial") && !checks.isDynamic;
      findings.push({ kind: "hidden", certain, symbol: now.symbol, message: "is private now and still used", sites });
      if (sites.length > 0 || !checks.isHiddenFrom) continue;
      // Code may hold a value of a type that it never names.
      const members = head.symbolsIn(now.symbol.file).filter(isMember);
      findings.push({
        kind: "hidden",
        certain: false,
        symbol: now.symbol,
        message: "is private now, and its members are still used",
        sites: members.filter((each) => typeOfMember(head, each)?.id === now.symbol.id).flatMap(shutOutOf),
      });
    }
    return findings;
  },
});
