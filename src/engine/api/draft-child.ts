/** The program that answers from a draft. It parses in its own process, so a crash or a hang costs one early answer. */
import { pastCommits } from "../git/commit-log.ts";
import { Draft } from "../index/draft/draft.ts";
import type { DraftScan } from "../index/draft/draft-scan.ts";
import { handOver, type ParsedEarly } from "../index/handover.ts";
import type { ParsedFile } from "../index/parse/parse-file.ts";
import type { ToolDocument } from "../model/protocol.ts";
import { answerDocument, problemDocument } from "./document.ts";
import { findTool } from "./find-tool.ts";

export interface DraftCall {
  tool: string;
  /** They have passed the tool's schema. */
  args: unknown;
  cwd: string;
  scan: DraftScan;
}

/** `finish` has it build the index by itself, for a caller that is about to end. */
export type ToDraft =
  { prepare: { tool: string; root: string } } | { call: DraftCall } | { finish: { cwd: string; exclude: string[] } };
/** Each call gets both, in this order. Without a document, only the index can answer. */
export type FromDraft = { document?: ToolDocument } | { parsed: ParsedEarly };

const known = new Map<string, ParsedFile>();
let isFinishing = false;

const send = (message: FromDraft) => new Promise((resolve) => process.send?.(message, resolve));

async function prepare({ tool, root }: { tool: string; root: string }): Promise<void> {
  // Git reads the history while the tool loads.
  if (tool === "tracedecay_context") pastCommits(root).catch(() => {});
  await findTool(tool);
}

async function answer({ tool, args, cwd, scan }: DraftCall): Promise<void> {
  const before = known.size;
  const { run } = await findTool(tool);
  const project = new Draft(scan, known);
  const context = { project, cwd, signal: new AbortController().signal, open: async () => project };
  const document = await project
    .settle(() => run(args as never, context))
    .then((found) => found && answerDocument(found), problemDocument);
  const { kind } = (document?.structuredContent.problem ?? {}) as { kind?: string };
  await send({ document: kind === "execution_failed" ? undefined : document });
  await send({ parsed: [...known].slice(before) });
}

async function finish(request: { cwd: string; exclude: string[] }): Promise<void> {
  handOver([...known]);
  const engine = new (await import("./engine.ts")).Engine();
  await engine.call({ ...request, rescan: true });
  engine.close();
  process.exit();
}

let queue: Promise<unknown> = Promise.resolve();
process.on("message", (message: ToDraft) => {
  isFinishing ||= "finish" in message;
  queue = queue.then<unknown>(() => {
    if ("prepare" in message) return prepare(message.prepare);
    return "call" in message ? answer(message.call) : finish(message.finish);
  });
});
process.on("disconnect", () => isFinishing || process.exit());
