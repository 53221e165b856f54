import type { FindExactSymbolArgs, SearchArgs } from "../../../generated/builtin-types.ts";
import { mayAnswer, mayDeclare } from "../../features/coverage/relevance.ts";
import { nodesMeant } from "../../features/graph/find-symbol.ts";
import { similarSymbols } from "../../features/search/names.ts";
import { rankSymbols } from "../../features/search/rank.ts";
import { handlersFirst, routesNamedIn } from "../../index/routes/lookup.ts";
import { isTestCode } from "../../languages/test-code.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import * as is from "../results.ts";
import { mentionRoutes } from "../routes/route-lines.ts";
import { count, name, object, text } from "../schema.ts";
import { cutWithHandle } from "../shared/answer-store.ts";
import { EARLY_FILES, earlyData, earlyNote } from "../shared/early.ts";
import { counted, signatureLine, skippedNote, textOf, withRange } from "../shared/format.ts";
import { pageOf } from "../shared/paging.ts";
import { defineTool } from "../tool.ts";
import { cutNote, NARROWING, narrowingOf, noneWithin } from "./narrowing.ts";

const DEFAULT_RESULTS = 10;
const DEFAULT_MATCHES = 20;
const MAX_RESULTS = 200;

export const search = defineTool<SearchArgs>({
  name: "tracedecay_search",
  description: "Ranks symbols by keywords or parts of a name. Gives ids and signatures.",
  parameters: object({ query: name(), ...NARROWING, limit: count(DEFAULT_RESULTS), cursor: text() }, "query"),
  read_only: true,
  group: "code search",
  policy: { everyday: true, cursor_argument: "cursor" },
  result: is.object({ results: is.symbols, next_cursor: is.textOrNull }),
  async run(args, context) {
    const { query, limit = DEFAULT_RESULTS, cursor, path } = args;
    const { project } = context;
    const narrowing = narrowingOf(args, context);
    const { ranked, total, unreadFiles } = rankSymbols(project, query, MAX_RESULTS, {
      ...narrowing,
      files: project.state.isDraft ? Math.max(EARLY_FILES, limit) : MAX_RESULTS,
    });
    const named = await routesNamedIn(project, query, narrowing.within);
    const routes = mentionRoutes("Routes:", cursor ? [] : named);
    const matches = handlersFirst(
      named,
      ranked.map(({ symbol }) => symbol),
    );
    const found = matches.length + named.length > 0 ? matches : similarSymbols(project, query.trim(), narrowing.within);
    const page = pageOf(found, {
      query: [project.root, "search", query, path, args.lexical_anchors],
      version: project.generation,
      cursor,
      limit,
      row: signatureLine,
    });
    const heading =
      found.length > 0 ? searchHeading(Math.max(total, matches.length), found.length, unreadFiles) : noneWithin(path);
    return {
      text: textOf(
        routes.text,
        heading,
        page.lines,
        cutNote(query),
        skippedNote(project, mayAnswer(project, query)),
        earlyNote(project),
      ),
      data: {
        results: page.items.map(withRange),
        total: Math.max(total, found.length),
        ...routes.data,
        ...earlyData(project),
        next_cursor: page.nextCursor,
      },
    };
  },
});

function searchHeading(total: number, listed: number, unreadFiles: number): string {
  if (total === 0) return "No symbol holds these words. Similar names:";
  if (unreadFiles > 0) return `The best ${listed} of over ${total} matching symbols (path narrows it):`;
  return total > listed
    ? `The best ${listed} of ${total} matching symbols:`
    : `${counted(total, "symbol")}, best first:`;
}

export const findExactSymbol = defineTool<FindExactSymbolArgs>({
  name: "tracedecay_find_exact_symbol",
  description: "Lists the declarations of an exact name, bare or as Class.method.",
  parameters: object({ name: name(), limit: count(DEFAULT_MATCHES) }, "name"),
  read_only: true,
  group: "code navigation",
  policy: { everyday: true },
  result: is.object({ matches: is.symbols }),
  async run(args, { project }) {
    const name = args.name.trim();
    const all = (await nodesMeant(project, name)).toSorted((a, b) => prominence(b) - prominence(a));
    if (all.length === 0) return noDeclaration(project, name);

    const matches = all.slice(0, args.limit ?? DEFAULT_MATCHES);
    const { text, handle } = cutWithHandle(project, matches.map(signatureLine).join("\n"));
    return {
      text: textOf(
        `${counted(all.length, "declaration")} of ${name}:`,
        text,
        matches.length < all.length && `Showing ${matches.length}. For all, repeat the call with limit: ${all.length}.`,
        skippedNote(project, mayDeclare(project, name)),
      ),
      data: { name, count: all.length, matches: matches.map(withRange), ...(handle && { handle }) },
    };
  },
});

const prominence = (symbol: CodeSymbol): number =>
  (symbol.kind === "key" ? 0 : 8) +
  (isTestCode(symbol) ? 0 : 4) +
  (symbol.parent === symbol.file ? 2 : 0) +
  Number(symbol.exported);

function noDeclaration(project: Project, name: string) {
  const suggestions = similarSymbols(project, name);
  const text = textOf(
    "No indexed file declares that name. Local variables and dependencies are not indexed; tracedecay_grep finds any use.",
    suggestions.length > 0 && ["Similar names:", ...suggestions.map(signatureLine)],
    skippedNote(project, mayDeclare(project, name)),
  );
  return { text, data: { name, count: 0, matches: [], suggestions: suggestions.map((symbol) => symbol.id) } };
}
