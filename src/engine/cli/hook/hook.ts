/** `pi-tracedecay hook`: the guard for other agents, a process for each event. Its exit code never blocks their work. */
import { spawn } from "node:child_process";
import { text } from "node:stream/consumers";
import { ownCommandLine } from "../../../process/own-code.ts";
import { parseObject } from "../../../runtime/json.ts";
import { findCheckout } from "../../../workspace/checkout.ts";
import { isDirectory, projectRootOf } from "../../../workspace/project-root.ts";
import type { Request } from "../../api/engine.ts";
import { messageOf } from "../../base/message-of.ts";
import { print, printError } from "../output.ts";
import { type AgentEvent, agentEventOf } from "./agent-event.ts";
import { type HookSession, withSession } from "./session-file.ts";

/** An answer that takes longer, as it may while the first index is built, is told after a later call. */
const WAIT_MS = 10_000;

/** Returns the exit code. */
export async function hook(exclude: string[]): Promise<number> {
  const given = process.stdin.isTTY ? undefined : parseObject((await text(process.stdin)).replace(/^\uFEFF/, ""));
  if (!given) {
    printError("Error: hook reads an agent's event from stdin, as one JSON object. docs/guard.md has the set-up.");
    // Agents take 2 as an order to block the call.
    return 1;
  }
  const event = agentEventOf(given);
  let note: string | undefined;
  try {
    note = event && (await noteFor(event, exclude));
  } catch (error) {
    printError(`pi-tracedecay hook checked nothing: ${messageOf(error)}`);
  }
  if (event && note) print(JSON.stringify(event.answerWith(note)));
  return 0;
}

async function noteFor(event: AgentEvent, exclude: string[]): Promise<string | undefined> {
  const { moment, cwd, files, isUnbounded } = event;
  const writes = isUnbounded || files.length > 0;
  const root = isDirectory(cwd) ? projectRootOf(cwd) : undefined;
  if (!root || findCheckout(root)?.root !== root || (moment === "before" && !writes)) return undefined;
  return withSession(`${event.session} ${root}`, async (session) => {
    // The second call of a message must not take the first one's work for the user's.
    if (moment === "before" && session.isAtWork) return undefined;
    if (moment === "after" && !writes && !session.guard.waiting.some(({ step }) => step)) return undefined;
    return watch(event, session, { cwd: root, exclude, rescan: false });
  });
}

async function watch(event: AgentEvent, session: HookSession, request: Request): Promise<string | undefined> {
  const [{ Engine }, { Guard, shellCall }] = await Promise.all([
    import("../../api/engine.ts"),
    import("../../api/guard.ts"),
  ]);
  const { moment, files, spelled } = event;
  // With no look just before it, a tool that we do not know would be blamed for all that the user has saved since.
  const isUnbounded = event.isUnbounded && (session.isAtWork || spelled !== undefined);
  const isFirst = !session.guard.latest;
  const engine = new Engine();
  const guard = new Guard(engine, session.guard);
  const signal = AbortSignal.timeout(WAIT_MS);
  try {
    const work = { step: ++session.step, files: isFirst ? [...(spelled ?? []), ...files] : files, isUnbounded };
    // Other calls of the same message may have ended too.
    if (session.isAtWork && !event.isBatch) Object.assign(work, { files: [], isUnbounded: true });
    await guard.look(request, moment === "after" ? { work } : {});
    session.isAtWork = moment === "before";
    if (moment !== "after") {
      if (isFirst) indexAhead(request);
      return undefined;
    }
    const { note } = await guard.report({ ...request, signal }, session.heard, shellCall);
    session.heard = session.step;
    return note;
  } catch (error) {
    if (!signal.aborted) throw error;
    indexAhead(request);
    return undefined;
  } finally {
    engine.close();
  }
}

function indexAhead({ cwd, exclude }: Request): void {
  const { file, args = [], env } = ownCommandLine() ?? {};
  if (!file) return;
  const command = [...args, "sync", `--project=${cwd}`, ...exclude.map((pattern) => `--exclude=${pattern}`)];
  spawn(file, command, { detached: true, stdio: "ignore", windowsHide: true, env: { ...process.env, ...env } })
    .on("error", () => {})
    .unref();
}
