import { createHash } from "node:crypto";
import { lstatSync, readFileSync } from "node:fs";
import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";
import ignore, { type Ignore } from "ignore";

/** What `cgc` leaves out by default. */
const DEFAULT_RULES = ["node_modules", "venv", "env", "dist", "build", "target", "out", "obj", "__pycache__"];

/** Like `cgc`, reads only the two ignore files at the root. */
function rulesOf(root: string): Ignore {
  const rules = ignore({ ignorecase: false }).add(DEFAULT_RULES.map((folder) => `${folder}/`));
  for (const path of [".gitignore", ".cgcignore"].map((name) => join(root, name))) {
    if (lstatSync(path, { throwIfNoEntry: false })?.isFile()) rules.add(new TextDecoder().decode(readFileSync(path)));
  }
  return rules;
}

/** Changes when a file that `cgc` may index is added, removed or written. Hidden names are tools' state, and skipped. */
export async function fingerprintOf(root: string, signal: AbortSignal): Promise<string> {
  const rules = rulesOf(root);
  const hash = createHash("sha256");

  async function visit(base: string): Promise<void> {
    signal.throwIfAborted();
    // What cannot be read, or has just gone, is in no index either.
    const entries = await readdir(join(root, base), { withFileTypes: true }).catch(() => []);
    const paths = entries
      .filter(({ name }) => !name.startsWith("."))
      .map((entry) => `${base}${entry.name}${entry.isDirectory() ? "/" : ""}`)
      .filter((path) => !rules.ignores(path))
      .sort();
    const stamps = paths
      .filter((path) => !path.endsWith("/"))
      .map(async (path) => {
        const stats = await lstat(join(root, path)).catch(() => undefined);
        return `${path}\0${stats?.size}\0${stats?.mtimeMs}\0`;
      });
    hash.update((await Promise.all(stamps)).join(""));
    for (const folder of paths.filter((path) => path.endsWith("/"))) await visit(folder);
  }

  await visit("");
  return hash.digest("hex");
}
