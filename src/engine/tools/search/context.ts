import type { ContextArgs } from "../../../generated/builtin-types.ts";
import type { CodeSymbol, Edge } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { rankSymbols } from "../../search/rank.ts";
import { selectSymbols } from "../../search/select.ts";
import { isTestPath } from "../../search/test-code.ts";
import { count, flag, name, object } from "../schema.ts";
import { CHARS_PER_TOKEN, linesWithin, sizeOf } from "../shared/budget.ts";
import { signatureLine, signatureOf, skippedNote, someOf, symbolLine, textOf, withRange } from "../shared/format.ts";
import { defineTool } from "../tool.ts";
import { excerptOf } from "./excerpt.ts";

const DEFAULT_TOKENS = 2000;
const DEFAULT_NODES = 10;
const DEFAULT_CODE_BLOCKS = 5;
const CANDIDATES = 100;
const WITH_RELATIONS = 5;
const MAX_RELATED = 3;
/** The list may take this share of the budget before excerpts get any. */
const LIST_SHARE = 0.6;
const MIN_EXCERPT = 240;
const MIN_TOKENS_FOR_ADVICE = 200;

export const context = defineTool<ContextArgs>({
  name: "tracedecay_context",
  description:
    "Start here: finds the symbols that matter for a task or question, with their ids, relations and excerpts.",
  parameters: object(
    {
      task: name("Plain words, with any names you know"),
      max_tokens: count(DEFAULT_TOKENS),
      max_nodes: count(DEFAULT_NODES),
      include_code: flag(),
      max_code_blocks: count(DEFAULT_CODE_BLOCKS, 0),
    },
    "task",
  ),
  read_only: true,
  group: "code search",
  policy: { everyday: true, token_budget: true },
  async run(args, { project }) {
    const { task, max_tokens = DEFAULT_TOKENS, max_nodes = DEFAULT_NODES } = args;
    const blocks = args.include_code === false ? 0 : (args.max_code_blocks ?? DEFAULT_CODE_BLOCKS);
    const { ranked, total, terms } = rankSymbols(project, task, Math.max(CANDIDATES, max_nodes));
    if (ranked.length === 0) {
      const text = "No indexed symbol matches these words. Try the words that the code would use, or tracedecay_grep.";
      return { text: textOf(text, skippedNote(project)), data: { task, symbols: [], total } };
    }

    const heading = (shown: number) => `The best ${shown} of ${total} matching symbols:`;
    const advice = "\nWhole source: tracedecay_source_body. More matches: tracedecay_search.";
    const footer = max_tokens >= MIN_TOKENS_FOR_ADVICE ? textOf(advice, skippedNote(project)) : "";
    const budget = max_tokens * CHARS_PER_TOKEN - sizeOf(`${heading(max_nodes)}\n${footer}`);
    const graph = await project.graph();
    const chosen = selectSymbols(ranked, graph, max_nodes);
    const entries = listWithin(chosen, graph, blocks > 0 ? budget * LIST_SHARE : budget, budget);
    const symbols = chosen.slice(0, entries.length);
    const code = excerptsWithin(project, symbols, blocks, terms, budget - sizeOf(entries.join("\n")) - 1);
    return {
      text: textOf(heading(symbols.length), entries, code, footer),
      data: { task, symbols: symbols.map(withRange), total },
    };
  },
});

/** The fullest form of the list that fits its share: relations go first, then signatures, then all symbols but the best. */
function listWithin(symbols: CodeSymbol[], graph: Graph, share: number, budget: number): string[] {
  const related = symbols.map((symbol, index) =>
    textOf(signatureLine(symbol), index < WITH_RELATIONS && relationsOf(symbol, graph)),
  );
  const fits = (entries: string[]) => linesWithin(entries, share).length === entries.length;
  const bare = symbols.map(symbolLine);
  const affordable = Math.max(1, linesWithin(bare, budget).length);
  return [related, symbols.map(signatureLine)].find(fits) ?? bare.slice(0, affordable);
}

function relationsOf(symbol: CodeSymbol, graph: Graph): string[] {
  const fileOf = (id: string) => id.split("#")[0] as string;
  const line = (label: string, edges: readonly Edge[], end: "source" | "target", ...relations: Edge["relation"][]) => {
    const ids = edges.filter((edge) => edge.certain && relations.includes(edge.relation)).map((edge) => edge[end]);
    const { code = [], tests = [] } = Object.groupBy(new Set(ids), (id) => (isTestPath(fileOf(id)) ? "tests" : "code"));
    return ids.length > 0 ? [`  ${label} ${someOf([...code, ...tests], MAX_RELATED)}`] : [];
  };
  const [incoming, outgoing] = [graph.incoming(symbol.id), graph.outgoing(symbol.id)];
  return [
    ...line("extends", outgoing, "target", "inherits"),
    ...line("used by", incoming, "source", "calls", "references", "inherits", "imports"),
    ...line("calls", outgoing, "target", "calls"),
  ];
}

/** Earlier symbols get more room, and what one leaves goes to the next. */
function excerptsWithin(
  project: Project,
  symbols: CodeSymbol[],
  blocks: number,
  terms: ReadonlyMap<string, number>,
  budget: number,
): string[] {
  const shown = withoutOverlaps(symbols.filter(saysMoreThanSignature)).slice(0, blocks);
  const excerpts: string[] = [];
  let left = budget;
  for (const [index, symbol] of shown.entries()) {
    const heading = `\n${symbol.id}:`;
    const room = Math.min(left, Math.max(MIN_EXCERPT, (2 * left) / (shown.length - index + 1)));
    const lines = excerptOf(symbol, project.read(symbol.file), terms, room - sizeOf(heading) - 1);
    if (lines.length === 0) continue;
    excerpts.push(textOf(heading, lines));
    left -= sizeOf(excerpts.at(-1) as string) + 1;
  }
  return excerpts;
}

const saysMoreThanSignature = (symbol: CodeSymbol): boolean =>
  symbol.kind === "file" || symbol.end - symbol.start > signatureOf(symbol).length + 1;

function withoutOverlaps(symbols: CodeSymbol[]): CodeSymbol[] {
  const overlap = (a: CodeSymbol, b: CodeSymbol) => a.file === b.file && a.start < b.end && b.start < a.end;
  const kept: CodeSymbol[] = [];
  for (const symbol of symbols) if (!kept.some((other) => overlap(symbol, other))) kept.push(symbol);
  return kept;
}
