import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { outputOf, ownershipRefusal, runGit } from "../../workspace/git.ts";
import { LIMITS } from "../base/limits.ts";
import { Refusal } from "../base/refusal.ts";

const MAX_MEGABYTES = 256;
const PARTIAL_CLONE =
  "This partial clone lacks folders or files of that version. Run git diff --stat between the two versions, which " +
  "fetches them (for a branch: git diff --stat --merge-base BASE), and call again.";

const unavailable = (message: string) => new Refusal("unavailable", "git_failed", message);

/**
 * Reads one repository with plumbing commands alone. `git diff` and `git status` would run the filters and helpers that
 * a repository configures.
 */
export class Git {
  readonly root: string;
  readonly #signal: AbortSignal | undefined;

  constructor(root: string, signal?: AbortSignal) {
    this.root = root;
    this.#signal = signal;
  }

  /** The repository of a submodule. */
  inside(folder: string): Git {
    return new Git(join(this.root, folder), this.#signal);
  }

  /** Nothing if git answers no. Refuses if it cannot work here at all. */
  async ask(args: string[], input?: string, encoding?: "latin1"): Promise<string | undefined> {
    const run = await runGit(this.root, args, {
      input,
      encoding,
      signal: this.#signal,
      maxOutputBytes: MAX_MEGABYTES * 2 ** 20,
    });
    if (!run) throw new Refusal("unsupported", "git_missing", "Git is not installed. Install it to compare versions.");
    this.#signal?.throwIfAborted();
    if (outputOf(run) !== undefined) return run.stdout;
    const distrust = ownershipRefusal(run.stderr);
    if (distrust) throw new Refusal("not_found_or_not_authorized", "git_distrusts", distrust);
    if (run.stderr.includes("not a git repository")) {
      throw new Refusal(
        "unsupported",
        "no_repository",
        `${this.root} is no git repository, so it has no other version.`,
      );
    }
    if (run.ending !== "exited")
      throw unavailable(`git ${args[0]} did not finish (${run.ending}). Compare nearer versions.`);
    return undefined;
  }

  /** The NUL-separated entries that a command must print. */
  async list(args: string[]): Promise<string[]> {
    const output = await this.ask(args);
    if (output === undefined) throw await this.#failure(`git ${args[0]}`);
    return output.split("\0").slice(0, -1);
  }

  /** The contents of blobs by id. One that is too large to index is left out. */
  async blobs(ids: readonly string[]): Promise<Map<string, Uint8Array>> {
    if (ids.length === 0) return new Map();
    const sizes = await this.ask(["cat-file", "--batch-check=%(objectname) %(objectsize)"], `${ids.join("\n")}\n`);
    if (sizes === undefined || sizes.includes(" missing")) throw await this.#failure("git cat-file");
    const wanted = sizes.split("\n").flatMap((line) => {
      const [id, size] = line.split(" ");
      return id && Number(size) <= LIMITS.fileBytes ? id : [];
    });
    if (wanted.length === 0) return new Map();
    // A mark that no file holds parts the output.
    const mark = randomUUID();
    const output = await this.ask(["cat-file", `--batch=${mark}`], `${wanted.join("\n")}\n`, "latin1");
    if (output === undefined) throw await this.#failure("git cat-file");
    const texts = output.split(`${mark}\n`).slice(1);
    return new Map(wanted.map((id, index) => [id, Buffer.from((texts[index] ?? "").slice(0, -1), "latin1")]));
  }

  /** A partial clone lacks objects by design, and we never fetch. Any other repository that lacks one is damaged. */
  async #failure(command: string): Promise<Refusal> {
    const promisor = await this.ask(["config", "--get-regexp", "^(remote\\..+\\.promisor|extensions\\.partialclone)$"]);
    return unavailable(promisor ? PARTIAL_CLONE : `${command} failed. Check the repository with git fsck.`);
  }
}
