import { randomUUID } from "node:crypto";
import { linkSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { findCheckout } from "../../../workspace/checkout.ts";
import { storeDirectory } from "../../../workspace/home.ts";
import { writeAtomically } from "../../../workspace/write-atomically.ts";
import { digest } from "../../base/digest.ts";

const ID = /^[0-9a-f-]{36}$/;

/**
 * The files that may hold a project's id, the most trusted first. A repository keeps it in git's own folder, which its
 * worktrees share, which moves with it and which no clone brings along. Another folder is known by its inode, which
 * survives a move within one file system, and by its path.
 */
function placesOf(root: string): string[] {
  const checkout = findCheckout(root);
  const repository = checkout?.root === root ? checkout : undefined;
  const pointer = (key: string) => join(storeDirectory("facts"), "folders", digest(key));
  const { ino, birthtimeNs } = statSync(repository?.primaryRoot ?? root, { bigint: true });
  const byInode = birthtimeNs > 0n ? [pointer(`${ino} ${birthtimeNs}`)] : [];
  return repository ? [join(repository.commonDir, "pi-tracedecay-project"), ...byInode] : [...byInode, pointer(root)];
}

function idIn(place: string): string | undefined {
  try {
    return statSync(place).isFile() ? ID.exec(readFileSync(place, "utf8").trim())?.[0] : undefined;
  } catch {
    return undefined;
  }
}

/** Nothing until the project's first fact is written. */
export const findProjectId = (root: string): string | undefined => placesOf(root).map(idIn).find(Boolean);

export function claimProjectId(root: string): string {
  let id = findProjectId(root) ?? randomUUID();
  for (const [position, place] of placesOf(root).entries()) {
    if (idIn(place) === id) continue;
    if (position > 0) writeAtomically(place, id);
    else id = writeFirst(place, id);
  }
  return id;
}

/** Of several processes that begin at once, one wins, and the others take its id. */
function writeFirst(place: string, id: string): string {
  const own = `${place}.${process.pid}`;
  writeAtomically(own, id);
  try {
    linkSync(own, place);
  } catch {
    if (!idIn(place)) writeAtomically(place, id);
  } finally {
    rmSync(own, { force: true });
  }
  return idIn(place) ?? id;
}
