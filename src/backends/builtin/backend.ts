import type { Progress, SessionRequest } from "../../engine/model/protocol.ts";
import { BUILTIN_TOOLS } from "../../generated/builtin-tools.ts";
import { findProgram } from "../../process/find.ts";
import type { BackendStatus, Call, Reply } from "../../runtime/backend.ts";
import { stringAt } from "../../runtime/json.ts";
import { loadInTurn } from "../../workspace/load-in-turn.ts";
import { PACKAGE_VERSION, packagePath } from "../../workspace/package.ts";
import { isDirectory, isTooBroad, projectRootOf } from "../../workspace/project-root.ts";
import {
  type BackendSession,
  type CatalogReport,
  familiesOf,
  type GraphBackend,
  type OnTools,
} from "../graph-backend.ts";
import { shellWord } from "../shell-word.ts";
import type { EngineClient } from "./client.ts";

const ENGINE_SCRIPT = packagePath("bin/pi-tracedecay.mjs");

/** In Pi's Bun binary, `execPath` is Pi itself. */
const findNode = (): string | undefined => (process.versions.bun ? findProgram("node") : process.execPath);

/** Serves tools from one warm child process, which starts on first need. */
export class BuiltinBackend implements GraphBackend {
  readonly label = "built-in engine";
  readonly previewsOnDemand = true;
  readonly shellCommand = [findNode() ?? "node", ENGINE_SCRIPT].map(shellWord).join(" ");
  readonly #session: BackendSession;
  readonly #exclude: string[];
  readonly #hasProject: boolean;
  /** Directories whose project was scanned after the last known change. */
  readonly #scanned = new Set<string>();
  #Client: typeof EngineClient | undefined;
  #client: EngineClient | undefined;
  #progress: Progress | undefined;

  constructor(session: BackendSession, exclude: string[]) {
    this.#session = session;
    this.#exclude = exclude;
    this.#hasProject = isDirectory(session.cwd) && !isTooBroad(projectRootOf(session.cwd));
  }

  get status(): BackendStatus {
    if (!this.#progress)
      return this.#hasProject ? { state: "ready" } : { state: "unindexed", detail: "no project here" };
    const { phase, done, total } = this.#progress;
    return { state: "indexing", detail: total > 0 ? `${phase} ${done}/${total}` : phase };
  }

  async send({ entry, args, route, signal }: Call): Promise<Reply> {
    const request = { cwd: route.directory, tool: entry.name, args };
    const earlier = this.#client?.hasEnded ? undefined : this.#client;
    const reply = await this.#request(request, signal);
    if (!entry.read_only) this.noteActivity();
    // The engine may have died of something else, just before this read reached it.
    return entry.read_only && reply.outcome === "interrupted" && earlier?.hasCrashed
      ? this.#request(request, signal)
      : reply;
  }

  async loadCatalog(onTools: OnTools): Promise<CatalogReport> {
    const tools = BUILTIN_TOOLS.filter(({ name }) => name.startsWith("tracedecay_"));
    onTools(tools, familiesOf(tools));
    return { origin: `${tools.length} tools of the packaged catalog`, skipped: [] };
  }

  isCatalogOutdated(): boolean {
    return false;
  }

  noteActivity(): void {
    this.#scanned.clear();
  }

  async describeProject(): Promise<string> {
    const { cwd, signal } = this.#session;
    this.noteActivity();
    return (await this.#request({ cwd, tool: "tracedecay_status", args: {} }, signal)).text;
  }

  async sync(): Promise<string> {
    const { cwd, signal } = this.#session;
    this.noteActivity();
    const { outcome, text } = await this.#request({ cwd }, signal);
    return outcome === "answered" ? `Sync is done. ${text}` : `Not synced. ${text}`;
  }

  async version(): Promise<string> {
    return `pi-tracedecay ${PACKAGE_VERSION} (built-in engine)`;
  }

  async close(): Promise<void> {
    await this.#client?.close();
  }

  async #request(request: Pick<SessionRequest, "cwd" | "tool" | "args">, signal: AbortSignal): Promise<Reply> {
    // Pi's loader resolves the path anew at each import.
    this.#Client ??= (await loadInTurn(() => import("./client.ts"))).EngineClient;
    const node = findNode();
    if (!node) return { outcome: "failed", text: "The built-in engine needs Node 22.19 or later on PATH. Install it." };
    if (signal.aborted) return { outcome: "failed", text: "The call was aborted before it was sent." };
    if (!this.#client || this.#client.hasEnded) {
      this.#client = new this.#Client({ file: node, args: [ENGINE_SCRIPT] }, (progress) => this.#show(progress));
    }
    const rescan = !this.#scanned.has(request.cwd);
    this.#scanned.add(request.cwd);
    try {
      const document = await this.#client.request({ ...request, exclude: this.#exclude, rescan }, signal);
      const { content, isError, structuredContent: data } = document;
      const text = content.map((block) => block.text).join("\n");
      if (!isError) return { outcome: "answered", text, data };
      // An unforeseen error may have struck in the middle of a write.
      return { outcome: stringAt(data, "problem.kind") === "execution_failed" ? "interrupted" : "failed", text, data };
    } catch (error) {
      return { outcome: "interrupted", text: (error as Error).message };
    }
  }

  #show(progress: Progress | undefined): void {
    this.#progress = progress;
    this.#session.statusChanged();
  }
}
