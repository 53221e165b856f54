import { randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { PACKAGE_ROOT } from "./project.ts";

/** Node's arguments that make a child obey `FAULT`. */
export const WITH_FAULTS = ["--import", pathToFileURL(join(PACKAGE_ROOT, "test/engine/features/edit/fault.mjs")).href];

/** Every file under `root` but git's, one character per byte, so that stray files and damaged bytes both show. */
export function filesIn(root) {
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)))
    .filter((path) => !path.startsWith(".git/"));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(root, path), "latin1")]));
}

/** Adds the two calls of an edit to an engine, and lets tools go by their short names. */
export function editorIn(engine) {
  const tool = async (name, args) => engine.tool(`tracedecay_${name}`, args);
  const preview = (name, args) => tool(name, { ...args, dry_run: true });
  async function apply(name, args, key = randomUUID()) {
    const { isError, text, data } = await preview(name, args);
    if (isError) throw new Error(text);
    return tool(name, { ...args, dry_run: false, expected_state: data.expected_state, idempotency_key: key });
  }
  return { root: engine.root, tool, preview, apply };
}
