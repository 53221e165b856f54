import type { CallersArgs } from "../../../generated/builtin-types.ts";
import { type Call, callsFrom, type Reached, usersOf, walkCalls } from "../../features/graph/call-graph.ts";
import { membersOf } from "../../features/graph/enclosing.ts";
import { findNode } from "../../features/graph/find-symbol.ts";
import type { Walk } from "../../features/graph/walk.ts";
import { type CodeSymbol, isCallable } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import * as is from "../results.ts";
import { count, NODE_ID, object, text } from "../schema.ts";
import { earlyData, earlyNote } from "../shared/early.ts";
import { counted, someOf, summarize, symbolLine, textOf } from "../shared/format.ts";
import { notCovered, unreadRequests, unseenCallees } from "../shared/not-covered.ts";
import { pageOf } from "../shared/paging.ts";
import type { Answer } from "../tool.ts";
import { defineTool, type Handler } from "../tool.ts";

const CALLS = is.list(is.object({ symbol: is.symbol, depth: is.number, sites: is.sites }));
const CALL_GRAPH = is.aboutUses({ items: CALLS, possible: CALLS, total: is.number, next_cursor: is.textOrNull });

const DEFAULT_DEPTH = 1;
const MAX_SITES = 8;

interface Direction {
  noun: "caller" | "callee";
  step(project: Project, graph: Graph, symbol: CodeSymbol, walk: Walk): Call[];
  /** Where the calls between a listed symbol and the one before it stand. */
  row(reached: Reached): string;
  /** What this direction leaves out for one symbol. */
  note(project: Project, graph: Graph, symbol: CodeSymbol): string | false;
  /** Where the graph may lack calls in this direction. */
  gaps(project: Project, graph: Graph, start: CodeSymbol, followed: CodeSymbol[]): Answer;
}

const linesAt = (call: Call): string => `L${someOf(call.lines, MAX_SITES)}`;
const sitesOf = ({ calls }: Reached) => calls.flatMap(({ file, lines }) => lines.map((line) => ({ file, line })));

const UNSEEN_USES: Partial<Record<CodeSymbol["kind"], string>> = {
  field: "A use on a value of unknown type is not seen.",
  key: "A use through the project's own helpers is not seen. tracedecay_impact adds other spellings and outer keys.",
};

const INWARD: Direction = {
  noun: "caller",
  step: usersOf,
  gaps: (project, _graph, start, followed) => notCovered(project, [start, ...followed]),
  row: ({ symbol, depth, calls }) => {
    const sites = calls.map(
      (call) =>
        `${depth > 1 ? `${isCallable(call.from) ? "calls" : "uses"} ${call.from.name} ` : ""}at ${linesAt(call)}`,
    );
    return `${symbol.id} ${someOf(sites, 3)}`;
  },
  note(_project, graph, symbol) {
    if (!isCallable(symbol)) return UNSEEN_USES[symbol.kind] ?? false;
    const others = graph.boundTo(symbol.id).filter((edge) => edge.relation !== "calls" && edge.certain).length;
    return others > 0 && `Not listed: ${counted(others, "use")} other than by a call. See tracedecay_impact.`;
  },
};

const OUTWARD: Direction = {
  noun: "callee",
  step: callsFrom,
  gaps: (project, graph, start, followed) => ({ text: unseenCallees(project, graph, [start, ...followed]), data: {} }),
  row: ({ symbol, depth, calls }) => {
    const sites = calls.map((call) => `${depth > 1 ? `by ${call.from.name} ` : ""}at ${linesAt(call)}`);
    return `${symbolLine(symbol)} called ${someOf(sites, 3)}`;
  },
  note(project, graph, symbol) {
    const calling = membersOf(project, symbol).filter(
      ({ id }) =>
        graph.boundFrom(id).some(({ relation }) => relation === "calls") ||
        graph.openCallsFrom(id).some(({ targets }) => targets.length > 0),
    );
    const ids = calling.map((member) => member.id);
    return ids.length > 0 && `Members with calls of their own: ${someOf(ids, 5)}.`;
  },
};

const listCalls =
  ({ noun, step, row, note, gaps }: Direction): Handler<CallersArgs> =>
  async ({ node_id, maximum_depth = DEFAULT_DEPTH, scope, meta }, { project }) => {
    const start = await findNode(project, node_id);
    const graph = await project.graph();
    const prefix = scope?.path_prefix?.replace(/^\.\//, "") ?? "";
    const { reached, goesDeeper } = walkCalls(
      start,
      (symbol, walk) => step(project, graph, symbol, walk),
      maximum_depth,
      !project.state.isDraft,
    );
    const listed = reached.filter(({ symbol }) => symbol.file.startsWith(prefix));
    const page = pageOf(listed, {
      query: [project.root, noun, start.id, maximum_depth, prefix],
      version: project.generation,
      cursor: meta?.cursor,
      argument: (cursor) => `meta: {"cursor": "${cursor}"}`,
      heading: ({ certain, depth }) =>
        `${certain ? "Certain" : "Possible (the target cannot be proved)"}${maximum_depth > 1 ? `, depth ${depth}` : ""}:`,
      row,
    });

    const total = listed.filter(({ certain }) => certain).length;
    const possible = listed.length - total;
    const followed = reached.filter(({ certain, depth }) => certain && depth < maximum_depth);
    const unseen = gaps(
      project,
      graph,
      start,
      followed.map(({ symbol }) => symbol),
    );
    const text = textOf(
      `${symbolLine(start)} has ${counted(total, noun === "caller" && !isCallable(start) ? "user" : noun)}${possible > 0 ? ` and ${possible} possible` : ""}${prefix && ` under ${prefix}`}.`,
      page.lines,
      listed.length === 0 && "Calls to or from other packages, and by computed name, are not seen.",
      goesDeeper && `The calls go on: repeat with maximum_depth: ${maximum_depth + 1}.`,
      note(project, graph, start),
      unseen.text,
      noun === "caller" && (await unreadRequests(project, graph, start)),
      earlyNote(project),
    );
    const entries = (certain: boolean) =>
      page.items
        .filter((item) => item.certain === certain)
        .map((item) => ({ symbol: summarize(item.symbol), depth: item.depth, sites: sitesOf(item) }));
    const [items, nextCursor] = [entries(true), page.nextCursor];
    return {
      text,
      data: {
        items,
        possible: entries(false),
        total,
        possible_total: possible,
        next_cursor: nextCursor,
        ...unseen.data,
        ...earlyData(project),
      },
    };
  };

const PARAMETERS = object(
  {
    node_id: NODE_ID,
    maximum_depth: count(DEFAULT_DEPTH),
    scope: object({ path_prefix: text() }),
    // Open, because callers who know TraceDecay send `projection` and `order` with every cursor.
    meta: { type: "object", properties: { cursor: text() } },
  },
  "node_id",
);

export const callers = defineTool({
  name: "tracedecay_callers",
  description: "Lists what calls or uses a symbol, URL, template or key, with the lines. Possible ones are kept apart.",
  parameters: PARAMETERS,
  read_only: true,
  group: "code navigation",
  policy: { everyday: true, cursor_argument: "meta.cursor" },
  result: CALL_GRAPH,
  run: listCalls(INWARD),
});

export const callees = defineTool({
  name: "tracedecay_callees",
  description: "Lists what a symbol calls in this project.",
  parameters: PARAMETERS,
  read_only: true,
  group: "code navigation",
  policy: { everyday: true, cursor_argument: "meta.cursor" },
  result: CALL_GRAPH,
  run: listCalls(OUTWARD),
});
