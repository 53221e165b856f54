import { concealed } from "../../base/secrets/mask.ts";
import { isTestCode } from "../../languages/test-code.ts";
import type { CodeSymbol, Edge, Relation } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { linesWithin, sizeOf } from "../shared/budget.ts";
import { signatureLine, signatureOf, someOf, symbolLine, textOf } from "../shared/format.ts";
import { excerptOf, GAP } from "./excerpt.ts";

const MAX_RELATED = 3;
const PLANNED = 3;
/** The list may take this share of the budget before code gets any. */
const LIST_SHARE = 0.6;
const MIN_EXCERPT = 240;
const WHOLE_SOURCE = "Whole source: tracedecay_source_body.";
const USES: Relation[] = ["calls", "references", "imports"];

export interface Layout {
  project: Project;
  graph: Graph;
  /** How telling each of the task's terms is. */
  terms: ReadonlyMap<string, number>;
  budget: number;
  codeBlocks: number;
  /** `best`: what uses the best symbol, and what it calls. `plan`: for a few symbols, and with what extends and tests them. */
  relations: "none" | "best" | "plan";
}

/** A line for each symbol that fits the budget, with the code of the first under its line. */
export function layOut(chosen: CodeSymbol[], layout: Layout) {
  const entries = listWithin(chosen, layout);
  const symbols = chosen.slice(0, entries.length);
  const room = layout.budget - sizeOf(textOf(entries.map(entryText), WHOLE_SOURCE)) - 1;
  const code = excerptsWithin(symbols, room, layout);
  const lines = entries.map((entry, index) => {
    const symbol = symbols[index] as CodeSymbol;
    const excerpt = code.get(symbol);
    // The code begins with the signature.
    return excerpt ? textOf(symbolLine(symbol), entry.relations, excerpt) : entryText(entry);
  });
  const isCut = code.values().some((excerpt) => excerpt.includes(GAP));
  const excerpts = [...code].map(([{ id }, excerpt]) => ({ id, text: excerpt.join("\n") }));
  return { lines: isCut ? [...lines, WHOLE_SOURCE] : lines, symbols, excerpts };
}

interface Entry {
  line: string;
  relations?: string[];
}

const entryText = ({ line, relations }: Entry): string => textOf(line, relations);

/** The fullest form of the list that fits its share: relations go first, then signatures, then all symbols but the best. */
function listWithin(symbols: CodeSymbol[], layout: Layout): Entry[] {
  const related = { none: 0, best: 1, plan: PLANNED }[layout.relations];
  const signed = symbols.map((symbol) => ({ line: signatureLine(symbol) }));
  const full = signed.map((entry, index) =>
    index < related ? { ...entry, relations: relationsOf(symbols[index] as CodeSymbol, layout) } : entry,
  );
  const bare = symbols.map(symbolLine);
  const terse = full.map((entry, index) => ({ ...entry, line: bare[index] as string }));
  const share = layout.codeBlocks > 0 && layout.relations !== "plan" ? layout.budget * LIST_SHARE : layout.budget;
  const fits = (entries: Entry[]) => linesWithin(entries.map(entryText), share).length === entries.length;
  const affordable = Math.max(1, linesWithin(bare, layout.budget).length);
  return [full, terse].find(fits) ?? bare.slice(0, affordable).map((line) => ({ line }));
}

function relationsOf(symbol: CodeSymbol, { project, graph, relations }: Layout): string[] {
  const ends = (edges: readonly Edge[], end: "source" | "target", ...kinds: Relation[]) => [
    ...new Set(edges.filter((edge) => edge.certain && kinds.includes(edge.relation)).map((edge) => edge[end])),
  ];
  const [incoming, outgoing] = [graph.boundTo(symbol.id), graph.boundFrom(symbol.id)];
  const { code = [], tests = [] } = Object.groupBy(ends(incoming, "source", ...USES), (id) =>
    isTestCode(project.symbol(id) ?? symbol) ? "tests" : "code",
  );
  const lists = {
    extends: ends(outgoing, "target", "inherits"),
    "extended by": ends(incoming, "source", "inherits", "overrides"),
    ...(relations === "plan" ? { "used by": code, "tested by": tests } : { "used by": [...code, ...tests] }),
    calls: ends(outgoing, "target", "calls"),
  };
  return Object.entries(lists).flatMap(([label, ids]) =>
    ids.length > 0 ? `  ${label} ${someOf(ids, MAX_RELATED)}` : [],
  );
}

/** Earlier symbols get more room, and what one leaves goes to the next. */
function excerptsWithin(symbols: CodeSymbol[], budget: number, { project, terms, codeBlocks }: Layout) {
  const shown = withoutOverlaps(symbols).slice(0, codeBlocks).filter(saysMoreThanSignature);
  const excerpts = new Map<CodeSymbol, string[]>();
  let left = budget;
  for (const [index, symbol] of shown.entries()) {
    const room = Math.min(left, Math.max(MIN_EXCERPT, (2 * left) / (shown.length - index + 1)));
    const text = project.read(symbol.file);
    const lines = excerptOf(symbol, concealed(text, symbol.file), terms, room);
    if (lines.length === 0) continue;
    excerpts.set(symbol, lines);
    left -= sizeOf(lines.join("\n")) + 1;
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
