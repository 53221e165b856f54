/** Literals and elements that are written for a type without naming it, and lack a field that it newly requires. */
import type { FileLine } from "../../../base/line-map.ts";
import type { CodeSymbol } from "../../../model/graph.ts";
import type { Graph, Project } from "../../../model/project.ts";
import type { Finder, Finding } from "../break.ts";
import type { Change } from "../change.ts";
import type { Declaration } from "../declarations.ts";
import { readerFor } from "../uses.ts";

/** From the type to what declares it as a parameter's, and from that to its callers. */
const STEPS = 3;
/** Fewer keys may be those of another type by chance. */
const TELLING_KEYS = 2;

/** A literal may also stand for an instance of a class, and then needs its fields. */
function isRequiredField(each?: Declaration): boolean {
  const modifiers = each?.syntax?.modifiers ?? [];
  if (each?.symbol.kind !== "field" || each.parent?.symbol.kind !== "class") return modifiers.includes("required");
  return !each.tokens.includes("?") && !modifiers.some((word) => /^(optional|static)$/.test(word));
}

export const missingFields: Finder = (change) => {
  const fields = [...change.after.values()].filter((now) => {
    const isInOldType = now.parent !== undefined && change.predecessors.has(now.parent);
    return isInOldType && isRequiredField(now) && !isRequiredField(change.predecessors.get(now));
  });
  if (fields.length === 0) return undefined;
  return {
    async findings(head) {
      const graph = await head.graph("code");
      const findings: Finding[] = [];
      for (const now of fields) {
        const { symbol, parent } = now;
        const type = (parent as Declaration).symbol;
        if (!(await readerFor(head, type.file))?.literalsLacking) continue;
        for (const path of filesNear(type, head, graph)) {
          if (change.damaged.has(path) || change.damaged.has(symbol.file)) continue;
          const sites = await lackingIn(path, symbol, head, change);
          findings.push({
            kind: "member",
            certain: true,
            symbol,
            message: "is required, and these values lack it",
            sites,
          });
          const keys = type.kind === "class" ? [] : requiredBeside(now, change);
          const alike = keys.length >= TELLING_KEYS ? await alikeIn(path, keys, symbol, head, change) : [];
          findings.push({
            kind: "member",
            certain: false,
            symbol,
            message: "is required, and these values have all the other fields and lack it",
            sites: alike.filter(({ line }) => !sites.some((site) => site.line === line)),
          });
        }
      }
      return findings;
    },
  };
};

const requiredBeside = (field: Declaration, { after, predecessors }: Change): string[] =>
  [...after.values()].flatMap((each) =>
    each.parent === field.parent && isRequiredField(each) && isRequiredField(predecessors.get(each))
      ? each.symbol.name
      : [],
  );

/** Behind a cast or a library's generic function, only its keys show what a literal is for. */
async function alikeIn(path: string, keys: string[], field: CodeSymbol, project: Project, { sources }: Change) {
  const file = await sources.in(project, path);
  const type = project.symbol(field.parent ?? "")?.name ?? "";
  if (file.isLenient || (path !== field.file && !file.importedNames.has(type))) return [];
  const literals = (await readerFor(project, path))?.literalsWith?.(path, file.text, keys, field.name) ?? [];
  return literals.filter((at) => !file.expectsFailure(at)).map((at) => file.placeOf(at));
}

function filesNear(type: CodeSymbol, project: Project, graph: Graph): Set<string> {
  const files = new Set([type.file]);
  const seen = new Set([type.id]);
  let frontier = [type.id];
  for (let step = 0; step < STEPS; step++) {
    const edges = frontier.flatMap((id) => graph.boundTo(id)).filter(({ certain }) => certain);
    for (const { source } of edges) files.add(project.symbol(source)?.file ?? type.file);
    frontier = edges
      .filter(({ source, relation }) => relation !== "calls" && !seen.has(source) && seen.add(source))
      .map(({ source }) => source);
  }
  return files;
}

async function lackingIn(path: string, field: CodeSymbol, project: Project, { sources }: Change): Promise<FileLine[]> {
  const reader = await readerFor(project, path);
  const file = reader?.literalsLacking && (await sources.in(project, path));
  if (!file || file.isLenient) return [];
  const literals = reader.literalsLacking?.(path, file.text, field) ?? [];
  return literals.filter((at) => !file.expectsFailure(at)).map((at) => file.placeOf(at));
}
