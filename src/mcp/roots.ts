/** Finds the project from the client's roots. Whatever is wrong with them, the working directory remains. */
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
import { isDirectory } from "../workspace/project-root.ts";

const PATIENCE_MS = 5000;

/** The client's roots, asked for at each call so that a change counts at once. Or the reply that asks for them. */
export async function rootsOf(server: Server, { mcpReq }: ServerContext): Promise<Root[] | InputRequiredResult> {
  const perRequest = (mcpReq.envelope as Record<string, unknown> | undefined)?.[CLIENT_CAPABILITIES_META_KEY];
  if (!valueAt(perRequest ?? server.getClientCapabilities(), "roots")) return [];
  if (!perRequest) {
    const listed = await server.listRoots(undefined, { signal: mcpReq.signal, timeout: PATIENCE_MS }).catch(() => {});
    return listed?.roots ?? [];
  }
  // Since the protocol of 2026 a server sends no requests: the client repeats its call with what was asked for.
  if (!mcpReq.inputResponses) return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
  const given = inputResponse(mcpReq.inputResponses, "roots");
  return given.kind === "roots" ? given.roots : [];
}

/** The working directory if it lies in a root or no root is a folder here, else the first that is. */
export function chooseDirectory(roots: Root[], cwd: string): string {
  const folders = roots.flatMap((root) => folderOf(root) ?? []);
  return folders.some((folder) => pathInside(folder, cwd) !== undefined) ? cwd : (folders[0] ?? cwd);
}

function folderOf(root: Root): string | undefined {
  try {
    const path = fileURLToPath(root.uri);
    return isDirectory(path) ? realPathOf(path) : undefined;
  } catch {
    return undefined;
  }
}
