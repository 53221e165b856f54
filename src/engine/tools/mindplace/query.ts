import type { MindplaceQueryArgs } from "../../../generated/builtin-types.ts";
import { mayAnswer } from "../../features/coverage/relevance.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { name, object } from "../schema.ts";
import { CHARS_PER_TOKEN, sizeOf } from "../shared/budget.ts";
import { counted, signatureLine, skippedNote, summarize, textOf } from "../shared/format.ts";
import { defineTool } from "../tool.ts";
import { byPhrase, type Connection, certainConnectionsOf } from "./connections.ts";
import { type Reached, subgraphFor } from "./subgraph.ts";

const DEFAULT_BUDGET = 4000;
const HEADINGS = ["## Best matches", "## Linked to them", "## Two steps away"];
const NO_MATCH = "Nothing in the code matches that question. Try words that its names or comments would use.";

interface Entry extends Reached {
  /** Its links to earlier entries, so that each link of the subgraph is told once. */
  links: Connection[];
  text: string;
}

export const query = defineTool<MindplaceQueryArgs>({
  name: "mindplace_query",
  description: "Find the symbols that bear on a question and how they connect. Always fresh, needs no build.",
  parameters: object(
    {
      question: name(),
      budget: { type: "integer", minimum: 100, description: `Tokens, default ${DEFAULT_BUDGET}` },
    },
    "question",
  ),
  read_only: true,
  group: "mind place",
  async run({ question, budget = DEFAULT_BUDGET }, { project }) {
    const graph = await project.graph();
    const { reached, weakerMatches } = subgraphFor(project, graph, question);
    let room = budget * CHARS_PER_TOKEN - sizeOf(leftOutNote(reached.length, weakerMatches));
    const entries: Entry[] = [];
    for (const entry of entriesFor(project, graph, reached)) {
      room -= sizeOf(entry.text) + 1;
      if (room < 0) break;
      entries.push(entry);
    }
    const omitted = reached.length - entries.length;
    const text = textOf(
      entries.map((entry) => entry.text),
      leftOutNote(omitted, weakerMatches),
    );
    const symbols = entries.map(({ symbol, depth }) => ({ ...summarize(symbol), depth }));
    return {
      text: text || textOf(NO_MATCH, skippedNote(project, mayAnswer(project, question))),
      data: { symbols, edges: entries.flatMap(edgesOf), omitted, weaker_matches: weakerMatches },
    };
  },
});

function* entriesFor(project: Project, graph: Graph, reached: Reached[]): Generator<Entry> {
  const shown = new Set<string>();
  const localIds = Map.groupBy(reached, ({ symbol }) => localId(symbol));
  const shortName = (symbol: CodeSymbol) => (localIds.get(localId(symbol))?.length === 1 ? localId(symbol) : symbol.id);
  for (const [position, item] of reached.entries()) {
    const { symbol, depth } = item;
    const links = certainConnectionsOf(project, graph, symbol).filter(({ other }) => shown.has(other.id));
    const phrases = [...byPhrase(links)].map(
      ([phrase, group]) => `${phrase} ${group.map(({ other }) => shortName(other)).join(", ")}`,
    );
    const text = textOf(
      depth !== reached[position - 1]?.depth && HEADINGS[depth],
      `- ${signatureLine(symbol)}`,
      links.length > 0 && `  ${phrases.join("; ")}`,
    );
    shown.add(symbol.id);
    yield { ...item, links, text };
  }
}

const localId = ({ id, file }: CodeSymbol) => id.slice(file.length + 1) || file;

function edgesOf({ symbol, links }: Entry) {
  return links.map(({ other, relation, direction }) => {
    const [source, target] = direction === "outgoing" ? [symbol.id, other.id] : [other.id, symbol.id];
    return { source, target, relation };
  });
}

function leftOutNote(omitted: number, weakerMatches: number): string {
  return textOf(
    omitted > 0 &&
      `Left out to keep the budget: ${counted(omitted, "symbol")}. Raise budget, or use mindplace_explain on one.`,
    weakerMatches > 0 && `Not followed: ${counted(weakerMatches, "weaker hit")}.`,
  );
}
