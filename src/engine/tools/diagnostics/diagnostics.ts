import type { DiagnosticsArgs } from "../../../generated/builtin-types.ts";
import { Refusal } from "../../base/refusal.ts";
import { allManifests, manifestError } from "../../features/coverage/manifests.ts";
import type { Problem } from "../../model/graph.ts";
import * as is from "../results.ts";
import { choice, count, object, text } from "../schema.ts";
import { clip } from "../shared/budget.ts";
import { counted, someOf, textOf } from "../shared/format.ts";
import { pageOf } from "../shared/paging.ts";
import { existingPath, filesWithin, indexedFile, isWithin, projectPath } from "../shared/paths.ts";
import { defineTool } from "../tool.ts";

const DEFAULT_LIMIT = 50;
const MAX_MESSAGE = 300;

export const diagnostics = defineTool<DiagnosticsArgs>({
  name: "tracedecay_diagnostics",
  description: "Lists syntax errors and broken imports. Runs no compiler, so it finds no type errors.",
  parameters: object({
    scope: choice("workspace", "file"),
    path: text("A file or folder"),
    maximum_diagnostics: count(DEFAULT_LIMIT),
    cursor: text(),
  }),
  read_only: true,
  group: "code analysis & tests",
  policy: { everyday: true, cursor_argument: "cursor" },
  result: is.object({
    diagnostics: is.list(is.object({ file: is.text, line: is.number, message: is.text })),
    total: is.number,
  }),
  async run(args, context) {
    const { scope, path = "", maximum_diagnostics = DEFAULT_LIMIT, cursor } = args;
    const { project } = context;
    if (scope === "file" && path === "") {
      throw new Refusal("invalid_request", "missing_path", 'scope "file" needs path. Give one, or leave scope out.');
    }
    const manifests = new Set(await allManifests(project));
    const isSource = scope === "file" && !manifests.has(projectPath(context, path));
    const within = isSource ? indexedFile(context, path) : existingPath(context, path);
    const sources = filesWithin(project, within);
    const broken = await project.brokenImports(sources);
    const errors = new Map(
      manifests
        .values()
        .filter((file) => isWithin(within, file))
        .map((file) => [file, manifestError(project, file)]),
    );
    const files = [...new Set([...sources, ...errors.keys()])].sort();
    const all = files.flatMap((file) => {
      const labelled = (kind: string, problems: readonly Problem[] = []) =>
        problems.map(({ line, message }) => ({ file, line, kind, message }));
      const error = errors.get(file);
      const syntax = labelled("syntax", error ? [error] : project.files.get(file)?.syntaxErrors);
      return [...syntax, ...labelled("import", broken.get(file))].sort((a, b) => a.line - b.line);
    });
    const page = pageOf(all, {
      query: [project.root, "diagnostics", within],
      version: project.generation,
      cursor,
      limit: maximum_diagnostics,
      row: ({ file, line, kind, message }) => `${file}:${line}: ${kind}: ${clip(message, MAX_MESSAGE)}`,
    });

    const unchecked = project.skipped
      .map((file) => file.path)
      .filter((file) => isWithin(within, file) && !project.files.has(file));
    const text = textOf(
      `${all.length > 0 ? counted(all.length, "problem") : "No syntax error or broken import"} in ${counted(files.length, "checked file")}.`,
      page.lines,
      unchecked.length > 0 && `Not checked: ${someOf(unchecked, 3)}. tracedecay_status says why.`,
      "No compiler ran, so type errors are not covered. Run one and give its output to tracedecay_diagnose.",
    );
    return { text, data: { diagnostics: page.items, total: all.length, next_cursor: page.nextCursor } };
  },
});
