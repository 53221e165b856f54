import { CODEGRAPH_TOOLS } from "../../generated/codegraph-tools.ts";
import { findProgram } from "../../process/find.ts";
import type { Backend } from "../../runtime/backend.ts";
import { loadInTurn } from "../../workspace/load-in-turn.ts";
import type { Host } from "../host.ts";
import type { ToolRegistry } from "../tools/registry.ts";

/** Does nothing unless `codegraph` is on PATH. The tool is registered now, and the rest loads after start-up. */
export function attachCodegraph(host: Host, registry: ToolRegistry): void {
  const file = findProgram("codegraph");
  if (!file) return;
  const backend: Backend = { verbatim: true, send: async (call) => (await open()).send(call) };
  const tools = CODEGRAPH_TOOLS.map((entry) => ({ entry, backend }));
  // Another extension that has the tool also sets indexes up and watches them.
  if (registry.register(tools, () => ({ exposure: "direct" })).size > 0) return;

  const open = host.afterStartup(async () => {
    const { openCodegraph } = await loadInTurn(() => import("./session.ts"));
    host.signal.throwIfAborted();
    return openCodegraph(host, file);
  });
}
