import { listUnsettled, settle, type Unsettled } from "../../runtime/unsettled.ts";
import { projectRootOf } from "../../workspace/project-root.ts";
import type { Host } from "../host.ts";
import { printable } from "../printable.ts";
import type { TracedecayService } from "./service.ts";

const KEEP = "Leave it unsettled";
const SETTLE = "Settle it: I have checked what happened";

const describe = ({ tool, key, sentAt, summary }: Unsettled): string =>
  `${tool}, sent ${sentAt}, ${key === undefined ? "no key" : `key ${key}`}: ${summary}`;

export function describeUnsettled(host: Host): string[] {
  const mutations = listUnsettled(projectRootOf(host.cwd));
  if (mutations.length === 0) return [];
  return ["Outcome unknown (check, then run /tracedecay settle):", ...mutations.map((item) => `  ${describe(item)}`)];
}

/** `which` is an idempotency key or `all`. Without it, the user is asked about each. */
export async function run({ parts: { host } }: TracedecayService, which: string): Promise<string> {
  const mutations = listUnsettled(projectRootOf(host.cwd));
  if (mutations.length === 0) return "No mutation is unsettled in this project.";
  if (!which && !host.ctx.hasUI)
    return [...describeUnsettled(host), "With no UI, name one: settle <key>, or settle all."].join("\n");

  let settled = 0;
  for (const mutation of mutations) {
    const isChosen = which ? which === "all" || which === mutation.key : await confirm(host, mutation);
    if (!isChosen) continue;
    settle(mutation);
    settled++;
  }
  return `Settled ${settled} of ${mutations.length}. A settled change may be sent again.`;
}

async function confirm(host: Host, mutation: Unsettled): Promise<boolean> {
  const title = printable(`The outcome of this mutation is unknown:\n${describe(mutation)}`);
  const choice = await host.inDialogTurn(host.signal, (signal) =>
    host.ctx.ui.select(title, [KEEP, SETTLE], { signal }),
  );
  return choice === SETTLE;
}
