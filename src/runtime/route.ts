import { homedir } from "node:os";
import { resolve } from "node:path";
import type { Arguments } from "../catalog/types.ts";
import { isDirectory, projectRootOf } from "../workspace/project-root.ts";
import { NotSent, type Route, type Tool } from "./backend.ts";
import type { Issuers } from "./issuers.ts";

export interface RouteRequest {
  tool: Tool;
  args: Arguments;
  cwd: string;
  project: string | undefined;
  signal: AbortSignal;
}

export interface Routed {
  route: Route;
  /** The answer comes from another project than Pi's. */
  isForeign: boolean;
  note?: string;
}

export const ownRoute = (directory: string): Route => ({ directory, root: projectRootOf(directory) });

/** Picks the project: the one named, else the one that issued a handle in the arguments, else Pi's. */
export async function routeCall({ tool, args, cwd, project, signal }: RouteRequest, issuers: Issuers): Promise<Routed> {
  const { entry, backend } = tool;
  const issuer = project ? undefined : issuers.issuerOf(args);
  const named = project ? resolve(cwd, project.replace(/^~(?=$|[/\\])/, homedir)) : undefined;
  const directory = named ?? (entry.read_only ? issuer?.directory : undefined) ?? cwd;
  if (!isDirectory(directory)) {
    throw new NotSent(`${directory} is not a directory. Pass the path of an existing project as \`project\`.`);
  }
  const route = (await backend.route?.(directory, entry.read_only ? "read" : "write", signal)) ?? ownRoute(directory);
  const isForeign = Boolean(route.borrower) || (directory !== cwd && route.root !== projectRootOf(cwd));
  if (entry.read_only) return { route, isForeign, note: isForeign ? originNote(route, issuer?.key) : undefined };

  if (route.borrower) {
    throw new NotSent(
      `${entry.name} was refused: the worktree ${route.borrower} has no index of its own and reads from ${route.root}, ` +
        "so the change would land in that checkout. Use Pi's edit and write tools here.",
    );
  }
  if (issuer) {
    throw new NotSent(
      `${entry.name} was refused: its \`${issuer.key}\` came from ${issuer.directory}, and changes go only to ` +
        `${route.root}. Look it up again in this project, or start the agent in that one.`,
    );
  }
  return { route, isForeign };
}

function originNote({ root, borrower }: Route, issuedKey: string | undefined): string {
  if (borrower) {
    return `Answered from the source project ${root}: the worktree ${borrower} has no index, so its own changes are missing.`;
  }
  const reason = issuedKey ? `, which issued this ${issuedKey}; pass project: "." to ask the current one` : "";
  return `Answered from the project ${root}${reason}.`;
}
