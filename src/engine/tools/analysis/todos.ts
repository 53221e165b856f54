/** `todos`: the notes that comments leave for later. */
import type { TodosArgs } from "../../../generated/builtin-types.ts";
import { MARKERS, type Todo, todosIn } from "../../features/metrics/todos.ts";
import { codebaseOf } from "../../features/structure/codebase.ts";
import * as is from "../results.ts";
import { object } from "../schema.ts";
import { clip } from "../shared/budget.ts";
import { textOf } from "../shared/format.ts";
import { defineTool } from "../tool.ts";
import { ANALYSIS_TOOL, listing, PAGED, pageFor, unreadNote, withinOf } from "./listing.ts";

const DEFAULT_LIMIT = 50;
const MAX_NOTE = 160;

export const todos = defineTool<TodosArgs>({
  name: "tracedecay_todos",
  description: `Lists the comments marked ${MARKERS.join(", ")}, or with the markers in kinds.`,
  parameters: object({
    kinds: { type: "array", items: { type: "string", pattern: "^\\w+$" }, minItems: 1 },
    ...listing(DEFAULT_LIMIT),
  }),
  ...ANALYSIS_TOOL,
  ...PAGED,
  result: is.object({ results: is.lines, next_cursor: is.textOrNull }),
  async run(args, context) {
    const { project } = context;
    const markers = args.kinds ? [...new Set(args.kinds.flatMap((kind) => [kind.toUpperCase(), kind]))] : MARKERS;
    const found = todosIn(project, await codebaseOf(project), withinOf(args, context), markers);
    const all = found.map((todo) => ({ ...todo, text: clip(todo.text, MAX_NOTE) }));
    const page = pageFor(all, { limit: DEFAULT_LIMIT, ...args, tool: "todos" }, project, {
      row: ({ file, line, text }) => `${file}:${line} ${text}`,
    });
    const text = textOf(
      all.length > 0
        ? `${todoCounts(all)}, in that order. Generated code is left out.`
        : `No comment is marked ${markers.join(", ")}.`,
      page.lines,
      unreadNote(project),
    );
    return { text, data: { results: page.items, total: all.length, next_cursor: page.nextCursor } };
  },
});

export const todoCounts = (all: readonly Todo[]): string =>
  [...Map.groupBy(all, ({ kind }) => kind)].map(([kind, own]) => `${own.length} ${kind}`).join(", ");
