import { resolve } from "node:path";
import { printToolHelp, printToolList } from "../../catalog/help-printer.ts";
import { shortName } from "../../catalog/names.ts";
import { propertyOf } from "../../catalog/schema.ts";
import { PACKAGE_VERSION } from "../../workspace/package.ts";
import { isDirectory } from "../../workspace/project-root.ts";
import { problemDocument } from "../api/document.ts";
import type { Engine, Request } from "../api/engine.ts";
import { findTool } from "../api/find-tool.ts";
import { Refusal } from "../base/refusal.ts";
import type { ToolDocument } from "../model/protocol.ts";
import { allSpecs } from "../tools/registry.ts";
import { type CommandLine, refuseRest, takeSwitch, takeValues, UsageError } from "./command-line.ts";
import { print, printError, printJson } from "./output.ts";
import { progressLine } from "./progress.ts";
import { takeArguments } from "./tool-arguments.ts";

/** Returns the exit code. */
type Command = (line: CommandLine) => Promise<number>;

const EXPORT_BATCH = 5000;

/** The engine loads here, so that help and lists do without it. */
async function withEngine<Result>(work: (engine: Engine) => Promise<Result>, staysWarm = false): Promise<Result> {
  const engine = new (await import("../api/engine.ts")).Engine({ staysWarm, endsSoon: !staysWarm });
  try {
    return await work(engine);
  } finally {
    if (!staysWarm) await engine.leaveIndexing();
    engine.close();
  }
}

/** Runs one request, with its progress shown meanwhile. */
async function withProgress<Result>(
  request: Request,
  work: (engine: Engine, request: Request) => Promise<Result>,
): Promise<Result> {
  const line = progressLine();
  return withEngine((engine) => work(engine, { ...request, onProgress: line.show })).finally(line.clear);
}

const callEngine = (request: Request) => withProgress(request, (engine, shown) => engine.call(shown));

function takeRequest(line: CommandLine): Request {
  const cwd = takeValues(line, "project").at(-1) ?? line.words.shift() ?? ".";
  return { cwd, exclude: takeValues(line, "exclude"), rescan: true };
}

const textOf = (document: ToolDocument) => document.content.map((block) => block.text).join("\n\n");

/** Prints `json` if there is any. Otherwise an answer goes to stdout, and a refusal to stderr alone. */
function report(name: string, document: ToolDocument, json: unknown): number {
  if (json) printJson(json);
  else if (!document.isError) print(textOf(document));
  if (!document.isError) return 0;
  const { code } = document.structuredContent.problem as { code: string };
  printError(`Error: ${name} refused the request (${code}): ${textOf(document)}`);
  return 1;
}

async function tool(line: CommandLine): Promise<number> {
  const name = line.words.shift();
  const wantsJson = takeSwitch(line, "json");
  if (name === undefined) {
    print(printToolList(await allSpecs(), PACKAGE_VERSION));
    return 0;
  }
  const document = await callTool(line, name, wantsJson).catch((error) => {
    if (error instanceof Refusal) return problemDocument(error);
    throw error;
  });
  return document ? report(shortName(name), document, wantsJson && document) : 0;
}

/** Returns nothing when the line only asks for help or for a check of its arguments. */
async function callTool(line: CommandLine, name: string, wantsJson: boolean): Promise<ToolDocument | undefined> {
  const { spec } = await findTool(name);
  if (takeSwitch(line, "help")) {
    print(wantsJson ? JSON.stringify(spec, null, 2) : printToolHelp(spec));
    return undefined;
  }
  refuseRest({ words: line.words, flags: [] });
  const request = takeRequest(line);
  const onlyChecks = !propertyOf(spec.parameters, "dry_run") && takeSwitch(line, "dry-run");
  const args = await takeArguments(line, spec);
  if (!onlyChecks) return callEngine({ ...request, tool: spec.name, args });
  printJson((await import("../api/check-call.ts")).checkCall(spec, args));
  return undefined;
}

/** A command whose `--json` is the result itself, without the document around it. */
const projectCommand =
  (name: string, tool?: string): Command =>
  async (line) => {
    const wantsJson = takeSwitch(line, "json");
    const request = takeRequest(line);
    refuseRest(line);
    const document = await callEngine({ ...request, tool });
    return report(name, document, wantsJson && document.structuredContent);
  };

async function exportCommand(line: CommandLine): Promise<number> {
  takeSwitch(line, "json");
  const request = takeRequest(line);
  refuseRest(line);
  const { exportGraph } = await import("../features/graph/export.ts");
  try {
    const graph = await withProgress(request, (engine, shown) =>
      engine.inspect(shown, ({ project }) => exportGraph(project)),
    );
    print(`{"format":${graph.format},"nodes":[`);
    printItems(graph.nodes);
    print(`],"edges":[`);
    printItems(graph.edges);
    print("]}");
    return 0;
  } catch (error) {
    return report("export", problemDocument(error), undefined);
  }
}

/** In batches, since a large graph would not fit in one string. */
function printItems(items: unknown[]): void {
  for (let start = 0; start < items.length; start += EXPORT_BATCH) {
    const lines = items.slice(start, start + EXPORT_BATCH).map((item) => JSON.stringify(item));
    print(lines.join(",\n") + (start + EXPORT_BATCH < items.length ? "," : ""));
  }
}

async function check(line: CommandLine): Promise<number> {
  const options = {
    isStaged: takeSwitch(line, "staged"),
    wantsJson: takeSwitch(line, "json"),
    base: line.words.shift(),
  };
  refuseRest({ words: line.words, flags: [] });
  const request = takeRequest(line);
  refuseRest(line);
  if (options.isStaged && options.base) throw new UsageError("check takes BASE or --staged, not both");
  const { compareForCheck, printCheck } = await import("./check.ts");
  return printCheck(
    withProgress(request, (engine, shown) => compareForCheck(engine, shown, options)),
    options,
  );
}

async function hook(line: CommandLine): Promise<number> {
  const exclude = takeValues(line, "exclude");
  // A usage error would exit with 2, which agents take as an order to block the call.
  if (line.words.length + line.flags.length > 0)
    printError("pi-tracedecay hook takes only --exclude, and ignores the rest.");
  return (await import("./hook/hook.ts")).hook(exclude);
}

async function session(line: CommandLine): Promise<number> {
  refuseRest(line);
  const { serveSession } = await import("./session.ts");
  await withEngine((engine) => serveSession(engine, process.stdin, process.stdout), true);
  // A request may still be at work, and nobody is left to read its answer.
  process.exit(0);
}

async function mcp(line: CommandLine): Promise<number> {
  const project = takeValues(line, "project").at(-1);
  const options = {
    project: project && resolve(project),
    exclude: takeValues(line, "exclude"),
    allowEdits: takeSwitch(line, "allow-edits"),
    allTools: takeSwitch(line, "all-tools"),
  };
  refuseRest(line);
  if (options.project && !isDirectory(options.project)) throw new UsageError(`--project ${project} is not a directory`);
  await (await import("../../mcp/server.ts")).serveMcp(options);
  return 0;
}

export const COMMANDS = new Map<string, Command>([
  ["tool", tool],
  ["status", projectCommand("status", "tracedecay_status")],
  ["sync", projectCommand("sync")],
  ["export", exportCommand],
  ["memory", async (line) => (await import("./memory.ts")).memory(line)],
  ["check", check],
  ["hook", hook],
  ["session", session],
  ["mcp", mcp],
]);
