import { NotSent, type Route } from "../../runtime/backend.ts";
import { stringAt } from "../../runtime/json.ts";
import { ownRoute } from "../../runtime/route.ts";
import { findCheckout } from "../../workspace/checkout.ts";
import { pathInside } from "../../workspace/paths.ts";
import { isDirectory } from "../../workspace/project-root.ts";
import type { CliReply } from "./interpret.ts";

export const NOT_ENROLLED = /project_not_enrolled|project_required|tracedecay init|not initiali[sz]ed/;

/** Finds out whether TraceDecay serves a linked worktree itself, or from another checkout. */
export class Worktrees {
  readonly #activeProject: (directory: string, signal: AbortSignal) => Promise<CliReply>;
  /** Borrowing is never remembered, so a worktree's new index counts from the next call. */
  readonly #selfServed = new Set<string>();

  constructor(activeProject: (directory: string, signal: AbortSignal) => Promise<CliReply>) {
    this.#activeProject = activeProject;
  }

  async route(directory: string, purpose: "read" | "write", signal: AbortSignal): Promise<Route> {
    const own = ownRoute(directory);
    const checkout = findCheckout(directory);
    if (!checkout || checkout.gitDir === checkout.commonDir) return own;
    if (purpose === "read" && this.#selfServed.has(checkout.root)) return own;

    const reply = await this.#activeProject(directory, signal);
    if (reply.isUnavailable) throw new NotSent(reply.text);
    const served = reply.outcome === "answered" ? stringAt(reply.data, "project_root") : undefined;
    if (served && pathInside(checkout.root, served) !== undefined) {
      this.#selfServed.add(checkout.root);
      return own;
    }
    this.#selfServed.delete(checkout.root);
    const source = served ?? (NOT_ENROLLED.test(reply.cause ?? "") ? checkout.primaryRoot : undefined);
    if (source) return { directory: isDirectory(source) ? source : directory, root: source, borrower: checkout.root };
    if (purpose === "read") return own;
    throw new NotSent(
      `Not sent: TraceDecay did not confirm that it serves the worktree ${checkout.root}. ${reply.text}`,
    );
  }
}
