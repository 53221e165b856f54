/** Methods that now need an instance, and are still called on their type. */
import type { Finder, Finding } from "../break.ts";
import type { Declaration } from "../declarations.ts";
import { usesIn } from "../uses.ts";

const isStatic = ({ syntax }: Declaration) => syntax?.modifiers.includes("static") === true;

export const lostStatic: Finder = ({ successors, damaged, sources }) => ({
  async findings(head) {
    const findings: Finding[] = [];
    for (const [old, now] of successors) {
      const { symbol, parent, headers } = now;
      const isOverloaded =
        headers.length > 1 || parent?.memberNames.filter((name) => name === symbol.name).length !== 1;
      if (!isStatic(old) || isStatic(now) || symbol.kind !== "method" || isOverloaded || damaged.has(symbol.file))
        continue;
      for (const path of new Set((await head.graph("code")).sitesOf(symbol.id).map(({ file }) => file))) {
        const file = await sources.in(head, path);
        if (file.checks.isDynamic) continue;
        const onType = (await usesIn(head, path)).filter((use) => use.isOnType && use.targets.includes(symbol.id));
        // With `::`, a method may name that of its base.
        const sites = file.calls
          .filter(({ at }) => file.text[at - 1] === "." && onType.some((use) => use.at === at))
          .map(({ at }) => file.placeOf(at));
        const message = "needs an instance now, and is still called on its type";
        findings.push({ kind: "signature", certain: true, symbol, message, sites });
      }
    }
    return findings;
  },
});
