/** Conversions between two structs that had the same fields, of which only one has changed. */
import type { CodeSymbol } from "../../../model/graph.ts";
import type { Project } from "../../../model/project.ts";
import type { Finder, Finding } from "../break.ts";
import { usesIn } from "../uses.ts";

const fieldsOf = (symbols: Iterable<CodeSymbol>, { id }: CodeSymbol): string[] =>
  [...symbols].flatMap(({ parent, kind, name }) => (parent === id && kind === "field" ? name : []));

const twinsOf = (fields: string[], project: Project): CodeSymbol[] =>
  project
    .symbolsNamed(fields[0] ?? "")
    .flatMap(({ parent = "" }) => project.symbol(parent) ?? [])
    .filter((type) => `${fieldsOf(project.symbolsIn(type.file), type)}` === `${fields}`);

export const unlikeConversions: Finder = ({ files, successors, damaged, sources }) => ({
  async findings(head) {
    const findings: Finding[] = [];
    for (const [old, { symbol, memberNames }] of successors) {
      const { before, after } = files.get(old.symbol.file) ?? {};
      if (!before || !after?.checks.convertsByFields || damaged.has(symbol.file)) continue;
      if (symbol.kind === "file" || `${old.memberNames}` === `${memberNames}`) continue;
      const fields = fieldsOf(
        before.declarations.values().map((each) => each.symbol),
        old.symbol,
      );
      const twins = twinsOf(fields, head);
      if (twins.length === 0 || twins.some(({ id }) => id === symbol.id)) continue;
      const graph = await head.graph("code");
      const ids = [symbol, ...twins].map(({ id }) => id);
      for (const path of new Set(ids.flatMap((id) => graph.sitesOf(id).map(({ file }) => file)))) {
        const file = await sources.in(head, path);
        const uses = (await usesIn(head, path)).filter(({ targets }) => targets.some((id) => ids.includes(id)));
        const sites = file.calls
          .filter(({ form, at }) => form === "call" && uses.some((use) => use.at === at))
          .map(({ at }) => file.placeOf(at));
        const message = `no longer has the fields of ${twins[0]?.name}, and these may convert one to the other`;
        findings.push({ kind: "member", certain: false, symbol, message, sites });
      }
    }
    return findings;
  },
});
