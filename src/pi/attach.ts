import { BuiltinBackend } from "../backends/builtin/backend.ts";
import { attachCgc } from "./cgc/attach.ts";
import { attachCodegraph } from "./codegraph/attach.ts";
import { attachGraphify } from "./graphify/attach.ts";
import type { Host } from "./host.ts";
import { attachMindplace } from "./mindplace.ts";
import { readSettings } from "./settings.ts";
import { ToolRegistry } from "./tools/registry.ts";
import { attachTracedecay } from "./tracedecay/attach.ts";

/** Gives a session every feature of the package. */
export function attachAll(host: Host, startReason: string): void {
  const settings = readSettings(host);
  const tools = new ToolRegistry(host);
  const engine = new BuiltinBackend(host, settings.exclude, conversationsOf(host));
  host.onClose(() => engine.close());
  attachTracedecay({ host, tools, engine, settings, startReason });
  attachMindplace(host, tools, engine);
  attachCodegraph(host, tools);
  attachCgc(host);
  attachGraphify(host);
}

/** Tells the engine where this Pi saves conversations, and which one it is serving. */
function conversationsOf({ ctx: { sessionManager } }: Host): Record<string, string> {
  const folder = sessionManager.getSessionDir();
  return {
    PI_TRACEDECAY_CONVERSATION: sessionManager.getSessionId(),
    ...(folder && { PI_CODING_AGENT_SESSION_DIR: folder }),
  };
}
