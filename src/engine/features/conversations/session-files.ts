/** Where Pi keeps a project's conversations. Each is a file of JSON lines that only grows, with a header first. */
import { readdirSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve, sep } from "node:path";
import { findCheckout } from "../../../workspace/checkout.ts";
import { isDirectory, projectRootOf } from "../../../workspace/project-root.ts";

const fromHome = (path: string) => resolve(path.replace(/^~(?=$|[/\\])/, homedir()));

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** The project's root, and those of its repository's other worktrees. */
export function worktreesOf(root: string): string[] {
  const checkout = findCheckout(root);
  if (checkout?.root !== root) return [root];
  const linked = namesIn(join(checkout.commonDir, "worktrees")).flatMap((name) => {
    const folder = join(checkout.commonDir, "worktrees", name);
    return namesIn(folder).includes("gitdir")
      ? dirname(resolve(folder, readFileSync(join(folder, "gitdir"), "utf8").trim()))
      : [];
  });
  // A repository can name any folder as its worktree, so that folder must name it back.
  const others = [checkout.primaryRoot ?? root, ...linked].filter(
    (other) => isDirectory(other) && findCheckout(other)?.commonDir === checkout.commonDir,
  );
  return [...new Set([root, ...others])];
}

/** The one of `roots` in which a conversation with this working directory took place. A nested repository is another project. */
export function worktreeOf(cwd: string, roots: string[]): string | undefined {
  let existing = resolve(cwd);
  while (!isDirectory(existing) && existing !== dirname(existing)) existing = dirname(existing);
  const root = projectRootOf(existing);
  const isExact = existing === resolve(cwd) || findCheckout(existing) !== undefined;
  return isExact ? roots.find((own) => own === root) : undefined;
}

/** Those that may be of this project. Pi names a folder after the working directory, and two can share a name. */
export function sessionFiles(roots: string[]): string[] {
  const { PI_CODING_AGENT_DIR = "~/.pi/agent", PI_CODING_AGENT_SESSION_DIR: chosen } = process.env;
  const sessions = join(fromHome(PI_CODING_AGENT_DIR), "sessions");
  const prefixes = roots.map((root) => `--${root.replace(sep === "/" ? /^\// : /^\\/, "").replace(/[/\\:]/g, "-")}-`);
  const usual = namesIn(sessions).filter((name) => prefixes.some((prefix) => name.startsWith(prefix)));
  const folders = new Set([...usual.map((name) => join(sessions, name)), ...(chosen ? [fromHome(chosen)] : [])]);
  return [...folders].flatMap((folder) =>
    namesIn(folder).flatMap((name) => (name.endsWith(".jsonl") ? join(folder, name) : [])),
  );
}
