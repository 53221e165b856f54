import { readFile } from "node:fs/promises";
import { dirname } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type ExtensionCommandContext, stripFrontmatter } from "@earendil-works/pi-coding-agent";
import { artifactsIn } from "../../backends/graphify/output.ts";
import type { Host } from "../host.ts";
import type { GraphSession } from "./session.ts";
import { hasCli, INSTALL_ADVICE, isStale, SKILL_FILE, staleNoteFor } from "./wording.ts";

/** Pi does not tell an extension that its message failed to start a run. */
const START_TIMEOUT_MS = 20_000;
const WITHOUT_CLI =
  "/skill:graphify asks the agent all the same: it can read an existing graph, or use a virtual environment's graphify.";

export async function describeGraph(session: GraphSession | undefined): Promise<string> {
  const advice = hasCli() ? [] : [INSTALL_ADVICE];
  if (!session || session.state === "no graph") {
    return ["This project has no graphify graph. `/graphify .` builds one.", ...advice].join("\n");
  }
  const { place, monitor } = session;
  await monitor.check();
  const { staleness } = monitor;
  return [
    `${place.folder}: ${artifactsIn(place).join(", ")}`,
    staleness && isStale(staleness)
      ? staleNoteFor(place, staleness)
      : "No change to the code was found since the build.",
    ...advice,
  ].join("\n");
}

/** Sends the skill and the request as `/skill:graphify` would, which may name another package's skill or none. */
export async function handOver(host: Host, args: string, ctx: ExtensionCommandContext): Promise<string | undefined> {
  if (!hasCli()) return `${INSTALL_ADVICE}\n${WITHOUT_CLI}`;
  const body = stripFrontmatter(await readFile(SKILL_FILE, "utf8")).trim();
  const skill = `<skill name="graphify" location="${SKILL_FILE}">\nReferences are relative to ${dirname(SKILL_FILE)}.\n\n${body}\n</skill>`;
  const message = `${skill}\n\n/graphify ${args || "."}`;
  const started = Promise.withResolvers<void>();
  const unsubscribe = host.pi.on("agent_start", () => started.resolve());
  host.pi.sendUserMessage(message, { deliverAs: "followUp" });
  // A one-shot Pi quits as soon as the command returns.
  if (!ctx.hasUI) {
    const giveUp = new AbortController();
    await Promise.race([started.promise, setTimeout(START_TIMEOUT_MS, undefined, { signal: giveUp.signal })]);
    giveUp.abort();
    await ctx.waitForIdle();
  }
  unsubscribe();
  return undefined;
}
