import { valueAt } from "../../runtime/json.ts";
import { attachGuard } from "../guard/attach.ts";
import { printable } from "../printable.ts";
import { isBackendChoice } from "../settings.ts";
import { addCommands } from "./commands.ts";
import { guidanceFor } from "./guidance.ts";
import { BACKEND_ENTRY, type Parts, TracedecayService, USE_COMMAND } from "./service.ts";
import { watchUserCommands } from "./user-commands.ts";

const SEARCHING_TOOLS = new Set(["tool_search", "codemode"]);

export function attachTracedecay({ startReason, ...parts }: Parts & { startReason: string }): void {
  const { host, tools, engine, settings } = parts;
  const switched = valueAt(host.entries(BACKEND_ENTRY).at(-1), "backend");
  const service = isBackendChoice(switched)
    ? new TracedecayService(parts, switched, USE_COMMAND)
    : new TracedecayService(parts, settings.backend, "the tracedecay.backend setting");
  // An extension that has our commands is upstream's, which syncs and forwards events itself.
  const isAlone = addCommands(service);

  host.addBadge("tracedecay", () => badgeFor(service));
  // The footer must not say "ready" of an engine that cannot run.
  if (host.ctx.mode === "tui" && !service.chosen.command) host.afterStartup(() => engine.checkStart());
  host.addGuidance("tracedecay", async () => {
    await service.waitForTools("everyday");
    return guidanceFor(service);
  });

  const note = (kind: "edit" | "prompt") => {
    engine.noteActivity(kind);
    if (service.current !== engine && (isAlone || kind === "prompt")) service.current?.noteActivity(kind);
  };
  host.pi.on("before_agent_start", () => note("prompt"));
  watchUserCommands(host, () => note("edit"));
  host.pi.on("tool_result", ({ toolName }) => {
    // The calls of a script have results of their own.
    if (toolName !== "codemode" && tools.mayWrite(toolName)) note("edit");
  });
  host.pi.on("tool_call", async ({ toolName }) => {
    if (SEARCHING_TOOLS.has(toolName)) await service.waitForTools("all");
  });
  service.guard = attachGuard(service);
  if (isAlone) forwardEvents(service, startReason);
}

function forwardEvents(service: TracedecayService, reason: string): void {
  const { host } = service.parts;
  const session_id = host.ctx.sessionManager.getSessionId();
  const started = host.afterStartup(async () => {
    const backend = await service.backend();
    host.background(() => backend.forwardEvent?.({ hook_event_name: "session_start", session_id, reason }));
  });
  host.pi.on("agent_start", () => host.background(started));
  host.pi.on("agent_end", () =>
    host.background(async () => {
      const notice = await service.current?.forwardEvent?.({ hook_event_name: "agent_end", session_id });
      if (notice) host.notify(notice);
    }),
  );
}

function badgeFor({ current, parts }: TracedecayService): string | undefined {
  if (!current) return undefined;
  const { state, detail } = current.status;
  const name = current === parts.engine ? "TD built-in" : "TD";
  const text = printable([name, state, detail].filter(Boolean).join(" · "));
  const { mode, ui } = parts.host.ctx;
  return mode === "tui" ? ui.theme.fg(state === "ready" || state === "indexing" ? "dim" : "warning", text) : text;
}
