import { resolve } from "node:path";
import type { DiagnoseArgs } from "../../../generated/builtin-types.ts";
import { pathInside } from "../../../workspace/paths.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import { callsTo } from "../../queries/call-graph.ts";
import { symbolAt } from "../../queries/enclosing.ts";
import { filesEndingIn } from "../../queries/find-symbol.ts";
import { choice, count, flag, name, object } from "../schema.ts";
import { cutWithHandle } from "../shared/answer-store.ts";
import { clip } from "../shared/budget.ts";
import { counted, someOf, summarize, symbolLine, textOf } from "../shared/format.ts";
import { defineTool, type ToolContext } from "../tool.ts";
import { type BuildMessage, type Place, parseBuildOutput } from "./build-output.ts";

const DEFAULT_LIMIT = 50;
const MAX_MESSAGE = 300;
const MAX_LISTED = 5;
const LIBRARY =
  /(^|\/)(node_modules|(site|dist)-packages|lib\/python[\d.]*|\.cargo|rustc|usr\/(include|local\/go)|pkg\/mod)\//;

interface Located extends Place {
  /** The innermost symbol, or the file itself. Nothing for a place that is not indexed. */
  symbol: CodeSymbol | undefined;
}

export const diagnose = defineTool<DiagnoseArgs>({
  name: "tracedecay_diagnose",
  description: "Maps each error in a build's output to its symbol and that symbol's callers.",
  parameters: object(
    {
      cargo_output: name("Output of tsc, rustc, go, gcc or clang, or a Python traceback"),
      severity: choice("error", "warning", "all"),
      include_callers: flag(),
      max_diagnostics: count(DEFAULT_LIMIT),
    },
    "cargo_output",
  ),
  read_only: true,
  group: "code analysis & tests",
  policy: { everyday: true },
  async run(args, context) {
    const { severity = "all", include_callers = true, max_diagnostics = DEFAULT_LIMIT } = args;
    const { project } = context;
    const distinct = new Map(parseBuildOutput(args.cargo_output).map((message) => [JSON.stringify(message), message]));
    const messages = [...distinct.values()]
      .filter((message) => severity === "all" || message.severity === severity)
      .sort((a, b) => Number(a.severity === "warning") - Number(b.severity === "warning"));

    const graph = include_callers && messages.length > 0 ? await project.graph() : undefined;
    const callersOf = (symbol: CodeSymbol | undefined) =>
      graph && symbol ? callsTo(project, graph, symbol).filter((call) => call.certain) : [];
    const mapped = messages.slice(0, max_diagnostics).map((message) => locate(message, context));

    const rows = [...Map.groupBy(mapped, ({ place }) => place.symbol?.id)].flatMap(([, group]) => {
      const symbol = group[0]?.place.symbol;
      const callers = callersOf(symbol).map((call) => `${call.to.id} at L${call.lines[0]}`);
      return textOf(
        symbol ? symbolLine(symbol) : "Not in an indexed file:",
        group.map(messageLines),
        callers.length > 0 && `  Called by ${someOf(callers, MAX_LISTED)}`,
      );
    });
    const { text, handle } = cutWithHandle(project, rows.join("\n"));
    const truncated = messages.length > mapped.length;
    const diagnostics = mapped.map(({ severity, message, place: { path, line, column, symbol } }) => ({
      severity,
      message,
      file: path,
      line,
      column,
      symbol: symbol ? summarize(symbol) : null,
      callers: callersOf(symbol).map((call) => summarize(call.to)),
    }));
    const unmapped = diagnostics.filter(({ symbol }) => !symbol).length;
    return {
      text: textOf(
        headingOf(messages.length, distinct.size),
        text,
        truncated && `Showing ${mapped.length}. For all, repeat the call with max_diagnostics: ${messages.length}.`,
      ),
      data: {
        diagnostics,
        diagnostics_parsed: messages.length,
        mapped_to_node: diagnostics.length - unmapped,
        unmapped,
        truncated,
        ...(handle && { handle }),
      },
    };
  },
});

function headingOf(listed: number, parsed: number): string {
  if (listed > 0) return `${counted(listed, "diagnostic")}, by the symbol that holds each:`;
  if (parsed > 0) return `No diagnostic has that severity; ${parsed} have the other.`;
  return "No diagnostic with a file and line was recognised, which does not mean that the build passed. Pass the unchanged output of tsc, rustc, go, gcc or clang, or a Python traceback.";
}

/** A traceback belongs to its innermost frame in the project. */
function locate({ severity, message, places }: BuildMessage, context: ToolContext) {
  const located = places.map((place): Located => {
    const file = indexedFileFor(place.path, context);
    const symbol = file ? (symbolAt(context.project, file, place.line) ?? context.project.symbol(file)) : undefined;
    return { ...place, path: file ?? place.path, symbol };
  });
  const [place = located[0] as Located, ...outer] = located.filter(({ symbol }) => symbol);
  return { severity, message, place, outer };
}

function messageLines({ severity, message, place, outer }: ReturnType<typeof locate>): string {
  const frames = outer.map(({ symbol, line }) => `${symbol?.id} at L${line}`);
  return textOf(
    `  ${place.path}:${place.line}: ${severity}: ${clip(message, MAX_MESSAGE)}`,
    frames.length > 0 && `    reached from ${someOf(frames, MAX_LISTED)}`,
  );
}

/** Tools print paths from the root, from the folder they ran in, or from a checkout on another machine. */
function indexedFileFor(printed: string, { project, cwd }: ToolContext): string | undefined {
  const path = printed.replaceAll("\\", "/");
  const exact = [resolve(cwd, path), path].map((reading) => pathInside(project.root, reading) ?? "");
  const found = exact.find((file) => project.files.has(file));
  if (found || LIBRARY.test(path)) return found;
  if (/^(\/|\w:\/|\.\.\/)/.test(path)) {
    const parts = path.split("/");
    const isElsewhere = exact[1] === "";
    return parts.map((_, index) => parts.slice(index).join("/")).find((end) => isElsewhere && project.files.has(end));
  }
  const endings = filesEndingIn(project, path);
  return endings.length === 1 ? endings[0] : undefined;
}
