import { existsSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import type { BackendStatus } from "../../runtime/backend.ts";
import type { Checkout } from "../../workspace/checkout.ts";
import { listGitFiles } from "../../workspace/git-files.ts";
import { shellWord } from "../../workspace/shell-word.ts";
import type { CodegraphCli } from "./cli.ts";
import { InitLock } from "./init-lock.ts";
import { hasIndex, hasLinkedIndex, INDEX_FILE, isLinkedWorktree, primaryOf, upwardsFrom } from "./worktree.ts";

/** Asks whether a primary checkout may be indexed. Gives nothing if the question was not put, or was interrupted. */
export type AskConsent = (primaryRoot: string, worktreeRoot: string) => Promise<boolean | undefined>;
type Report = (status: BackendStatus) => void;

/** There is no index, and we may not make one. This is no fault. */
export class Unindexed extends Error {
  constructor(root: string, reason: string, indexIn = root) {
    const command = `cd ${shellWord(indexIn)} && codegraph init`;
    super(`${root} has no CodeGraph index, and ${reason}. Use other tools here; only the user should run: ${command}`);
  }
}

/** Decides whether a worktree may get an index, and makes it. */
export class Indexer {
  readonly #cli: CodegraphCli;
  readonly #askConsent: AskConsent;
  readonly #signal: AbortSignal;
  /** By repository, so that its worktrees share one question and one run. */
  readonly #primaries = new Map<string, { done: Promise<void>; reports: Report[] }>();
  readonly #verified = new Set<string>();

  constructor(cli: CodegraphCli, askConsent: AskConsent, signal: AbortSignal) {
    this.#cli = cli;
    this.#askConsent = askConsent;
    this.#signal = signal;
  }

  /** Resolves when the worktree has a whole index of its own. */
  async prepare(worktree: Checkout, report: Report): Promise<void> {
    const { root } = worktree;
    if (await this.#isIndexed(worktree, report)) return this.#refuseBorrowing(root);
    if (!isLinkedWorktree(worktree)) throw new Unindexed(root, "a primary checkout is never indexed unasked");
    const primary = primaryOf(worktree);
    if (!primary) throw new Unindexed(root, "its repository is bare, or has no primary checkout to opt in with");
    await this.#sharePrimary(primary, root, report);
    await this.#initialize(worktree, report);
  }

  async #isIndexed(checkout: Checkout, report: Report): Promise<boolean> {
    await new InitLock(checkout).waitUntilFree(this.#signal, () => report({ state: "busy" }));
    if (hasLinkedIndex(checkout.root)) {
      throw new Error(`${join(checkout.root, INDEX_FILE)} goes through a link. Remove the link, then run /reload.`);
    }
    return hasIndex(checkout.root);
  }

  async #refuseBorrowing(root: string): Promise<void> {
    if (this.#verified.has(root) || !upwardsFrom(dirname(root)).some(hasIndex)) return;
    if (!(await this.#cli.hasOwnIndex(root, this.#signal))) {
      throw new Error(
        `${join(root, INDEX_FILE)} is not a whole index. Remove it and run \`codegraph init\` in ${root}.`,
      );
    }
    this.#verified.add(root);
  }

  #sharePrimary(primary: Checkout, worktreeRoot: string, report: Report): Promise<void> {
    const pending = this.#primaries.get(primary.root);
    pending?.reports.push(report);
    if (pending) return pending.done;
    const reports = [report];
    const reportToAll: Report = (status) => {
      for (const each of reports) each(status);
    };
    const done = this.#preparePrimary(primary, worktreeRoot, reportToAll).finally(() =>
      this.#primaries.delete(primary.root),
    );
    this.#primaries.set(primary.root, { done, reports });
    return done;
  }

  /** The user opts a repository in by indexing its primary checkout, or by letting us. */
  async #preparePrimary(primary: Checkout, worktreeRoot: string, report: Report): Promise<void> {
    const { root, commonDir } = primary;
    if (await this.#isIndexed(primary, report)) {
      const committed = await listGitFiles(root, ["--", INDEX_FILE], this.#signal, (refusal) => {
        throw new Unindexed(worktreeRoot, refusal);
      });
      if (committed?.length === 0) return;
      throw new Unindexed(worktreeRoot, `the index in ${root} is no opt-in, as git may have brought it there`);
    }
    const declined = join(commonDir, "pi-codegraph-declined");
    if (!existsSync(declined)) {
      const isAgreed = await this.#askConsent(root, worktreeRoot);
      if (isAgreed) return this.#initialize(primary, report);
      if (isAgreed === undefined) throw new Unindexed(worktreeRoot, "neither has its primary checkout", root);
      writeFileSync(declined, "");
    }
    throw new Unindexed(worktreeRoot, `indexing was declined (delete ${declined} to be asked again)`, root);
  }

  async #initialize(checkout: Checkout, report: Report): Promise<void> {
    const lock = new InitLock(checkout);
    do {
      if (await this.#isIndexed(checkout, report)) return;
      this.#signal.throwIfAborted();
    } while (!lock.tryAcquire());
    report({ state: "indexing" });
    await lock.releaseAfter(() => this.#cli.init(checkout.root, this.#signal));
    this.#verified.add(checkout.root);
  }
}
