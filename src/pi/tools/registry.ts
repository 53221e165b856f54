import type { ToolDefinition } from "@earendil-works/pi-coding-agent";
import type { Backend, Tool } from "../../runtime/backend.ts";
import type { Bridge } from "../../runtime/bridge.ts";
import { annotationsOf, type Declaration, declare } from "../../runtime/declaration.ts";
import { stringsAt } from "../../runtime/json.ts";
import { loadInTurn } from "../../workspace/load-in-turn.ts";
import { projectRootOf } from "../../workspace/project-root.ts";
import { createApprover } from "../approval/approver.ts";
import type { Host } from "../host.ts";
import { Activation } from "./activation.ts";
import { EarlierWrites } from "./earlier-writes.ts";
import { holdFiles } from "./hold-files.ts";
import { type RowDetails, rowsFor } from "./rows.ts";

const ISSUER_ENTRY = "pi-tracedecay.issuer";
/** Pi's tools that never change a file. Any other may have, even if it failed: `bash`, `powershell`, an extension's. */
const HARMLESS_TOOLS = new Set(["read", "grep", "find", "ls", "tool_search"]);
const ANY_OBJECT = { type: "object" };

export interface Registration {
  exposure: "direct" | "deferred" | "hidden";
  declaration?: Declaration;
}

/** Pi applies `defaultTools` before our tools exist, so we apply it to them. */
function chosenExposure(
  name: string,
  usual: Registration["exposure"],
  defaultTools: string[],
): Registration["exposure"] {
  const choice = defaultTools.findLast((entry) => [name, `+${name}`, `-${name}`].includes(entry));
  if (!choice || usual === "hidden") return usual;
  return choice.startsWith("-") ? "deferred" : "direct";
}

/** Turns catalog entries into Pi tools that run through the session's one bridge. */
export class ToolRegistry {
  readonly activation: Activation;
  /** Resolves once calls can be validated and run. */
  readonly bridge: () => Promise<Bridge>;
  readonly #host: Host;
  readonly #root: string;
  readonly #tools = new Map<string, Tool>();
  /** Pi cannot remove a tool, so a name that was ever ours stays ours. */
  readonly #owned = new Set<string>();
  readonly #earlierWrites: EarlierWrites;
  #loaded: Bridge | undefined;

  constructor(host: Host) {
    this.#host = host;
    this.#root = projectRootOf(host.cwd);
    this.activation = new Activation(host, this.#tools);
    this.#earlierWrites = new EarlierWrites(host, (name) => this.mayWrite(name));
    this.bridge = host.afterStartup(() => this.#loadBridge());
    // `prepareArguments` cannot wait, so the validator must be there before the model can call.
    host.pi.on("turn_start", async () => void (await this.bridge()));
    host.pi.on("session_tree", () => this.#loaded?.issuers.restore());
  }

  get(name: string): Tool | undefined {
    return this.#tools.get(name);
  }

  mayWrite(name: string): boolean {
    return !HARMLESS_TOOLS.has(name) && !this.#tools.get(name)?.entry.read_only;
  }

  servedBy(backend: Backend): Tool[] {
    return [...this.#tools.values()].filter((tool) => tool.backend === backend);
  }

  /** Registers the tools whose names are free or ours. Returns the other names, each with its owner's path. */
  register(tools: Tool[], how: (tool: Tool) => Registration): Map<string, string> {
    const { pi, signal } = this.#host;
    const taken = new Map<string, string>();
    if (signal.aborted) return taken;
    const defaultTools = stringsAt(pi.getSettings(), "defaultTools");
    const owners = new Map(pi.getAllTools().map(({ name, sourceInfo }) => [name, sourceInfo.path]));
    for (const tool of tools) {
      const { name } = tool.entry;
      const owner = this.#owned.has(name) ? undefined : owners.get(name);
      if (owner !== undefined) {
        taken.set(name, owner);
        continue;
      }
      const registration = how(tool);
      this.#owned.add(name);
      if (registration.exposure === "hidden") this.#tools.delete(name);
      else this.#tools.set(name, tool);
      const exposure = chosenExposure(name, registration.exposure, defaultTools);
      pi.registerTool(this.#define(tool, { ...registration, exposure }));
    }
    this.activation.catchUp();
    return taken;
  }

  /** Runs a tool for a command that the user typed, which is approval enough. */
  async runForUser(tool: Tool, args: unknown): Promise<string> {
    const { cwd, signal } = this.#host;
    const approver = { allows: () => true, grants: new Set<string>() };
    return (await (await this.bridge()).call(tool, args, { cwd, signal, approver })).text;
  }

  #define(tool: Tool, { exposure, declaration = declare(tool) }: Registration): ToolDefinition {
    const { name, read_only } = tool.entry;
    const [family = name] = name.split("_");
    return {
      name,
      label: name,
      ...declaration,
      exposure,
      namespace: { name: family, description: "Code-graph tools" },
      annotations: annotationsOf(tool.entry),
      outputSchema: tool.backend.verbatim ? undefined : ANY_OBJECT,
      ...rowsFor(name, read_only ? undefined : this.#root),
      directCallError: (called) => this.activation.loadAfterDirectCall(called),
      // Pi's own check comes later and coerces first: it would turn a null into the text "null".
      prepareArguments: (args) => this.#loaded?.validate(tool, args) ?? args,
      execute: (id, args, signal, _onUpdate, { cwd }) => this.#execute(id, name, args, cwd, signal),
    };
  }

  async #execute(id: string, name: string, args: unknown, cwd: string, callSignal: AbortSignal | undefined) {
    // The backend or its catalog may have changed since the model was shown the tool.
    const tool = this.#tools.get(name);
    if (!tool) throw new Error(`${name} is gone: the backend that serves the tools now does not have it.`);
    const host = this.#host;
    const signal = callSignal ? AbortSignal.any([callSignal, host.signal]) : host.signal;
    await this.#earlierWrites.waitFor(id, signal);
    const approver = createApprover(host);
    const { text, isError, data, files } = await (await this.bridge())
      .call(tool, args, { cwd, signal, approver })
      .catch((error: Error) => ({ text: error.message, isError: true, data: undefined, files: undefined }));
    if (!tool.backend.verbatim) this.activation.followUp(tool, text, isError);
    // With structured content, a script would take an error for a value.
    const structuredContent = isError ? undefined : (data as Record<string, never> | undefined);
    const details: RowDetails | undefined = files?.length ? { format: 1, files } : undefined;
    return { content: [{ type: "text" as const, text }], details, isError, structuredContent };
  }

  async #loadBridge(): Promise<Bridge> {
    const { Bridge } = await loadInTurn(() => import("../../runtime/bridge.ts"));
    const host = this.#host;
    host.signal.throwIfAborted();
    this.#loaded = new Bridge({
      holdFiles,
      issuerLog: { read: () => host.entries(ISSUER_ENTRY), append: (record) => host.appendEntry(ISSUER_ENTRY, record) },
      toolsOf: (backend) => this.servedBy(backend),
    });
    return this.#loaded;
  }
}
