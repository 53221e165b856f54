import type { Arguments } from "../catalog/types.ts";
import { type Call, NotSent } from "./backend.ts";
import { reachBeyond } from "./effect.ts";
import { digestOf } from "./json.ts";
import type { KnownChange } from "./previews.ts";

export interface ApprovalRequest {
  tool: string;
  root: string;
  args: Arguments;
  change?: KnownChange;
  /** What the call touches outside the project. Such a call gets no wider grant. */
  beyond: string[];
}

export type Decision = "deny" | "once" | "session";

export interface Approver {
  /** Whether the user's own settings or command line allow the tool. */
  allows(tool: string): boolean;
  /** The grants of this session. */
  readonly grants: Set<string>;
  /** What to say when there is nobody to ask. Without it, the words are for Pi. */
  refusal?(tool: string, beyond: string[]): string;
  /** Absent when there is nobody to ask. `decide` runs when no other dialog is open. */
  inTurn?(
    signal: AbortSignal,
    decide: (ask: (request: ApprovalRequest) => Promise<Decision>) => Promise<boolean>,
  ): Promise<boolean | undefined>;
}

/** Returns only if the mutation may be sent. */
export async function approve(call: Call, change: KnownChange | undefined, approver: Approver): Promise<void> {
  const { entry, args, route, signal } = call;
  const beyond = reachBeyond(entry, args, route);
  const grant = digestOf([route.root, entry.name, entry.parameters]);
  const isGranted = () => beyond.length === 0 && (approver.grants.has(grant) || approver.allows(entry.name));
  if (isGranted()) return;
  if (!approver.inTurn) throw new NotSent((approver.refusal ?? nobodyToAsk)(entry.name, beyond));

  const isApproved = await approver.inTurn(signal, async (ask) => {
    if (isGranted()) return true;
    const decision = await ask({ tool: entry.name, root: route.root, args, change, beyond });
    if (decision === "session" && beyond.length === 0) approver.grants.add(grant);
    return decision !== "deny";
  });
  if (!isApproved || signal.aborted) {
    throw new NotSent(`The user did not approve ${entry.name}, and nothing was changed. Ask them how to go on.`);
  }
}

function nobodyToAsk(tool: string, beyond: string[]): string {
  const refusal = `${tool} needs approval and this Pi has no UI to ask in, so nothing was changed.`;
  if (beyond.length > 0) {
    return `${refusal} It reaches ${beyond.join(" and ")}, which is always asked: the user must run it in an interactive Pi.`;
  }
  return (
    `${refusal} The user can allow it by starting Pi with --tracedecay-allow ${tool}, or with ` +
    `"tracedecay": {"allow": ["${tool}"]} in their own settings.json. Do not make that change for them.`
  );
}
