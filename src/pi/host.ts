import { writeSync } from "node:fs";
import type { ExtensionAPI, ExtensionCommandContext, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { BackendSession } from "../backends/graph-backend.ts";
import { COMMANDS, type CommandName } from "./names.ts";
import { printable } from "./printable.ts";
import { transcriptOf } from "./transcript.ts";

type Level = "info" | "warning" | "error";

export interface Command {
  /** Arguments to complete, with what each does. */
  completions?: Record<string, string>;
  /** What it returns is shown to the user in every mode. */
  run(args: string, ctx: ExtensionCommandContext): Promise<string | undefined>;
}

/** Long enough for Pi to finish starting before we load anything heavy. */
const IDLE_DELAY_MS = 100;
const PROCESS_STDOUT = 1;

/**
 * One Pi session, as every feature sees it. Pi's context throws once its session is over, and from a timer that ends
 * Pi, so all that may happen late goes through here and does nothing after shutdown.
 */
export class Host implements BackendSession {
  readonly pi: ExtensionAPI;
  readonly ctx: ExtensionContext;
  readonly cwd: string;
  /** Resolves once the features are loaded. That begins after Pi's start, or sooner if a prompt or a command needs them. */
  readonly attached: () => Promise<void>;
  /** The names that are ours, each with its command once that is loaded. */
  readonly #commands = new Map<CommandName, Command | undefined>();
  readonly #lifetime = new AbortController();
  readonly #noticed = new Set<string>();
  readonly #badges = new Map<string, { describe(): string | undefined; shown?: string }>();
  readonly #guides = new Map<string, () => string | undefined | Promise<string | undefined>>();
  readonly #closers: (() => unknown)[] = [];
  readonly #keepOnScreen: ((text: string) => void) | undefined;
  #lastDialog: Promise<unknown> = Promise.resolve();

  constructor(pi: ExtensionAPI, ctx: ExtensionContext, attach: (host: Host) => Promise<void>) {
    this.pi = pi;
    this.ctx = ctx;
    this.cwd = ctx.cwd;
    this.#keepOnScreen = ctx.mode === "tui" ? transcriptOf(pi) : undefined;
    this.attached = this.afterStartup(() => attach(this).catch((error: Error) => this.#warn(error)));
    pi.on("input", this.attached);
    pi.on("agent_start", this.attached);
    pi.on("session_shutdown", () => this.#close());
    pi.on("before_agent_start", async ({ systemPromptOptions: options }) => {
      await this.attached();
      for (const [name, write] of this.#guides) {
        const text = await (async () => write())().catch((error: Error) => this.#warn(error));
        if (!text) continue;
        options.sections[name] = text;
        // An earlier extension replaced the whole prompt, which would drop our section.
        if (options.forceSystemPrompt !== undefined) options.forceSystemPrompt += `\n\n${text}`;
      }
    });
  }

  get signal(): AbortSignal {
    return this.#lifetime.signal;
  }

  /** Pi waits for `close` before it quits or replaces the session. */
  onClose(close: () => unknown): void {
    this.#closers.push(close);
  }

  background(task: () => unknown): void {
    (async () => task())().catch((error: Error) => this.#warn(error));
  }

  /** Starts `task` once Pi is up, or sooner if the returned function is called. That function awaits the one run. */
  afterStartup<T>(task: () => Promise<T>): () => Promise<T> {
    let run: Promise<T> | undefined;
    const start = () => {
      run ??= task();
      return run;
    };
    const timer = setTimeout(() => this.background(start), IDLE_DELAY_MS);
    this.onClose(() => clearTimeout(timer));
    return start;
  }

  notify(message: string, level: Level = "info"): void {
    if (this.signal.aborted) return;
    if (this.ctx.hasUI) this.ctx.ui.notify(printable(message), level);
    else console.error(printable(message));
  }

  notifyOnce(message: string, level: Level = "info"): void {
    if (!this.#noticed.has(message)) this.notify(message, level);
    this.#noticed.add(message);
  }

  tellUser(message: string): void {
    this.notifyOnce(message, "warning");
  }

  /** A footer badge, described anew at each `statusChanged`. */
  addBadge(key: string, describe: () => string | undefined): void {
    this.#badges.set(key, { describe });
    this.statusChanged();
  }

  statusChanged(): void {
    if (this.signal.aborted || !this.ctx.hasUI) return;
    for (const [key, badge] of this.#badges) {
      const text = badge.describe();
      if (text !== badge.shown) this.ctx.ui.setStatus(key, text);
      badge.shown = text;
    }
  }

  /** A section of the system prompt, written for each user prompt. Keep its text stable, or caching suffers. */
  addGuidance(name: string, write: () => string | undefined | Promise<string | undefined>): void {
    this.#guides.set(name, write);
  }

  /** Registers a command ahead of its code, unless another extension has the name. */
  claimCommand(name: CommandName): void {
    if (this.pi.getCommands().some((command) => command.name === name)) return;
    this.#commands.set(name, undefined);
    const load = () => this.attached().then(() => this.#commands.get(name));
    this.pi.registerCommand(name, {
      description: COMMANDS[name],
      getArgumentCompletions: async (prefix) => completionsFor(prefix, (await load())?.completions ?? {}),
      handler: async (args, ctx) => {
        const command = await load();
        this.#print(await command?.run(args.trim(), ctx).catch((error: Error) => error.message));
      },
    });
  }

  /** Returns false when another extension has the name. */
  addCommand(name: CommandName, command: Command): boolean {
    if (this.#commands.has(name)) this.#commands.set(name, command);
    return this.#commands.has(name);
  }

  /** Runs `converse` when our earlier dialogs have closed. Gives nothing if it was aborted before its turn. */
  inDialogTurn<T>(signal: AbortSignal, converse: (signal: AbortSignal) => Promise<T>): Promise<T | undefined> {
    const either = AbortSignal.any([signal, this.signal]);
    const turn = this.#lastDialog.then(() => (either.aborted ? undefined : converse(either)));
    this.#lastDialog = turn.catch(() => undefined);
    return turn;
  }

  /** The data of our entries of one type on the session's current branch. */
  entries(customType: string): unknown[] {
    return this.ctx.sessionManager
      .getBranch()
      .flatMap((entry) => (entry.type === "custom" && entry.customType === customType ? [entry.data] : []));
  }

  appendEntry(customType: string, data: { format: 1 }): void {
    if (!this.signal.aborted) this.pi.appendEntry(customType, data);
  }

  #warn(error: Error): undefined {
    this.tellUser(`pi-tracedecay: ${error.message}`);
  }

  #print(text: string | undefined): void {
    if (!text || this.signal.aborted) return;
    if (this.#keepOnScreen) this.#keepOnScreen(printable(text));
    else if (this.ctx.hasUI) this.notify(text);
    else if (this.ctx.mode === "json")
      this.pi.sendMessage({ customType: "pi-tracedecay", content: text, display: true });
    // Pi sends an extension's console output to stderr, but a command's answer belongs on stdout.
    else writeSync(PROCESS_STDOUT, `${printable(text)}\n`);
  }

  async #close(): Promise<void> {
    this.#lifetime.abort();
    await Promise.allSettled(this.#closers.map(async (close) => close()));
  }
}

/** Enter accepts a completion while any is shown, so an argument that is complete already gets none. */
function completionsFor(prefix: string, completions: Record<string, string>) {
  if (Object.hasOwn(completions, prefix)) return [];
  return Object.entries(completions)
    .filter(([value]) => value.startsWith(prefix))
    .map(([value, description]) => ({ value, label: value, description }));
}
