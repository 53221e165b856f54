import type { DiagnoseArgs } from "../../../generated/builtin-types.ts";
import type { Failure } from "../../features/failures/failure.ts";
import { type Located, Locator } from "../../features/failures/locate.ts";
import { readFailures } from "../../features/failures/read-failures.ts";
import { workspaceFolders } from "../../features/failures/workspaces.ts";
import { callsTo } from "../../features/graph/call-graph.ts";
import { uncommittedIn } from "../../features/review/compare.ts";
import { editedIn } from "../../features/review/consequences.ts";
import { Git } from "../../git/repository.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import * as is from "../results.ts";
import { choice, count, flag, name, object } from "../schema.ts";
import { cutWithHandle } from "../shared/answer-store.ts";
import { clip } from "../shared/budget.ts";
import { counted, someOf, summarize, symbolLine, textOf } from "../shared/format.ts";
import { defineTool } from "../tool.ts";

const DEFAULT_LIMIT = 50;
const MAX_MESSAGE = 300;
const MAX_LISTED = 5;
const CHANGED = " [changed]";

interface Mapped extends Failure {
  /** The innermost frame in the project. */
  place: Located;
  outer: Located[];
}

export const diagnose = defineTool<DiagnoseArgs>({
  name: "tracedecay_diagnose",
  description: "Maps build errors, test failures and stacks to symbols, and marks those that changed.",
  parameters: object(
    {
      cargo_output: name("Output of any compiler, linter or test runner"),
      severity: choice("error", "warning", "all"),
      include_callers: flag(),
      max_diagnostics: count(DEFAULT_LIMIT),
    },
    "cargo_output",
  ),
  read_only: true,
  group: "code analysis & tests",
  policy: { everyday: true },
  result: is.object({ diagnostics: is.list(is.object({ severity: is.text, message: is.text })) }),
  async run(args, { project, cwd, signal }) {
    const { severity = "all", include_callers = true, max_diagnostics = DEFAULT_LIMIT } = args;
    const parsed = readFailures(args.cargo_output, workspaceFolders(project));
    const failures = parsed
      .filter((failure) => severity === "all" || failure.severity === severity)
      .sort((a, b) => Number(a.severity === "warning") - Number(b.severity === "warning"));
    const locator = new Locator(project, cwd);
    const mapped = failures.slice(0, max_diagnostics).map((failure): Mapped => {
      const [place, ...outer] = locator.framesOf(failure);
      return { ...failure, place, outer };
    });

    const { changed, note } = await changedAmong(project, new Git(project.root, signal), mapped);
    const graph = include_callers && mapped.length > 0 ? await project.graph() : undefined;
    const callersOf = (symbol: CodeSymbol | undefined) =>
      graph && symbol ? callsTo(project, graph, symbol).filter((call) => call.certain) : [];
    const isChanged = ({ symbol }: Located) => symbol !== undefined && changed.has(symbol.id);
    const mark = (frame: Located) => (isChanged(frame) ? CHANGED : "");

    const groups = [...Map.groupBy(mapped, ({ place }) => place.symbol?.id)];
    const rows = groups
      .sort(([a], [b]) => Number(a === undefined) - Number(b === undefined))
      .map(([, group]) => {
        const { place } = group[0] as Mapped;
        const callers = callersOf(place.symbol).map((call) => `${call.to.id} at L${call.lines[0]}`);
        return textOf(
          place.symbol ? symbolLine(place.symbol) + mark(place) : "Not in an indexed file:",
          [...Map.groupBy(group, ({ place, message }) => `${place.path}:${place.line} ${message}`).values()].map(
            (same) => failureLines(same, mark),
          ),
          callers.length > 0 && `  Called by ${someOf(callers, MAX_LISTED)}`,
        );
      });
    const { text, handle } = cutWithHandle(project, rows.join("\n"));
    const truncated = failures.length > mapped.length;
    const diagnostics = mapped.map(({ severity, message, test, place, outer }) => ({
      severity,
      message,
      ...(test && { test }),
      file: place.path,
      line: place.line,
      column: place.column,
      symbol: place.symbol ? summarize(place.symbol) : null,
      changed: isChanged(place),
      frames: outer.map((frame) => ({
        file: frame.path,
        line: frame.line,
        id: frame.symbol?.id,
        changed: isChanged(frame),
      })),
      callers: callersOf(place.symbol).map((call) => summarize(call.to)),
    }));
    const unmapped = diagnostics.filter(({ symbol }) => !symbol).length;
    return {
      text: textOf(
        headingOf(failures.length, parsed.length),
        text,
        note,
        truncated && `Showing ${mapped.length}. For all, repeat the call with max_diagnostics: ${failures.length}.`,
      ),
      data: {
        diagnostics,
        diagnostics_parsed: failures.length,
        mapped_to_node: diagnostics.length - unmapped,
        unmapped,
        truncated,
        ...(handle && { handle }),
      },
    };
  },
});

/** The ids of the frames' symbols that differ from git HEAD. */
async function changedAmong(project: Project, git: Git, mapped: Mapped[]) {
  const symbols = mapped.flatMap(({ place, outer }) => [place, ...outer]).flatMap(({ symbol }) => symbol ?? []);
  const { comparison, problem } = await uncommittedIn(
    project,
    git,
    symbols.map(({ file }) => file),
    true,
  );
  const ids = [...editedIn(comparison), ...comparison.topLevel].map(({ id }) => id);
  const changed = new Set(ids).intersection(new Set(symbols.map(({ id }) => id)));
  const note = textOf(
    changed.size > 0 && `${CHANGED.trim()} marks code that differs from git HEAD.`,
    problem && `Changed code is not marked. ${problem}`,
  );
  return { changed, note };
}

function headingOf(listed: number, parsed: number): string {
  if (listed > 0) return `${counted(listed, "diagnostic")}, by the symbol that holds each:`;
  if (parsed > 0) return `No diagnostic has that severity; ${parsed} have the other.`;
  return "No diagnostic with a file and line was recognised, which does not mean that the build passed. Pass the unchanged output of a compiler, linter or test runner, with its stacks.";
}

/** Many tests often fail in one place with one message. The first gives the frames. */
function failureLines(same: Mapped[], mark: (frame: Located) => string): string {
  const { severity, message, place, outer } = same[0] as Mapped;
  const tests = [...new Set(same.flatMap(({ test }) => (test ? clip(test, MAX_MESSAGE / 2) : [])))];
  // A changed frame is the likeliest cause, so it is listed however deep it lies.
  const shown = outer.filter((frame, index) => index < MAX_LISTED || mark(frame));
  const frames = shown.map((frame) => `${frame.symbol?.id} at L${frame.line}${mark(frame)}`);
  const hidden = outer.length - shown.length;
  return textOf(
    `  ${place.path}:${place.line}: ${severity}: ${clip(message, MAX_MESSAGE)}`,
    place.candidates && `    the path may mean ${someOf(place.candidates, MAX_LISTED)}`,
    frames.length > 0 && `    reached from ${frames.join(", ")}${hidden > 0 ? ` and ${hidden} more` : ""}`,
    tests.length > 0 && `    fails ${someOf(tests, MAX_LISTED)}`,
  );
}
