/** Ties the guard to Pi's events. The calls of one message are judged together, and the note joins one of their results. */
import type { TracedecayService } from "../tracedecay/service.ts";
import { watchUserCommands } from "../tracedecay/user-commands.ts";
import { Guard, type GuardChoice } from "./guard.ts";
import { MessageWork } from "./message-work.ts";

const NOTE_MESSAGE = "pi-tracedecay.guard";

function choiceOf({ parts, chosen }: TracedecayService): GuardChoice {
  const { guard } = parts.settings;
  if (guard !== undefined) return { isOn: guard, reason: `the tracedecay.guard setting is ${guard}` };
  return chosen.command
    ? { isOn: false, reason: "it would cost a second index beside the tracedecay program's; set tracedecay.guard" }
    : { isOn: true, reason: "the default with the built-in engine" };
}

export function attachGuard(service: TracedecayService): Guard {
  const { host, tools, engine } = service.parts;
  const { pi } = host;
  const guard = new Guard(host, engine, () => choiceOf(service));
  let isOn = false;
  let hasIndexed = false;
  let work = new MessageWork();
  /** The calls of the model's last message. */
  let calls: { id: string; name: string; hasEnded: boolean }[] = [];

  async function judge(signal?: AbortSignal): Promise<void> {
    const done = work;
    work = new MessageWork();
    if (!done.isEmpty) await guard.afterWork(done, signal);
  }

  pi.on("before_agent_start", async () => {
    if (!guard.state.isOn) return undefined;
    const caughtUp = guard.catchUp();
    if (!hasIndexed) host.background(() => engine.indexAhead());
    hasIndexed = true;
    await caughtUp;
    const content = guard.takeNote();
    return content ? { message: { customType: NOTE_MESSAGE, content, display: true } } : undefined;
  });

  pi.on("tool_call", async ({ toolName, input }, { cwd, signal }) => {
    // The calls of a script come here one by one.
    if (!isOn || toolName === "codemode" || !tools.mayWrite(toolName)) return;
    if (work.add(toolName, input, cwd)) await guard.beforeWork(signal);
  });

  watchUserCommands(host, () => {
    if (!work.isEmpty) work.isShared = true;
    else if (guard.openBreaks > 0 && host.ctx.isIdle()) host.background(() => guard.catchUp());
  });

  pi.on("tool_execution_end", ({ toolCallId }) => {
    for (const call of calls) call.hasEnded ||= call.id === toolCallId;
  });

  pi.on("message_end", async ({ message }, { signal }) => {
    if (message.role === "assistant") {
      calls = message.content.flatMap((part) => (part.type === "toolCall" ? { ...part, hasEnded: false } : []));
      isOn = calls.length > 0 && guard.state.isOn;
    }
    if (!isOn || message.role !== "toolResult" || !calls.every(({ hasEnded }) => hasEnded)) return undefined;
    const later = calls.slice(calls.findIndex(({ id }) => id === message.toolCallId) + 1);
    if (later.some(({ name }) => tools.mayWrite(name))) return undefined;
    await judge(signal);
    const note = signal?.aborted ? undefined : guard.takeNote();
    if (!note) return undefined;
    return { message: { ...message, content: [...message.content, { type: "text", text: note }] } };
  });

  // An abort may leave calls without results.
  pi.on("turn_end", () => host.background(judge));
  pi.on("agent_settled", () => guard.tellUser());

  host.addBadge("tracedecay-guard", () => {
    const { openBreaks } = guard;
    if (openBreaks === 0) return undefined;
    const text = `TD guard · ${openBreaks} open ${openBreaks === 1 ? "break" : "breaks"}`;
    return host.ctx.mode === "tui" ? host.ctx.ui.theme.fg("warning", text) : text;
  });
  return guard;
}
