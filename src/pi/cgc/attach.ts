import { findProgram } from "../../process/find.ts";
import { loadInTurn } from "../../workspace/load-in-turn.ts";
import type { Host } from "../host.ts";

const COMPLETIONS = {
  index: "Add this workspace to CodeGraphContext's database",
  sync: "Index it anew if files have changed",
  rebuild: "Delete its graph and index it anew",
  "auto on": "Sync without asking when a session starts",
  "auto off": "Only say when the index is stale",
};

/** Does nothing unless `cgc` is on PATH. Its code loads after start-up. */
export function attachCgc(host: Host): void {
  const file = findProgram("cgc");
  if (!file) return;
  const isOurs = host.addCommand("cgc", {
    completions: COMPLETIONS,
    run: async (args) => (await open())(args),
  });
  // Another extension that has the command also has the gate.
  if (!isOurs) return;

  const open = host.afterStartup(async () => {
    const { openCgc } = await loadInTurn(() => import("./session.ts"));
    host.signal.throwIfAborted();
    return openCgc(host, file);
  });
}
