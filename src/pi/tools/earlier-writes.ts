import type { Host } from "../host.ts";

interface Running {
  parent: string | undefined;
  mayWrite: boolean;
  end: PromiseWithResolvers<void>;
}

/** Pi runs the calls of one message at once, but a model that edits and then asks expects its edit to be seen. */
export class EarlierWrites {
  /** By call id, in the order of the message. */
  readonly #running = new Map<string, Running>();

  constructor({ pi }: Host, mayWrite: (toolName: string) => boolean) {
    pi.on("tool_execution_start", ({ toolCallId, toolName, parentToolCallId: parent }) => {
      this.#running.set(toolCallId, { parent, mayWrite: mayWrite(toolName), end: Promise.withResolvers() });
    });
    pi.on("tool_execution_end", ({ toolCallId }) => this.#end(toolCallId));
    pi.on("turn_end", () => {
      for (const id of this.#running.keys()) this.#end(id);
    });
  }

  /** Resolves when the calls that came before this one and may write have ended, or on an abort. */
  async waitFor(callId: string, signal: AbortSignal): Promise<void> {
    const ends = this.#writersBefore(callId).map(({ end }) => end.promise);
    if (ends.length === 0 || signal.aborted) return;
    const aborted = Promise.withResolvers<unknown>();
    signal.addEventListener("abort", aborted.resolve);
    await Promise.race([Promise.all(ends), aborted.promise]);
    signal.removeEventListener("abort", aborted.resolve);
  }

  /** A script's call waits for what its script would wait for, and never for the script, which waits for it. */
  #writersBefore(callId: string): Running[] {
    const call = this.#running.get(callId);
    if (!call) return [];
    const all = [...this.#running.values()];
    const siblings = all
      .slice(0, all.indexOf(call))
      .filter(({ parent, mayWrite }) => mayWrite && parent === call.parent);
    return call.parent ? [...siblings, ...this.#writersBefore(call.parent)] : siblings;
  }

  #end(callId: string): void {
    this.#running.get(callId)?.end.resolve();
    this.#running.delete(callId);
  }
}
