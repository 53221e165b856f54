import type { ContextArgs } from "../../../generated/builtin-types.ts";
import { maskNote } from "../../base/secrets/mask.ts";
import { mayAnswer } from "../../features/coverage/relevance.ts";
import { rankSymbols } from "../../features/search/rank.ts";
import { selectSymbols } from "../../features/search/select.ts";
import { pastCommits } from "../../git/commit-log.ts";
import { handlersFirst, routesNamedIn } from "../../index/routes/lookup.ts";
import { NO_EDGES } from "../../model/edges.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import { remembered } from "../memory/remembered.ts";
import * as is from "../results.ts";
import { mentionRoutes } from "../routes/route-lines.ts";
import { choice, count, flag, name, object } from "../schema.ts";
import { CHARS_PER_TOKEN, sizeOf } from "../shared/budget.ts";
import { EARLY_FILES, earlyData, earlyNote } from "../shared/early.ts";
import { skippedNote, textOf, withRange } from "../shared/format.ts";
import { defineTool } from "../tool.ts";
import { layOut } from "./context-layout.ts";
import { cutNote, NARROWING, narrowingOf, noneWithin } from "./narrowing.ts";

const DEFAULT_TOKENS = 1000;
const DEFAULT_NODES = 10;
const DEFAULT_CODE_BLOCKS = 1;
const WEAK_NODES = 5;
const MAX_ROUTES = 3;
const CANDIDATES = 100;
const MIN_FILES = 30;
const MIN_TOKENS_FOR_ADVICE = 200;
/** Of the budget, the most that remembered facts may take. */
const NOTE_SHARE = 0.25;
const WEAK = "Weak match: no code holds much of this task. Try the code's own words, or tracedecay_grep. The nearest:";

export const context = defineTool<ContextArgs>({
  name: "tracedecay_context",
  description: "Start here: finds the code for a task, question, bug report or stack trace.",
  parameters: object(
    {
      task: name(),
      ...NARROWING,
      mode: choice("explore", "plan"),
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
  result: is.object({ symbols: is.symbols, match: { type: "string", enum: ["strong", "weak"] } }),
  async run(args, context) {
    const { project } = context;
    const { task, max_tokens = DEFAULT_TOKENS, max_nodes = DEFAULT_NODES } = args;
    const narrowing = narrowingOf(args, context);
    const named = await routesNamedIn(project, task, narrowing.within);
    const routes = mentionRoutes(
      "Routes:",
      max_tokens >= MIN_TOKENS_FOR_ADVICE ? named : [],
      Math.min(MAX_ROUTES, Math.floor(max_tokens / MIN_TOKENS_FOR_ADVICE)),
    );
    const ranking = rankSymbols(project, task, Math.max(CANDIDATES, max_nodes), {
      ...narrowing,
      files: Math.max(project.state.isDraft ? EARLY_FILES : MIN_FILES, max_nodes),
      shown: Math.max(DEFAULT_NODES, max_nodes),
      commits: await pastCommits(project.root),
    });
    const { ranked, total, terms } = ranking;
    const isStrong = ranking.isStrong || named.length > 0;
    const match = isStrong ? "strong" : "weak";
    const notes = textOf(cutNote(task), skippedNote(project, mayAnswer(project, task)), earlyNote(project));
    if (ranked.length === 0)
      return {
        text: textOf(routes.text || noneWithin(args.path), notes),
        data: { task, match, symbols: [], total, excerpts: [] },
      };

    // Edges only order what follows the first file, which is not worth waiting for.
    const graph = project.state.isDraft ? NO_EDGES : await project.graph();
    const chosen = isStrong
      ? handlersFirst(named.slice(0, MAX_ROUTES), selectSymbols(ranking, graph, max_nodes)).slice(0, max_nodes)
      : onePerFile(selectSymbols(ranking, graph, ranked.length)).slice(0, args.max_nodes ?? WEAK_NODES);
    const hasRoom = max_tokens >= MIN_TOKENS_FOR_ADVICE;
    const heading = isStrong ? routes.text : hasRoom ? WEAK : "Weak match:";
    const facts = await remembered(project, hasRoom ? chosen : [], max_tokens * CHARS_PER_TOKEN * NOTE_SHARE);
    const footer =
      hasRoom && textOf(facts.text, isStrong && total > chosen.length && "More matches: tracedecay_search.", notes);
    const layOutBeside = (note: string | false) =>
      layOut(chosen, {
        project,
        graph,
        terms,
        budget: max_tokens * CHARS_PER_TOKEN - sizeOf(textOf(heading, note, footer)) - 2,
        codeBlocks:
          args.include_code === false
            ? 0
            : (args.max_code_blocks ??
              (isStrong || ranking.asksForValue || args.include_code ? DEFAULT_CODE_BLOCKS : 0)),
        relations: args.mode === "plan" ? "plan" : isStrong ? "best" : "none",
      });
    const whole = layOutBeside(false);
    const note = hasRoom && maskNote(textOf(whole.lines));
    const { lines, symbols, excerpts } = note ? layOutBeside(note) : whole;
    return {
      text: textOf(heading, lines, note, footer),
      data: {
        task,
        match,
        symbols: symbols.map(withRange),
        total,
        excerpts,
        ...routes.data,
        ...facts.data,
        ...earlyData(project),
      },
    };
  },
});

const onePerFile = (symbols: CodeSymbol[]): CodeSymbol[] =>
  [...Map.groupBy(symbols, ({ file }) => file).values()].map((group) => group[0] as CodeSymbol);
