import { CodegraphBackend } from "../../backends/codegraph/backend.ts";
import type { Watcher } from "../../backends/codegraph/cli.ts";
import { hasIndex, worktreeAround } from "../../backends/codegraph/worktree.ts";
import { digestOf } from "../../runtime/json.ts";
import type { Host } from "../host.ts";
import { printable } from "../printable.ts";
import { addCodegraphBadge } from "./badge.ts";

const SERVER_NAME = "pi-codegraph";
const DECLINE = "No, and do not ask again for this repository";
const AGREE = "Yes, index them";

/** Joins the CodeGraph backend to a Pi session, and starts the setup of its own worktree. */
export function openCodegraph(host: Host, file: string): CodegraphBackend {
  const own = worktreeAround(host.cwd);
  const backend = new CodegraphBackend(file, {
    cwd: host.cwd,
    signal: host.signal,
    statusChanged: () => refreshBadge(),
    warn: (message) => host.notifyOnce(message, "warning"),
    askConsent: (primaryRoot, worktreeRoot) => askConsent(host, primaryRoot, worktreeRoot),
    watch: (root, watcher) => watch(host, root === own?.root ? SERVER_NAME : serverNameOf(root), watcher),
  });
  const refreshBadge = addCodegraphBadge(host, backend, own?.root);
  host.onClose(() => backend.close());
  host.pi.on("session_before_switch", () => backend.finishIndexing());
  host.pi.on("session_before_fork", () => backend.finishIndexing());
  // A one-shot run would quit in the middle of indexing and leave the lock, so there the first query starts that.
  host.background(() => backend.start(own && (host.ctx.hasUI || hasIndex(own.root)) ? own : undefined));
  return backend;
}

const serverNameOf = (root: string): string => `${SERVER_NAME}-${digestOf(root).slice(0, 12)}`;

function watch(host: Host, name: string, watcher: Watcher): void {
  const { pi } = host;
  // Whatever connects MCP servers has this command. With none, Pi would report each registration as an error.
  if (!pi.getCommands().some((command) => command.name === "mcp")) {
    host.notifyOnce("MCP is off, so CodeGraph's indexes do not follow edits. Run `codegraph sync` in each checkout.");
    return;
  }
  // A watcher of an index that was since made anew has to go first.
  pi.unregisterMcpServer(name);
  pi.registerMcpServer(name, { ...watcher, exposure: "hidden" });
  host.onClose(() => pi.unregisterMcpServer(name));
}

async function askConsent(host: Host, primaryRoot: string, worktreeRoot: string): Promise<boolean | undefined> {
  if (host.signal.aborted || host.ctx.mode !== "tui") return undefined;
  const title = [
    "Index this repository with CodeGraph?",
    `Primary checkout: ${primaryRoot}`,
    `Worktree: ${worktreeRoot}`,
    "`codegraph init` adds a .codegraph folder to each, and later to any other worktree that you use here.",
    "It installs no git hooks.",
  ];
  return host.inDialogTurn(host.signal, async (signal) => {
    const choice = await host.ctx.ui.select(printable(title.join("\n")), [DECLINE, AGREE], {
      signal,
      blockedKind: "permission",
    });
    return signal.aborted ? undefined : choice === AGREE;
  });
}
