/** Which store of facts is a project's, through moves, new clones and reused paths. */

import { randomUUID } from "node:crypto";
import { linkSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { findCheckout } from "../../../workspace/checkout.ts";
import { flushFolder } from "../../../workspace/flush-folder.ts";
import { storeDirectory } from "../../../workspace/home.ts";
import { writeAtomically } from "../../../workspace/write-atomically.ts";
import { cached } from "../../base/cached.ts";
import { digest } from "../../base/digest.ts";
import { areAlike, filesOf, historyOf, type Likeness } from "./likeness.ts";

const ID = /^[0-9a-f-]{36}$/;

/** Where a project's id may be written. */
interface Places {
  /** The folder itself, or the main checkout of a worktree. */
  folder: string;
  /** In git's own folder, which worktrees share, which moves with the repository and which no clone brings along. */
  inGit?: string;
  /** Survives a move within one file system. Without a time of birth, an inode may be a new folder's. */
  byInode?: string;
  /** Outlives the folder, so it counts only with the likeness that is kept beside it. */
  byPath: string;
}

function placesOf(root: string): Places {
  const checkout = findCheckout(root);
  const repository = checkout?.root === root ? checkout : undefined;
  const folder = repository?.primaryRoot ?? root;
  const pointer = (key: string) => join(storeDirectory("facts"), "folders", digest(key));
  const { ino, birthtimeNs } = statSync(folder, { bigint: true });
  return {
    folder,
    inGit: repository && join(repository.commonDir, "pi-tracedecay-project"),
    byInode: birthtimeNs > 0n ? pointer(`${ino} ${birthtimeNs}`) : undefined,
    byPath: pointer(folder),
  };
}

const ownPlace = ({ inGit, byInode, byPath }: Places): string => inGit ?? byInode ?? byPath;
const likenessFile = ({ byPath }: Places): string => `${byPath}.json`;

function idIn(place: string | undefined): string | undefined {
  try {
    return place && statSync(place).isFile() ? ID.exec(readFileSync(place, "utf8").trim())?.[0] : undefined;
  } catch {
    return undefined;
  }
}

function likenessIn(places: Places): Likeness | undefined {
  try {
    const { history, files } = JSON.parse(readFileSync(likenessFile(places), "utf8"));
    return { history: [...history], files: [...files] };
  } catch {
    return undefined;
  }
}

/** Comparing runs git, and one call asks many times. */
const verdicts = new Map<string, boolean>();

function resembles({ folder, inGit }: Places, earlier: Likeness): boolean {
  const changed = [folder, inGit ? dirname(inGit) : folder].map((path) => statSync(path).ctimeMs);
  return cached(verdicts, JSON.stringify([folder, changed, earlier]), () =>
    areAlike(earlier, { history: inGit ? historyOf(folder) : [], files: filesOf(folder) }),
  );
}

function idOf(places: Places): string | undefined {
  const own = idIn(places.inGit);
  if (own) return own;
  const byInode = idIn(places.byInode);
  const byPath = idIn(places.byPath);
  const earlier = byPath ? likenessIn(places) : undefined;
  // A repository that lost its id was emptied and filled again, perhaps with another.
  const wasRefilled = places.inGit && byInode === byPath && earlier?.history.length;
  if (byInode && !wasRefilled) return byInode;
  if (earlier) return resembles(places, earlier) ? byPath : undefined;
  return ownPlace(places) === places.byPath ? byPath : undefined;
}

/** Nothing until the project's first fact is written. */
export function findProjectId(root: string): string | undefined {
  const places = placesOf(root);
  const id = idOf(places);
  const isNoted = [places.byInode ?? places.byPath, places.byPath].every((place) => idIn(place) === id);
  try {
    if (id && !(isNoted && likenessIn(places))) note(places, id);
  } catch {
    // Reading facts needs no writable disk.
  }
  return id;
}

export function claimProjectId(root: string): string {
  const places = placesOf(root);
  const own = ownPlace(places);
  let id = idOf(places) ?? randomUUID();
  if (!idIn(own)) id = writeFirst(own, id);
  note(places, id);
  return id;
}

/** The id that an unlike project left at this path, and where to write it to take its facts over. */
export function predecessorOf(root: string): { id: string; idFile: string } | undefined {
  const places = placesOf(root);
  const id = idIn(places.byPath);
  return id && !idOf(places) ? { id, idFile: ownPlace(places) } : undefined;
}

/** Writes down, outside the project, how to know it again. */
function note(places: Places, id: string): void {
  const { folder, inGit, byInode, byPath } = places;
  const known = idIn(byPath) === id ? likenessIn(places) : undefined;
  // Finding the first commit walks the whole history.
  const history = known?.history.length ? known.history : inGit ? historyOf(folder) : [];
  const likeness = JSON.stringify({ history, files: filesOf(folder) });
  for (const place of [byInode, byPath]) if (place && idIn(place) !== id) writeAtomically(place, id);
  if (likeness !== JSON.stringify(known)) writeAtomically(likenessFile(places), likeness);
}

/** Of several processes that begin at once, one wins, and the others take its id. */
function writeFirst(place: string, id: string): string {
  const own = `${place}.${process.pid}`;
  writeAtomically(own, id);
  try {
    linkSync(own, place);
    flushFolder(dirname(place));
  } catch {
    if (!idIn(place)) writeAtomically(place, id);
  } finally {
    rmSync(own, { force: true });
  }
  return idIn(place) ?? id;
}
