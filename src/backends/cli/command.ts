import { isAbsolute } from "node:path";
import type { Arguments } from "../../catalog/types.ts";
import { findProgram } from "../../process/find.ts";
import { type Program, type RunOptions, type RunResult, runProgram } from "../../process/run.ts";
import { parseObject, payloadOf, stringAt } from "../../runtime/json.ts";
import { isRecord } from "../../workspace/json.ts";
import { type CliReply, interpret } from "./interpret.ts";

const DEFAULT_DEADLINE_MS = 120_000;
const MAX_DEADLINE_MS = 24 * 60 * 60 * 1000;
/** The CLI waits 30 s past its deadline for a final receipt, and needs a moment to print it. */
const RECEIPT_GRACE_MS = 32_000;
const MAX_PAGES = 200;

/** The only verbs that we run. None starts, installs or initialises anything. */
type Verb = "--version" | "tool" | "sync" | "hook-pi-event";

export function toolTimeoutMs(deadline = process.env.TRACEDECAY_TOOL_DEADLINE_MS ?? ""): number {
  const milliseconds = (/^\d+$/.test(deadline.trim()) && Number(deadline)) || DEFAULT_DEADLINE_MS;
  return Math.min(milliseconds, MAX_DEADLINE_MS) + RECEIPT_GRACE_MS;
}

/** The `tracedecay` binary. A project is chosen by the working directory, because `--project` can create a store. */
export class TracedecayCommand {
  readonly name: string;
  readonly #timeoutMs: number;

  constructor(name: string, timeoutMs = toolTimeoutMs()) {
    this.name = name;
    this.#timeoutMs = timeoutMs;
  }

  /** Looked up each time, so that a binary installed later is found. */
  program(): Program | undefined {
    const file = isAbsolute(this.name) ? this.name : findProgram(this.name);
    return file ? { file } : undefined;
  }

  async run(args: [Verb, ...string[]], options: RunOptions): Promise<RunResult> {
    const program = this.program();
    if (!program) return { ending: "unstartable", cause: "not on PATH", stdout: "", stderr: "" };
    return runProgram(program, args, options);
  }

  async tool(name: string, args: Arguments, cwd: string, signal: AbortSignal, isMutation = false): Promise<CliReply> {
    const options = { cwd, signal, input: JSON.stringify(args), timeoutMs: this.#timeoutMs };
    return interpret(await this.run(["tool", name, "--json", "--args", "-"], options), this.name, isMutation);
  }

  /** For our own readers: `data` is the tool's whole payload, fetched by handle if it came truncated. */
  async read(name: string, cwd: string, signal: AbortSignal, args: Arguments = {}): Promise<CliReply> {
    const reply = await this.tool(name, { ...args, format: "json" }, cwd, signal);
    const payload = payloadOf(reply.data);
    if (reply.outcome !== "answered" || payload?.truncated !== true || payload.preview === undefined) {
      return { ...reply, data: payload };
    }
    const handle = stringAt(payload, "handle");
    if (!handle)
      return { outcome: "failed", text: `The answer of ${name} was cut, and TraceDecay kept no copy of it.` };

    let text = "";
    // Left out at first, because releases that cannot page refuse the key.
    let offset: unknown;
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      const page = await this.tool("tracedecay_retrieve", { handle, offset, format: "json" }, cwd, signal);
      const part = payloadOf(page.data);
      if (page.outcome !== "answered" || !isRecord(part)) return page;
      text += stringAt(part, "content") ?? "";
      offset = part.next_offset;
      if (!part.has_more) break;
    }
    return { ...reply, text, data: payloadOf(parseObject(text)) };
  }
}
