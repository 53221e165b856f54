import type { MindplaceExplainArgs } from "../../../generated/builtin-types.ts";
import { Refusal } from "../../base/refusal.ts";
import { exportGraph } from "../../features/graph/export.ts";
import { findSymbol } from "../../features/graph/find-symbol.ts";
import { type Community, findCommunities } from "../../features/map/communities.ts";
import { similarSymbols, symbolsCalled } from "../../features/search/names.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { name, object } from "../schema.ts";
import { signatureOf, summarize, textOf } from "../shared/format.ts";
import { notCovered } from "../shared/not-covered.ts";
import { defineTool } from "../tool.ts";
import { byPhrase, type Connection, connectionsOf } from "./connections.ts";

const MAX_LISTED = 15;

/** Clustering reads the whole graph, so its result is kept until the code changes. */
let lastClustering: { generation: string; communities: Community[] } | undefined;

export const explain = defineTool<MindplaceExplainArgs>({
  name: "mindplace_explain",
  description: "Show where one symbol or file is defined, what uses it and what it uses.",
  parameters: object({ name: name("Name, node id or path") }, "name"),
  read_only: true,
  group: "mind place",
  async run({ name }, { project }) {
    const graph = await project.graph();
    const [symbol, ...others] = candidatesFor(project, graph, name) as [CodeSymbol, ...CodeSymbol[]];
    const connections = connectionsOf(project, graph, symbol);
    const community = await communityOf(project, symbol.file);
    const unseen = notCovered(project, [symbol]);
    const lines = [
      `# ${symbol.id}`,
      `${symbol.kind} at ${symbol.file}:${symbol.line}`,
      signatureOf(symbol),
      `Community: ${community?.name}. Connections: ${connections.length}.`,
      ...[...byPhrase(connections)].flatMap(([phrase, group]) =>
        section(phrase, group.map(connectionLine), moreOf(group)),
      ),
      ...section(
        `other matches for "${name}"`,
        others.map((other) => other.id),
        "; narrow it down as path#name",
      ),
    ];
    const data = {
      symbol: summarize(symbol),
      community: community && { id: community.id, name: community.name },
      connections: connections.map(({ other, ...rest }) => ({ symbol: summarize(other), ...rest })),
      other_matches: others.map(summarize),
    };
    return { text: textOf(lines, unseen.text), data: { ...data, ...unseen.data } };
  },
});

/** At least one symbol. Among namesakes the most used comes first; a part of a name will do when nothing else matches. */
function candidatesFor(project: Project, graph: Graph, name: string): CodeSymbol[] {
  try {
    return [findSymbol(project, name)];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const wanted = name.trim();
    const uses = (symbol: CodeSymbol) => graph.boundTo(symbol.id).filter((edge) => edge.certain).length;
    const namesakes = symbolsCalled(project, wanted).toSorted((a, b) => uses(b) - uses(a));
    if (namesakes.length > 0) return namesakes;
    const partial = similarSymbols(project, wanted).filter((near) =>
      near.name.toLowerCase().includes(wanted.toLowerCase()),
    );
    if (partial.length === 0) throw error;
    return partial;
  }
}

async function communityOf(project: Project, file: string): Promise<Community | undefined> {
  const { generation } = project;
  if (lastClustering?.generation !== generation) {
    lastClustering = { generation, communities: findCommunities(await exportGraph(project), false) };
  }
  return lastClustering.communities.find((community) => community.files.includes(file));
}

/** A user is shown at the line of its use, and anything else at its declaration. */
function connectionLine({ other, direction, lines }: Connection): string {
  return `${other.id} (line ${(direction === "incoming" && lines[0]) || other.line})`;
}

/** The tool that lists the rest of a group. */
function moreOf([first]: Connection[]): string {
  if (first?.relation === "contains") return "; see tracedecay_source_outline";
  if (first?.relation === "calls") return `; see tracedecay_${first.direction === "incoming" ? "callers" : "callees"}`;
  return first?.direction === "incoming" ? "; see tracedecay_impact" : "; see tracedecay_source_body";
}

function section(title: string, items: string[], advice: string): string[] {
  if (items.length === 0) return [];
  const heading = `\n## ${title.charAt(0).toUpperCase()}${title.slice(1)} (${items.length})`;
  const rest = items.length > MAX_LISTED ? [`${items.length - MAX_LISTED} more${advice}.`] : [];
  return [heading, ...[...items.slice(0, MAX_LISTED), ...rest].map((item) => `- ${item}`)];
}
