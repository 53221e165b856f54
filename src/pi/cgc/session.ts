import { CgcBackend, UNVERIFIED } from "../../backends/cgc/backend.ts";
import { isTooBroad, projectRootOf } from "../../workspace/project-root.ts";
import type { Host } from "../host.ts";
import { runCommand } from "./command.ts";
import { describeStatus } from "./describe.ts";

/** Starts the gate for Pi's workspace, and returns what answers `/cgc`. */
export function openCgc(host: Host, file: string): (args: string) => Promise<string | undefined> {
  const root = projectRootOf(host.cwd);
  if (isTooBroad(root)) return async () => `${root} holds far more than a project. Start Pi in one to use /cgc.`;
  const backend = new CgcBackend(file, root, host);
  host.onClose(() => backend.close());
  host.addBadge("pi-cgc", () => badgeFor(host, backend));
  // A one-shot run has no footer, and would quit in the middle of a sync.
  if (host.ctx.hasUI) host.background(() => runGate(host, backend));

  return async (args) => {
    if (host.ctx.mode !== "tui") return runCommand(host, backend, args);
    // The terminal takes no prompt until a command returns, and indexing can last minutes.
    host.background(async () => host.notify(await runCommand(host, backend, args)));
    return undefined;
  };
}

async function runGate(host: Host, backend: CgcBackend): Promise<void> {
  const status = await backend.start();
  const { state, detail } = status;
  if (state === "ready" || state === "unindexed" || detail === UNVERIFIED) return;
  host.notify(describeStatus(status), state === "corrupt" || state === "unavailable" ? "warning" : "info");
}

function badgeFor({ ctx }: Host, { status }: CgcBackend): string | undefined {
  if (!status) return undefined;
  const text = `CGC · ${status.detail ?? status.state}`;
  const needsAttention = ["unavailable", "corrupt", "stale"].includes(status.detail ?? status.state);
  return ctx.mode === "tui" ? ctx.ui.theme.fg(needsAttention ? "warning" : "dim", text) : text;
}
