import { setTimeout as sleep } from "node:timers/promises";
import type { BuiltinBackend } from "../../backends/builtin/backend.ts";
import { type BackendChoice, type Chosen, chooseBackend } from "../../backends/choose.ts";
import { type CatalogReport, familiesOf, type GraphBackend } from "../../backends/graph-backend.ts";
import type { CatalogEntry } from "../../catalog/types.ts";
import type { Tool } from "../../runtime/backend.ts";
import { declareEveryday } from "../../runtime/declaration.ts";
import { loadInTurn } from "../../workspace/load-in-turn.ts";
import type { Guard } from "../guard/guard.ts";
import type { Host } from "../host.ts";
import type { Settings } from "../settings.ts";
import type { ToolRegistry } from "../tools/registry.ts";

export const BACKEND_ENTRY = "pi-tracedecay.backend";
export const USE_COMMAND = "/tracedecay use";

const FIRST_PROMPT_WAIT_MS = 10_000;
const SEARCH_WAIT_MS = 30_000;

export interface Parts {
  host: Host;
  tools: ToolRegistry;
  engine: BuiltinBackend;
  settings: Settings;
}

/** The `tracedecay_*` tools of a session: which backend serves them, and keeping them in step with its catalog. */
export class TracedecayService {
  readonly parts: Parts;
  chosen: Chosen;
  /** Absent for the moment that the CLI backend takes to load. */
  current: GraphBackend | undefined;
  report: CatalogReport | undefined;
  families: string[] = [];
  guard: Guard | undefined;
  /** Names that other extensions own, with the owners' paths. */
  readonly taken = new Map<string, string>();
  #backend: () => Promise<GraphBackend>;
  #loading = { everyday: Promise.resolve(), all: Promise.resolve() };

  constructor(parts: Parts, choice: BackendChoice, chosenBy: string) {
    this.parts = parts;
    this.chosen = chooseBackend(choice, chosenBy);
    this.#backend = parts.host.afterStartup(() => this.#open());
    // The engine's catalog is at hand, so its tools need not wait for the end of start-up.
    if (!this.chosen.command) parts.host.background(this.#backend);
    parts.host.onClose(() => this.#closeCurrent());
  }

  backend(): Promise<GraphBackend> {
    return this.#backend();
  }

  /** The tools that work now. */
  served(): Tool[] {
    const { tools, engine } = this.parts;
    if (!this.current) return [];
    const lent = this.current === engine ? [] : tools.servedBy(engine);
    return [...tools.servedBy(this.current), ...lent].filter(({ entry }) => entry.name.startsWith("tracedecay_"));
  }

  /** Runs a tool of the built-in engine for a command that the user typed, whichever backend serves the model. */
  askEngine(name: string, args: object): Promise<string> {
    const { tools, engine } = this.parts;
    engine.noteActivity("edit");
    return tools.runForUser(engine.tool(name), args);
  }

  async use(choice: BackendChoice, chosenBy: string): Promise<void> {
    await this.#backend();
    this.parts.tools.register(this.served(), () => ({ exposure: "hidden" }));
    await this.#closeCurrent();
    this.chosen = chooseBackend(choice, chosenBy);
    const opened = this.#open();
    this.#backend = () => opened;
    await this.waitForTools("everyday");
  }

  /** Waits a bounded time, so that a slow binary cannot hold up the user. */
  async waitForTools(which: "everyday" | "all"): Promise<void> {
    const backend = await this.#backend();
    if (backend.isCatalogOutdated()) this.#loadCatalog(backend);
    const limit = which === "all" ? SEARCH_WAIT_MS : FIRST_PROMPT_WAIT_MS;
    await Promise.race([this.#loading[which], sleep(limit, undefined, { ref: false })]);
  }

  async #open(): Promise<GraphBackend> {
    const { host, engine, settings } = this.parts;
    let backend: GraphBackend = engine;
    if (this.chosen.command) {
      const { createCliBackend } = await loadInTurn(() => import("../../backends/cli/backend.ts"));
      host.signal.throwIfAborted();
      backend = createCliBackend(this.chosen.command, host, settings.schemas);
    }
    this.current = backend;
    this.#loadCatalog(backend);
    host.statusChanged();
    return backend;
  }

  /** The engine stays, since the mind place runs on it too. */
  async #closeCurrent(): Promise<void> {
    const backend = this.current;
    this.current = undefined;
    if (backend !== this.parts.engine) await backend?.close();
  }

  #loadCatalog(backend: GraphBackend): void {
    const { host, tools } = this.parts;
    const everyday = Promise.withResolvers<void>();
    const before = this.served();
    const isCurrent = () => this.current === backend && !host.signal.aborted;
    const load = async () => {
      const report = await backend.loadCatalog((entries, families) => {
        if (isCurrent()) this.#register(entries, families, backend);
        everyday.resolve();
      });
      if (!isCurrent()) return;
      this.report = report;
      const removed = before.filter((tool) => tools.get(tool.entry.name) === tool);
      tools.register(removed, () => ({ exposure: "hidden" }));
      const skipped = report.skipped.map(({ name, reason }) => `${name} (${reason})`);
      if (skipped.length > 0)
        host.notifyOnce(`pi-tracedecay could not use ${skipped.slice(0, 5).join("; ")}`, "warning");
    };
    const all = load().finally(everyday.resolve);
    host.background(() => all);
    this.#loading = { everyday: everyday.promise, all: all.catch(() => undefined) };
  }

  #register(entries: CatalogEntry[], families: string[], backend: GraphBackend): void {
    const { host, tools, engine } = this.parts;
    const lent = backend === engine ? [] : engine.entries.filter(({ policy }) => policy?.engine_only);
    this.families = [...new Set([...families, ...familiesOf(lent)])];
    const added = [
      ...entries.filter((entry) => !lent.some(({ name }) => name === entry.name)).map((entry) => ({ entry, backend })),
      ...lent.map((entry) => ({ entry, backend: engine })),
    ];
    const declarations = declareEveryday(added.filter(({ entry }) => entry.policy?.everyday));
    const taken = tools.register(added, (tool) => {
      const declaration = declarations.get(tool);
      return { exposure: declaration ? "direct" : "deferred", declaration };
    });
    for (const [name, owner] of taken) {
      this.taken.set(name, owner);
      host.notifyOnce(
        `pi-tracedecay leaves the tracedecay_* tools of ${owner} in place. To use its own instead, turn that ` +
          "extension off with `pi config` or remove it, then run /reload.",
        "warning",
      );
    }
    // A user whose flags leave out all our tools wants no advice on reaching more.
    const active = new Set(host.pi.getActiveTools());
    if (this.families.length > 0 && this.served().some(({ entry }) => active.has(entry.name))) this.#offerDeferred();
  }

  #offerDeferred(): void {
    const { host, tools } = this.parts;
    tools.activation.enableSearch();
    if (tools.activation.hasSearch) return;
    host.notifyOnce(
      "tool_search is off in this Pi, so the agent sees only the everyday tracedecay_* tools. To reach another, turn " +
        'tool_search or codemode on, or name it in settings.json: "defaultTools": ["+tracedecay_call_chain"].',
    );
  }
}
