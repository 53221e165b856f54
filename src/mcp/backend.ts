/** The built-in engine for a client: it indexes on after a cancelled call, ends when idle, and advises only what can be called. */
import type { BuiltinBackend } from "../backends/builtin/backend.ts";
import { REST_AFTER_MS, shrinkHeap } from "../engine/base/idle.ts";
import type { Backend, Call, Reply } from "../runtime/backend.ts";
import { stringAt } from "../runtime/json.ts";
import { fitAdvice } from "./advice.ts";
import type { Reach } from "./tools.ts";

/** Its text is the project's own throughout, and its data lacks the comment above the symbol. */
const ALL_SOURCE = "tracedecay_source_body";

export class McpBackend implements Backend {
  readonly previewsOnDemand = true;
  readonly schedulesCalls = true;
  readonly #engine: BuiltinBackend;
  readonly #reach: ReadonlyMap<string, Reach>;
  readonly #askedRoots = new Set<string>();
  #running = 0;
  #resting: NodeJS.Timeout | undefined;

  constructor(engine: BuiltinBackend, reach: ReadonlyMap<string, Reach>) {
    this.#engine = engine;
    this.#reach = reach;
  }

  async send(call: Call): Promise<Reply> {
    clearTimeout(this.#resting);
    this.#running++;
    try {
      return await this.#send(call);
    } finally {
      if (--this.#running === 0) this.#restLater(call);
    }
  }

  /** The engine keeps nothing for a client that its index lacks, so the next call can start another. */
  #restLater(last: Call): void {
    const rest = async () => {
      // It is answered once the index is whole, which may be long after an early answer.
      const { entry } = this.#engine.tool("tracedecay_status");
      const signal = new AbortController().signal;
      const status = await this.#engine.send({ ...last, entry, args: {}, signal, onProgress: undefined });
      const isInMemory = status.outcome === "answered" && stringAt(status.data, "storage_problem");
      if (this.#running > 0 || this.#resting !== timer || isInMemory) return;
      await this.#engine.close();
      shrinkHeap();
    };
    const timer = setTimeout(() => rest().catch(() => {}), REST_AFTER_MS).unref();
    this.#resting = timer;
  }

  async #send(call: Call): Promise<Reply> {
    // The client changes files without telling us.
    this.#engine.noteActivity("edit");
    const reply = await this.#engine.send(call.entry.read_only ? this.#sparingTheIndex(call) : call);
    if (reply.outcome === "answered" && call.entry.name === ALL_SOURCE) return reply;
    // A refusal's data repeats its text.
    const quoted = [call.args, reply.outcome === "answered" && reply.data];
    return { ...reply, text: fitAdvice(reply.text, this.#reach, quoted) };
  }

  /** Clients cancel on a time-out. If that stopped the index, a large project might never be answered for. */
  #sparingTheIndex(call: Call): Call {
    let isIndexing = !this.#askedRoots.has(call.route.root);
    this.#askedRoots.add(call.route.root);
    const dropped = new AbortController();
    call.signal.addEventListener("abort", () => isIndexing || dropped.abort());
    function onProgress(detail: string): void {
      isIndexing = true;
      call.onProgress?.(detail);
    }
    return { ...call, signal: dropped.signal, onProgress };
  }
}
