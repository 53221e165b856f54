import type { ImpactArgs } from "../../../generated/builtin-types.ts";
import { type Dependent, type Dependents, dependentsOf, type Use } from "../../features/graph/dependents.ts";
import { membersOf } from "../../features/graph/enclosing.ts";
import { findNode } from "../../features/graph/find-symbol.ts";
import { type Layer, spellingsByLayer } from "../../features/graph/spellings.ts";
import { routesReached } from "../../index/routes/lookup.ts";
import { remembered } from "../memory/remembered.ts";
import * as is from "../results.ts";
import { mentionRoutes } from "../routes/route-lines.ts";
import { count, NODE_ID, object, text } from "../schema.ts";
import { counted, someOf, summarize, symbolLine, textOf } from "../shared/format.ts";
import { notCovered, unreadRequests } from "../shared/not-covered.ts";
import { pageOf } from "../shared/paging.ts";
import { defineTool } from "../tool.ts";

const DEFAULT_DEPTH = 3;
const DEPENDENTS_WITH_NOTES = 5;
const NOTE_BYTES = 1200;
const MAX_LAYERS = 8;
const VERBS: Record<Use["relation"], string> = {
  contains: "holds",
  calls: "calls",
  imports: "imports",
  inherits: "extends",
  references: "uses",
  overrides: "overrides",
};

export const impact = defineTool<ImpactArgs>({
  name: "tracedecay_impact",
  description:
    "Lists what may break if a symbol or file changes, through calls, references, inheritance and overrides.",
  parameters: object({ node_id: NODE_ID, max_depth: count(DEFAULT_DEPTH), cursor: text() }, "node_id"),
  read_only: true,
  group: "code navigation",
  policy: { everyday: true, cursor_argument: "cursor" },
  result: is.aboutUses({
    nodes: is.list(is.object({ ...is.SYMBOL, depth: is.number })),
    node_count: is.number,
    complete: is.flag,
    next_cursor: is.textOrNull,
  }),
  async run({ node_id, max_depth = DEFAULT_DEPTH, cursor }, { project }) {
    const changed = await findNode(project, node_id);
    const members = membersOf(project, changed);
    const graph = await project.graph();
    const dependents = dependentsOf(project, graph, [changed, ...members], max_depth);
    const { found, possible, goesDeeper } = dependents;
    const page = pageOf(found, {
      query: [project.root, "impact", changed.id, max_depth],
      version: project.generation,
      cursor,
      heading: ({ depth }) => `Depth ${depth}:`,
      row: dependentLine,
    });

    const subject = `${symbolLine(changed)}${members.length > 0 ? ` and its ${counted(members.length, "member")}` : ""}`;
    const unseen = notCovered(project, [
      changed,
      ...members.filter(({ kind }) => kind === "method" && changed.kind !== "file"),
    ]);
    const nearest = page.items.slice(0, DEPENDENTS_WITH_NOTES).map(({ symbol }) => symbol);
    const notes = await remembered(project, cursor ? [] : [changed, ...members, ...nearest], NOTE_BYTES);
    const reached = cursor
      ? []
      : await routesReached(
          project,
          graph,
          [changed, ...members],
          found.map(({ symbol }) => symbol),
        );
    const routes = mentionRoutes(
      `Reaches ${counted(reached.length, "route")}${goesDeeper ? " within this depth" : ""}:`,
      reached,
    );
    const requests = await unreadRequests(project, graph, changed);
    const layers = cursor ? [] : spellingsByLayer(project, graph, changed);
    const text = textOf(
      found.length > 0
        ? `${subject}: ${dependentCounts(found)}`
        : `${subject}: no certain dependent in this project. Dynamic uses and other packages are not seen.`,
      page.lines,
      routes.text,
      dependentNotes(dependents, "max_depth", max_depth),
      spellingLines(layers),
      unseen.text,
      requests,
      notes.text,
    );
    return {
      text,
      data: {
        nodes: page.items.map(summarizeDependent),
        node_count: found.length,
        complete: !goesDeeper && page.nextCursor === null && unseen.text === "" && !requests && layers.length === 0,
        possible_count: possible.length,
        ...routes.data,
        ...unseen.data,
        ...notes.data,
        next_cursor: page.nextCursor,
      },
    };
  },
});

function spellingLines(layers: Layer[]): string[] {
  const line = ({ name, spellings, places }: Layer) => `  ${name} (${someOf(spellings, 3)}): ${someOf(places, 4)}`;
  const rest = layers.slice(MAX_LAYERS).map(({ name }) => name);
  const lines = [
    ...layers.slice(0, MAX_LAYERS).map(line),
    ...(rest.length > 0 ? [`  also in ${someOf(rest, 4)}`] : []),
  ];
  return lines.length > 0 ? ["Possibly the same, by spelling alone (the first place in each file):", ...lines] : [];
}

export const summarizeDependent = ({ symbol, depth }: Dependent) => ({ ...summarize(symbol), depth });

/** `src/b.ts#g calls f at L7` */
export function dependentLine({ symbol, edge }: Dependent): string {
  const target = edge.target.slice(edge.target.indexOf("#") + 1);
  return `${symbol.id} ${VERBS[edge.relation]} ${target} at L${edge.lines[0] ?? symbol.line}`;
}

export function dependentCounts(found: readonly Dependent[]): string {
  const files = new Set(found.map(({ symbol }) => symbol.file));
  const direct = found.findLastIndex(({ depth }) => depth === 1) + 1;
  return `${counted(found.length, "dependent")} in ${counted(files.size, "file")}, ${direct} of them direct.`;
}

export function dependentNotes({ possible, goesDeeper }: Dependents, argument: string, depth: number): string {
  return textOf(
    goesDeeper && `More lie deeper: repeat with ${argument}: ${depth + 1}.`,
    possible.length > 0 &&
      `Left out: ${counted(possible.length, "possible dependent")} whose call cannot be proved (${someOf(possible, 3)}). tracedecay_callers lists such calls.`,
  );
}
