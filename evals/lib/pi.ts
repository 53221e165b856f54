import { execa } from "execa";
import { findPiCli, runPiOnce } from "../../test/support/pi-driver.mjs";

export const SCRIPTED = "scripted";
const TIMEOUT_MS = 600_000;
/** The user's own extensions, skills and instructions would blur the comparison. */
const ISOLATED = ["--no-extensions", "--no-skills", "--no-context-files", "--no-approve"];

export interface Call {
  name: string;
  args: object;
}

export interface Trace {
  calls: (Call & { isError: boolean; result: string })[];
  answer: string;
  /** As the provider reports them. Input includes cached tokens. */
  tokens: { input: number; output: number };
  error?: string;
}

interface Request {
  /** As Pi's `--model` takes it, or `SCRIPTED`. */
  model: string;
  cwd: string;
  prompt: string;
  args: string[];
  env?: Record<string, string>;
  /** What the scripted model does: its calls, then its answer. */
  script: (Call | string)[];
}

/** One prompt in the real `pi`. A real model gets the user's keys and logins; the scripted one runs offline. */
export async function askPi({ model, cwd, prompt, args, env, script }: Request): Promise<Trace> {
  const flags = [...ISOLATED, ...args];
  const live = [findPiCli(), ...flags, "--model", model, "--no-session", "--mode", "json", "-p"];
  const { stdout, stderr } =
    model === SCRIPTED
      ? await runPiOnce({ cwd, prompt, args: flags, env, steps: script })
      : await execa(process.execPath, live, { cwd, env, input: prompt, timeout: TIMEOUT_MS, reject: false });
  return traceOf(stdout, stderr);
}

const textOf = (content: { text?: string }[] = []): string => content.flatMap(({ text }) => text ?? []).join("\n");

function traceOf(stdout: string, stderr: string): Trace {
  const events = stdout.split("\n").flatMap((line) => (/^\{.*\}$/s.test(line) ? [JSON.parse(line)] : []));
  const ofType = (type: string) => events.filter((event) => event.type === type);
  const ends = new Map(ofType("tool_execution_end").map((event) => [event.toolCallId, event]));
  // What the model gets may hold more than the tool gave: the guard's note.
  const messages = new Map(ofType("message_end").map(({ message }) => [message.toolCallId, message]));
  const calls = ofType("tool_execution_start").map(({ toolCallId, toolName, args }) => {
    const { isError = true, result } = ends.get(toolCallId) ?? {};
    return { name: toolName, args, isError, result: textOf((messages.get(toolCallId) ?? result)?.content) };
  });
  const replies = ofType("message_end").flatMap(({ message }) => (message.role === "assistant" ? [message] : []));
  const total = (key: string) => replies.reduce((sum, { usage }) => sum + usage[key], 0);
  const tokens = { input: total("input") + total("cacheRead") + total("cacheWrite"), output: total("output") };
  const last = replies.at(-1);
  const isFinished = last?.stopReason === "stop";
  const error = isFinished ? undefined : (last?.errorMessage ?? (stderr.trim() || "Pi ended before the answer."));
  return { calls, answer: textOf(last?.content), tokens, error };
}
