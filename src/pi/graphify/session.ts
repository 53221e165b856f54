import { setTimeout } from "node:timers/promises";
import type { ToolResultEvent, ToolResultEventResult } from "@earendil-works/pi-coding-agent";
import { isCode } from "../../backends/graphify/code-files.ts";
import { artifactsIn } from "../../backends/graphify/output.ts";
import { stringAt, stringsAt } from "../../runtime/json.ts";
import { projectRootOf } from "../../workspace/project-root.ts";
import type { Host } from "../host.ts";
import { toolPath } from "../tools/tool-path.ts";
import { type Use, useOf } from "./calls.ts";
import { Monitor } from "./monitor.ts";
import { guidanceFor, isStale, type OutputPlace, reminderFor, staleNoteFor } from "./wording.ts";

/** Marks that the model was reminded, or found the graph by itself. */
const AWARE_ENTRY = "pi-tracedecay.graphify-aware";
const READING_TOOLS = new Set(["read", "grep", "find", "ls", "tool_search"]);
const UPDATE_SUCCEEDED = /^Code graph updated\./m;
/** How long a result waits for the check. Only an answer from the graph is worth a noticeable delay. */
const PATIENCE_MS: Record<Use, number> = { "asks graph": 5000, "searches broadly": 250, other: 250 };

/** One graph in one Pi session: its badge, and the notes that it adds to tool results. */
export class GraphSession {
  readonly place: OutputPlace;
  readonly monitor: Monitor;
  readonly #host: Host;
  #isKnownStale = false;
  /** What a script's calls did to the graph. Its notes go on the script's own result, which the model reads. */
  readonly #nestedUses = new Map<string, Use>();

  constructor(host: Host, place: OutputPlace) {
    this.#host = host;
    this.place = place;
    this.monitor = new Monitor(host, place);
  }

  get state(): "no graph" | "ready" | "stale" | undefined {
    const { staleness } = this.monitor;
    if (artifactsIn(this.place).length === 0) return "no graph";
    return staleness && (isStale(staleness) ? "stale" : "ready");
  }

  get guidance(): string {
    return guidanceFor(this.place);
  }

  async annotate(event: ToolResultEvent): Promise<ToolResultEventResult | undefined> {
    const { toolName, toolCallId, parentToolCallId, content, structuredContent } = event;
    const use = this.#nestedUses.get(toolCallId) ?? useOf(toolName, event.input, this.place.cwd, this.place);
    this.#nestedUses.delete(toolCallId);
    this.#noteEffects(event);
    if (parentToolCallId) {
      const outranks = use !== "other" && this.#nestedUses.get(parentToolCallId) !== "asks graph";
      if (outranks) this.#nestedUses.set(parentToolCallId, use);
      return undefined;
    }
    if (use === "other" && READING_TOOLS.has(toolName)) return undefined;

    if (this.state === "ready") this.#isKnownStale = false;
    await this.#checkWithin(PATIENCE_MS[use]);
    if (this.#host.signal.aborted || this.state === "no graph") return undefined;
    const notes = [this.#reminder(use), this.#staleNote(use)].filter(Boolean);
    if (notes.length === 0) return undefined;
    return { content: [...content, { type: "text", text: `\n${notes.join("\n")}` }], structuredContent };
  }

  #noteEffects({ toolName, input, content, structuredContent, isError }: ToolResultEvent): void {
    const { cwd } = this.place;
    const path = toolName === "edit" || toolName === "write" ? stringAt(input, "path") : undefined;
    const edited = toolName.startsWith("tracedecay_") ? stringsAt(structuredContent, "files") : [];
    const written = path ? [toolPath(cwd, path)] : edited.map((file) => toolPath(projectRootOf(cwd), file));
    for (const file of isError ? [] : written.filter(isCode)) this.monitor.noteWrite(file);

    const updatesThisGraph =
      toolName === "bash" && /\bgraphify update(?: \.)?\s*(?:$|[-;&|]|2>)/m.test(`${input.command}`);
    const succeeded = content.some((block) => block.type === "text" && UPDATE_SUCCEEDED.test(block.text));
    if (updatesThisGraph && succeeded) this.monitor.noteUpdate();
  }

  #checkWithin(ms: number): Promise<unknown> {
    const check = this.monitor.check();
    this.#host.background(() => check);
    return Promise.race([check.catch(() => undefined), setTimeout(ms, undefined, { ref: false })]);
  }

  #reminder(use: Use): string | undefined {
    if (use === "other" || this.#host.entries(AWARE_ENTRY).length > 0) return undefined;
    this.#host.appendEntry(AWARE_ENTRY, { format: 1 });
    return use === "searches broadly" ? reminderFor(this.place) : undefined;
  }

  /** Said once when the graph goes stale, and again with each answer that comes from it. */
  #staleNote(use: Use): string | undefined {
    const { staleness } = this.monitor;
    const isDue = use === "asks graph" || !this.#isKnownStale;
    this.#isKnownStale = staleness !== undefined && isStale(staleness);
    return staleness && this.#isKnownStale && isDue ? staleNoteFor(this.place, staleness) : undefined;
  }
}
