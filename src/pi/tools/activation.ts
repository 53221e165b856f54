import type { Tool } from "../../runtime/backend.ts";
import type { Host } from "../host.ts";

const TOOL_SEARCH = "tool_search";
const RETRIEVE = "tracedecay_retrieve";
const MAX_FOLLOW_UPS = 3;

/** Brings deferred tools within the model's reach. */
export class Activation {
  readonly #host: Host;
  readonly #tools: ReadonlyMap<string, Tool>;
  /** Named by a result before the harvest reached them. */
  readonly #waiting = new Set<string>();

  constructor(host: Host, tools: ReadonlyMap<string, Tool>) {
    this.#host = host;
    this.#tools = tools;
    // Pi asks `loadAfterDirectCall` itself only from 1.11 on, and only while one of our tools is active.
    host.pi.on("message_end", ({ message }) => {
      if (message.role !== "toolResult" || !message.isError || !tools.has(message.toolName)) return undefined;
      const [block] = message.content;
      if (block?.type !== "text" || block.text !== `Tool ${message.toolName} not found`) return undefined;
      const text = this.loadAfterDirectCall(message.toolName);
      return text ? { message: { ...message, content: [{ type: "text", text }] } } : undefined;
    });
  }

  /** Loads a deferred tool that the model called directly, and says so. Nothing if it is not ours to load. */
  loadAfterDirectCall(name: string): string | undefined {
    if (!this.#tools.has(name)) return undefined;
    this.#activate([name]);
    if (!this.#host.pi.getActiveTools().includes(name)) return undefined;
    return `${name} was not loaded, so nothing ran. It is loaded now: call it again.`;
  }

  get hasSearch(): boolean {
    return this.#host.pi.getActiveTools().includes(TOOL_SEARCH);
  }

  /** Pi ignores this when the user's flags leave the tool out; `hasSearch` tells. */
  enableSearch(): void {
    this.#activate([TOOL_SEARCH]);
  }

  /** Loads what a result tells the model to call next. */
  followUp({ entry }: Tool, text: string, isError: boolean): void {
    const named = new Set(text.match(/\btracedecay_[a-z_]+/g));
    if (/\brh_[0-9a-f]{24}\b/.test(text)) named.add(RETRIEVE);
    // An everyday answer quotes source code, and a tool's name in there is no advice.
    const isAdvice = (name: string) =>
      name === RETRIEVE || this.#tools.get(name)?.entry.policy?.settles || isError || !entry.policy?.everyday;
    if (named.size === 0 || this.#host.signal.aborted) return;
    const active = new Set(this.#host.pi.getActiveTools());
    const wanted = [...named].filter((name) => name === RETRIEVE || this.#tools.has(name)).filter(isAdvice);
    for (const name of wanted.filter((name) => !active.has(name)).slice(0, MAX_FOLLOW_UPS)) this.#waiting.add(name);
    this.catchUp();
  }

  /** Activates the waiting tools that are registered by now. */
  catchUp(): void {
    const ready = [...this.#waiting].filter((name) => this.#tools.has(name));
    for (const name of ready) this.#waiting.delete(name);
    if (ready.length > 0) this.#activate(ready);
  }

  #activate(names: string[]): void {
    const { pi } = this.#host;
    pi.setActiveTools([...new Set([...pi.getActiveTools(), ...names])]);
  }
}
