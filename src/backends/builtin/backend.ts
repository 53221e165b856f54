import type { Progress, SessionRequest } from "../../engine/model/protocol.ts";
import { BUILTIN_TOOLS } from "../../generated/builtin-tools.ts";
import { ownCommandLine } from "../../process/own-code.ts";
import type { BackendStatus, Call, Reply, Tool } from "../../runtime/backend.ts";
import { loadInTurn } from "../../workspace/load-in-turn.ts";
import { PACKAGE_VERSION } from "../../workspace/package.ts";
import { isDirectory, isTooBroad, projectRootOf } from "../../workspace/project-root.ts";
import { shellWord } from "../../workspace/shell-word.ts";
import {
  type BackendSession,
  type CatalogReport,
  familiesOf,
  type GraphBackend,
  type OnTools,
} from "../graph-backend.ts";
import type { EngineClient } from "./client.ts";

const NO_NODE = "The built-in engine cannot start: it needs Node 22.19 or later on PATH. Install it.";

const inWords = ({ phase, done, total }: Progress): string => (total > 0 ? `${phase} ${done}/${total}` : phase);

type Session = Omit<BackendSession, "tellUser">;

/** Serves tools from one warm child process, which starts on first need. */
export class BuiltinBackend implements GraphBackend {
  readonly label = "built-in engine";
  readonly previewsOnDemand = true;
  readonly schedulesCalls = true;
  readonly entries = BUILTIN_TOOLS.filter(({ name }) => name.startsWith("tracedecay_"));
  readonly #session: Session;
  readonly #exclude: string[];
  readonly #env: Record<string, string>;
  readonly #hasProject: boolean;
  /** Directories whose project was scanned after the last known change. */
  readonly #scanned = new Set<string>();
  #module: typeof import("./client.ts") | undefined;
  #client: EngineClient | undefined;
  #progress: Progress | undefined;
  #startFailure: string | undefined;

  constructor(session: Session, exclude: string[], env: Record<string, string> = {}) {
    this.#env = env;
    this.#session = session;
    this.#exclude = exclude;
    this.#hasProject = isDirectory(session.cwd) && !isTooBroad(projectRootOf(session.cwd));
  }

  get shellCommand(): string {
    const { file = "pi-tracedecay", args = [], env = {} } = ownCommandLine() ?? {};
    return [...Object.entries(env).map((pair) => pair.join("=")), file, ...args].map(shellWord).join(" ");
  }

  get status(): BackendStatus {
    if (this.#startFailure) return { state: "unavailable", detail: "cannot start" };
    if (!this.#progress)
      return this.#hasProject ? { state: "ready" } : { state: "unindexed", detail: "no project here" };
    return { state: "indexing", detail: inWords(this.#progress) };
  }

  tool(name: string): Tool {
    const entry = BUILTIN_TOOLS.find((other) => other.name === name);
    if (!entry) throw new Error(`The packaged catalog lacks ${name}. Reinstall pi-tracedecay.`);
    return { entry, backend: this };
  }

  async send({ entry, args, route, signal, onProgress }: Call): Promise<Reply> {
    const request = { cwd: route.directory, tool: entry.name, args };
    const earlier = this.#client?.hasEnded ? undefined : this.#client;
    const reply = await this.#request(request, signal, onProgress);
    if (!entry.read_only) this.noteActivity("edit");
    // The engine may have died of something else, just before this read reached it.
    return entry.read_only && reply.outcome === "interrupted" && earlier?.hasCrashed
      ? this.#request(request, signal, onProgress)
      : reply;
  }

  async loadCatalog(onTools: OnTools): Promise<CatalogReport> {
    onTools(this.entries, familiesOf(this.entries));
    return { origin: `${this.entries.length} tools of the packaged catalog`, skipped: [] };
  }

  isCatalogOutdated(): boolean {
    return false;
  }

  noteActivity(kind: "edit" | "prompt"): void {
    this.#scanned.clear();
    // An engine that is in use catches up while the model thinks. One that is not is left asleep.
    if (kind === "prompt" && this.#hasProject && this.#client?.hasEnded === false)
      this.#session.background(() => this.indexAhead());
  }

  async indexAhead(): Promise<void> {
    const { cwd, signal } = this.#session;
    await this.#request({ cwd }, signal);
  }

  /** A new engine can still judge the files that an event names, so one that has died is replaced once. */
  async guard(guard: NonNullable<SessionRequest["guard"]>): Promise<Reply> {
    const { cwd, signal } = this.#session;
    const earlier = this.#client?.hasEnded ? undefined : this.#client;
    const reply = await this.#request({ cwd, guard }, signal);
    return reply.outcome === "interrupted" && earlier?.hasCrashed ? this.#request({ cwd, guard }, signal) : reply;
  }

  /** Finds out whether the engine can run here, without indexing anything. Says why not. */
  async checkStart(): Promise<string | undefined> {
    const { tryStart } = await this.#load();
    const program = ownCommandLine();
    this.#startFailure = program ? await tryStart(program, this.#session.signal) : NO_NODE;
    this.#session.statusChanged();
    return this.#startFailure;
  }

  async describeProject(): Promise<string> {
    const { cwd, signal } = this.#session;
    this.noteActivity("edit");
    return (await this.#request({ cwd, tool: "tracedecay_status", args: {} }, signal)).text;
  }

  async sync(): Promise<string> {
    const { cwd, signal } = this.#session;
    this.noteActivity("edit");
    const { outcome, text } = await this.#request({ cwd }, signal);
    return outcome === "answered" ? `Sync is done. ${text}` : `Not synced. ${text}`;
  }

  async version(): Promise<string> {
    return `pi-tracedecay ${PACKAGE_VERSION} (built-in engine)`;
  }

  async close(): Promise<void> {
    await this.#client?.close();
  }

  async #load() {
    // Pi's loader resolves the path anew at each import.
    this.#module ??= await loadInTurn(() => import("./client.ts"));
    return this.#module;
  }

  async #request(
    request: Pick<SessionRequest, "cwd" | "tool" | "args" | "guard">,
    signal: AbortSignal,
    onProgress?: Call["onProgress"],
  ): Promise<Reply> {
    const { EngineClient, replyOf } = await this.#load();
    if (signal.aborted) return { outcome: "failed", text: "The call was aborted before it was sent." };
    if (!this.#client || this.#client.hasEnded) {
      const program = ownCommandLine();
      if (!program) return { outcome: "failed", text: NO_NODE };
      this.#client = new EngineClient({ ...program, env: { ...program.env, ...this.#env } }, (progress) =>
        this.#show(progress),
      );
    }
    const client = this.#client;
    const rescan = !this.#scanned.has(request.cwd);
    // The guard may trust a watcher, and a tool after an edit does not.
    if (!request.guard) this.#scanned.add(request.cwd);
    try {
      return replyOf(
        await client.request({ ...request, exclude: this.#exclude, rescan, asksUser: true }, signal, (progress) =>
          onProgress?.(inWords(progress)),
        ),
      );
    } catch (error) {
      // A scan that was cancelled has seen nothing.
      this.#scanned.delete(request.cwd);
      return { outcome: client.startFailure ? "failed" : "interrupted", text: (error as Error).message };
    }
  }

  #show(progress: Progress | undefined): void {
    this.#progress = progress;
    this.#startFailure = this.#client?.startFailure;
    this.#session.statusChanged();
  }
}
