/** The states of a project that can be compared, and the pairs of them that people ask for. */
import { Refusal } from "../../base/refusal.ts";
import { headStampOf } from "../../git/head-stamp.ts";
import type { Git } from "../../git/repository.ts";

/** Contents by path, as `Project.asIf` takes them. `undefined` stands for a file that is not there. */
export type Overlay = ReadonlyMap<string, Uint8Array | undefined>;

/** A state of the project. `nothing` is the one before the first commit. */
export type Version = ({ kind: "commit"; id: string } | { kind: "staged" | "disk" | "nothing" }) & {
  /** The files that differ from it. */
  saved?: Overlay;
};

export interface Range {
  base: Version;
  head: Version;
  /** Says in words what is compared with what. */
  title: string;
}

const DEFAULT_BRANCHES = ["origin/HEAD", "origin/main", "origin/master", "main", "master", "trunk", "develop"];
const SHORT_ID = 7;

const commit = (id: string): Version => ({ kind: "commit", id });

async function commitOf(git: Git, ref: string): Promise<string | undefined> {
  if (/^-|\p{Cc}/u.test(ref)) {
    const message = `${JSON.stringify(ref)} is no ref: one cannot begin with "-" or hold control characters. Give a branch, a tag or a commit.`;
    throw new Refusal("invalid_request", "invalid_ref", message);
  }
  return (await git.ask(["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]))?.trim();
}

const shallowAdvice = async (git: Git): Promise<string> =>
  (await git.ask(["rev-parse", "--is-shallow-repository"]))?.trim() === "true"
    ? " This is a shallow clone: fetch that branch and its history, as with git fetch --unshallow, or fetch-depth: 0 in CI."
    : "";

/** A CI job's clone has the remote's branches and no local ones. */
async function requiredCommit(git: Git, ref: string): Promise<string> {
  const id = (await commitOf(git, ref)) ?? (await commitOf(git, `origin/${ref}`));
  if (id) return id;
  const message = `Git knows no commit ${JSON.stringify(ref)} here. Give one branch, tag or commit.${await shallowAdvice(git)}`;
  throw new Refusal("not_found_or_not_authorized", "unknown_ref", message);
}

const heads = new Map<string, { stamp: string; id: string | undefined }>();

/** Starting git from a large process takes a tenth of a review. */
async function commitAtHead(git: Git): Promise<string | undefined> {
  const stamp = headStampOf(git.root);
  const known = heads.get(git.root);
  if (stamp && known?.stamp === stamp) return known.id;
  const id = await commitOf(git, "HEAD");
  if (stamp) heads.set(git.root, { stamp, id });
  return id;
}

export async function headOf(git: Git): Promise<Version> {
  const id = await commitAtHead(git);
  return id ? commit(id) : { kind: "nothing" };
}

/** What has not been committed yet. */
export async function uncommitted(git: Git, { stagedOnly = false } = {}): Promise<Range> {
  const base = await headOf(git);
  return {
    base,
    head: { kind: stagedOnly ? "staged" : "disk" },
    title: `${stagedOnly ? "Staged" : "Uncommitted"} work ${base.kind === "commit" ? "against HEAD" : "before the first commit"}`,
  };
}

export async function between(git: Git, from: string, to: string): Promise<Range> {
  const [base, head] = [await requiredCommit(git, from), await requiredCommit(git, to)];
  return { base: commit(base), head: commit(head), title: `From ${from} to ${to}` };
}

/** What a branch has done since it left `baseRef`, or the default branch. Without `headRef`, with uncommitted work. */
export async function sinceFork(git: Git, baseRef?: string, headRef?: string): Promise<Range> {
  const tip = headRef === undefined ? await commitAtHead(git) : await requiredCommit(git, headRef);
  const named = baseRef === undefined ? undefined : { name: baseRef, id: await requiredCommit(git, baseRef) };
  if (!tip) return uncommitted(git);
  const { name, id } = named ?? (await defaultBranch(git));
  const fork = id === tip ? id : (await git.ask(["merge-base", id, tip]))?.trim();
  if (!fork) {
    const advice =
      (await shallowAdvice(git)) || " Give another base_ref, or compare the two with tracedecay_changelog.";
    throw new Refusal(
      "not_found_or_not_authorized",
      "no_fork",
      `${headRef ?? "HEAD"} and ${name} have no commit in common.${advice}`,
    );
  }
  return {
    base: commit(fork),
    head: headRef === undefined ? { kind: "disk" } : commit(tip),
    title: `${headRef ?? "All work, committed or not,"} since the fork from ${name} at ${fork.slice(0, SHORT_ID)}`,
  };
}

async function defaultBranch(git: Git): Promise<{ name: string; id: string }> {
  const refs = DEFAULT_BRANCHES.map((name) => `refs/${name.includes("/") ? "remotes" : "heads"}/${name}`);
  const listed = await git.ask(["for-each-ref", "--format=%(refname) %(objectname) %(symref:short)", ...refs]);
  const rows = (listed ?? "").split("\n").map((row) => row.split(" "));
  for (const [index, ref] of refs.entries()) {
    const [, id, target] = rows.find(([name]) => name === ref) ?? [];
    if (id) return { name: target || (DEFAULT_BRANCHES[index] as string), id };
  }
  const message = `No default branch was found among ${DEFAULT_BRANCHES.join(", ")}. Name the base with base_ref.${await shallowAdvice(git)}`;
  throw new Refusal("not_found_or_not_authorized", "no_default_branch", message);
}
