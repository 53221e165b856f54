import { fileURLToPath } from "node:url";
import {
  CLIENT_CAPABILITIES_META_KEY,
  type InputRequiredResult,
  inputRequired,
  inputResponse,
  type Root,
  type Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { valueAt } from "../runtime/json.ts";
import { pathInside, realPathOf } from "../workspace/paths.ts";

/** The client's roots, asked for at each call so that a change counts at once. Or the reply that asks for them. */
export async function rootsOf(server: Server, { mcpReq }: ServerContext): Promise<Root[] | InputRequiredResult> {
  const perRequest = (mcpReq.envelope as Record<string, unknown> | undefined)?.[CLIENT_CAPABILITIES_META_KEY];
  if (!valueAt(perRequest ?? server.getClientCapabilities(), "roots")) return [];
  if (!perRequest) return (await server.listRoots(undefined, { signal: mcpReq.signal })).roots;
  // Since the protocol of 2026 a server sends no requests: the client repeats its call with what was asked for.
  const given = inputResponse(mcpReq.inputResponses, "roots");
  return given.kind === "roots" ? given.roots : inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
}

/** The working directory if it lies in a root or there is none, else the first root. */
export function chooseDirectory(roots: Root[], cwd: string): string {
  const folders = roots.filter(({ uri }) => uri.startsWith("file:")).map(({ uri }) => realPathOf(fileURLToPath(uri)));
  return folders.some((folder) => pathInside(folder, cwd) !== undefined) ? cwd : (folders[0] ?? cwd);
}
