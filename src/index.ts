import { type ExtensionAPI, VERSION } from "@earendil-works/pi-coding-agent";
import { Host } from "./pi/host.ts";
import { ALLOW_FLAG, COMMANDS, type CommandName } from "./pi/names.ts";
import { findProgram } from "./process/find.ts";
import { loadInTurn } from "./workspace/load-in-turn.ts";

/** The first release with deferred tools. */
const OLDEST_PI = "0.99.0";

const ordinal = (version: string): number =>
  version.split(".", 3).reduce((sum, part) => sum * 1000 + Number.parseInt(part, 10), 0);

/** Pi's start waits for this file and all that it imports, so the features load later. */
export default function piTracedecay(pi: ExtensionAPI): void {
  pi.registerFlag(ALLOW_FLAG, {
    type: "string",
    description: "Mutating code-graph tools that may run without asking, separated by commas",
  });

  // Nothing else is registered before a session starts, where names that other extensions own can be seen and left alone.
  let host: Host | undefined;
  pi.on("session_start", async ({ reason }, ctx) => {
    if (host) return;
    if (ordinal(VERSION) < ordinal(OLDEST_PI)) {
      const sentence = `pi-tracedecay needs Pi ${OLDEST_PI} or later and this is ${VERSION}, so it stays off until you update Pi.`;
      return ctx.hasUI ? ctx.ui.notify(sentence, "warning") : console.error(sentence);
    }
    host = new Host(pi, ctx, async (session) => {
      const { attachAll } = await loadInTurn(() => import("./pi/attach.ts"));
      if (!session.signal.aborted) attachAll(session, reason);
    });
    for (const name of Object.keys(COMMANDS) as CommandName[]) {
      if (name !== "cgc" || findProgram("cgc")) host.claimCommand(name);
    }
    if (reason !== "startup") await host.attached();
  });
}
