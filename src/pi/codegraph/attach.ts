import { hasIndex, worktreeAround } from "../../backends/codegraph/worktree.ts";
import { CODEGRAPH_TOOLS } from "../../generated/codegraph-tools.ts";
import { findProgram } from "../../process/find.ts";
import type { Backend } from "../../runtime/backend.ts";
import type { Host } from "../host.ts";
import type { ToolRegistry } from "../tools/registry.ts";

/** Does nothing unless `codegraph` is on PATH. The tool is registered now, and the rest loads after start-up. */
export function attachCodegraph(host: Host, registry: ToolRegistry): void {
  const file = findProgram("codegraph");
  if (!file) return;
  const own = worktreeAround(host.cwd);
  const backend: Backend = { verbatim: true, send: async (call) => (await open()).send(call) };
  const tools = CODEGRAPH_TOOLS.map((entry) => ({ entry, backend }));
  let isDeclared = [own?.root, own?.primaryRoot].some((root) => root && hasIndex(root));
  const register = () => registry.register(tools, () => ({ exposure: isDeclared ? "direct" : "deferred" }));
  // The extension that has the tool also sets indexes up and watches them.
  if (register().size > 0) return;

  function declare(wanted: boolean): void {
    if (wanted === isDeclared) return;
    isDeclared = wanted;
    register();
  }
  const open = host.afterStartup(async () => {
    const { openCodegraph } = await import("./session.ts");
    host.signal.throwIfAborted();
    return openCodegraph({ host, file, own, declare });
  });
}
