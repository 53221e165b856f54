import type { Readable, Writable } from "node:stream";
import { escapeControls } from "../../workspace/escape-controls.ts";
import { isRecord } from "../../workspace/json.ts";
import { answerDocument, problemDocument } from "../api/document.ts";
import type { Engine, Request } from "../api/engine.ts";
import type { Guard } from "../api/guard.ts";
import { Refusal } from "../base/refusal.ts";
import type { Progress, SessionReply, SessionRequest } from "../model/protocol.ts";
import { renewWhenResting, takeCarried } from "./renewal.ts";

/** Also the silence before the first report, so that a quick request sends none. */
const PROGRESS_EVERY_MS = 200;
/** Answers a line whose id cannot be read. */
const UNKNOWN_ID = -1;

/**
 * Serves the requests of `input` in order, but for those that are cancelled or need not wait for the index. Returns as
 * soon as it ends or `output` breaks.
 */
export function serveSession(engine: Engine, input: Readable, output: Writable): Promise<void> {
  const send = (reply: SessionReply) => output.write(`${escapeControls(JSON.stringify(reply))}\n`);
  const running = new Map<unknown, AbortController>();
  const carried = takeCarried();
  let unfinished = "";
  let guard: Promise<Guard> | undefined;

  function openGuard(): Promise<Guard> {
    guard ??= import("../api/guard.ts").then(({ Guard }) => {
      const opened = new Guard(engine, carried.guard);
      carried.guard = opened.state;
      return opened;
    });
    return guard;
  }

  renewWhenResting(() => (running.size + unfinished.length + output.writableLength === 0 ? carried : undefined));
  // A renewed session gets ready for the next edit. A fault is met again, and reported, by the next request.
  if (carried.project) engine.scan({ ...carried.project, rescan: true }).catch(() => {});
  if (carried.guard) openGuard().catch(() => {});

  async function watch(request: Request, { heard, ...event }: NonNullable<Request["guard"]>) {
    const guard = await openGuard();
    await guard.look(request, event);
    const data = heard === undefined ? {} : await guard.report(request, heard);
    // A fault is met again, and reported, by the next judgement.
    if (!event.work) guard.getReady({ cwd: request.cwd, exclude: request.exclude, rescan: false }).catch(() => {});
    return answerDocument({ text: "", data });
  }

  async function serve(message: Record<string, unknown>, earlier: Promise<unknown>): Promise<void> {
    const id = typeof message.id === "number" ? message.id : UNKNOWN_ID;
    const controller = new AbortController();
    let lastProgress = performance.now();
    function onProgress(progress: Progress): void {
      if (performance.now() - lastProgress < PROGRESS_EVERY_MS) return;
      lastProgress = performance.now();
      send({ id, progress });
    }
    running.set(id, controller);
    try {
      const request = { ...requestOf(message), onProgress, signal: controller.signal };
      carried.project = { cwd: request.cwd, exclude: request.exclude };
      const answer = request.guard ? watch(request, request.guard).catch(problemDocument) : engine.call(request);
      send({ id, document: await answer });
    } catch (error) {
      await earlier;
      send({ id, document: problemDocument(error) });
    } finally {
      running.delete(id);
    }
  }

  let served: Promise<unknown> = Promise.resolve();
  function receive(line: string): void {
    const message = parseLine(line);
    if ("cancel" in message) running.get(message.cancel)?.abort();
    else served = Promise.all([served, serve(message, served)]).then(() => {});
  }

  return new Promise((resolve) => {
    // Not readline, which also ends a line at U+2028, and JSON leaves that unescaped.
    input.setEncoding("utf8").on("data", (chunk: string) => {
      const lines = chunk.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() as string;
      for (const line of lines) if (line.trim()) receive(line);
    });
    input.on("end", resolve).on("error", () => resolve());
    output.on("error", () => resolve());
  });
}

function parseLine(line: string): Record<string, unknown> {
  try {
    const message: unknown = JSON.parse(line);
    return isRecord(message) ? message : {};
  } catch {
    return {};
  }
}

function requestOf({
  cwd,
  tool,
  args,
  exclude = [],
  rescan,
  asksUser,
  guard,
}: Record<string, unknown>): Omit<SessionRequest, "id"> {
  const isPatternList = Array.isArray(exclude) && exclude.every((pattern) => typeof pattern === "string");
  if (typeof cwd !== "string" || !isPatternList || (tool !== undefined && typeof tool !== "string")) {
    const message = "A request is one line of JSON: {id, cwd, tool?, args?, exclude: [patterns], rescan}.";
    throw new Refusal("invalid_request", "malformed_request", message);
  }
  return {
    cwd,
    tool,
    args: args as SessionRequest["args"],
    exclude,
    rescan: rescan !== false,
    asksUser: asksUser === true,
    guard: isRecord(guard) ? guard : undefined,
  };
}
