import { shortName } from "../../catalog/names.ts";
import type { Approver } from "../../runtime/approval.ts";
import { loadInTurn } from "../../workspace/load-in-turn.ts";
import type { Host } from "../host.ts";
import { allowedTools } from "../settings.ts";

const GRANTS = Symbol.for("pi-tracedecay.grants");

/** In memory, so that no file can hold a grant, and on the process, so that a reload keeps them. */
function grantsOf(sessionId: string): Set<string> {
  const holder = globalThis as { [GRANTS]?: { sessionId: string; grants: Set<string> } };
  if (holder[GRANTS]?.sessionId !== sessionId) holder[GRANTS] = { sessionId, grants: new Set() };
  return holder[GRANTS].grants;
}

function isListed(tool: string, listed: string): boolean {
  const names = [tool, shortName(tool)];
  return names.some((name) => (listed.endsWith("*") ? name.startsWith(listed.slice(0, -1)) : name === listed));
}

export function createApprover(host: Host): Approver {
  const inTurn: Approver["inTurn"] = (signal, decide) =>
    host.inDialogTurn(signal, (turnSignal) =>
      decide(async (request) => {
        const { askApproval } = await loadInTurn(() => import("./dialog.ts"));
        return askApproval(host.ctx, request, turnSignal);
      }),
    );
  return {
    grants: grantsOf(host.ctx.sessionManager.getSessionId()),
    allows: (tool) => allowedTools(host).some((listed) => isListed(tool, listed)),
    inTurn: host.ctx.hasUI ? inTurn : undefined,
  };
}
