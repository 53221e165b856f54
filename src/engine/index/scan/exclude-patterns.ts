/** Turns the `exclude` patterns, as people write them, into gitignore syntax. */

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join, posix } from "node:path";
import { pathInside } from "../../../workspace/paths.ts";
import { Refusal } from "../../base/refusal.ts";

/** A backslash that escapes nothing parts folders, as on Windows. */
const BACKSLASH = /\\(?![[\]?!# ]|\*(?![*.]|$))/g;
const ALTERNATIVES = /\{([^{}]*,[^{}]*)\}/;
const MAX_ALTERNATIVES = 1000;

export function gitignoreOf(root: string, exclude: readonly string[]): string {
  const lines = exclude.flatMap((written) => {
    const pattern = written.trim().replace(BACKSLASH, "/");
    const sign = pattern.startsWith("!") ? "!" : "";
    return alternativesOf(pattern.slice(sign.length)).map((one) => sign + fromRoot(root, one));
  });
  return lines.join("\n");
}

/** `*.{js,ts}` gives `*.js` and `*.ts`. */
function alternativesOf(pattern: string): string[] {
  const waiting = [pattern];
  const plain: string[] = [];
  for (const next of waiting) {
    const choices = ALTERNATIVES.exec(next)?.[1]?.split(",");
    if (!choices) plain.push(next);
    else waiting.push(...choices.map((choice) => next.replace(ALTERNATIVES, () => choice)));
    if (waiting.length > MAX_ALTERNATIVES) throw tooMany(pattern);
  }
  return plain;
}

/** `./priv`, `~/shop/priv` and `/home/ada/shop/priv` all give `/priv`. */
function fromRoot(root: string, pattern: string): string {
  if (!pattern.replace(/\/+$/, "").includes("/")) return pattern.replace(/\/+$/, "/");
  const path = pattern.startsWith("~/") ? join(homedir(), pattern.slice(1)) : pattern;
  // In a project at /app, `/app/models` is still the project's own app/models where it has that folder.
  const isFullPath = isAbsolute(path) && !existsSync(join(root, path.split("/")[1] ?? ""));
  const inside = isFullPath ? pathInside(root, path) : undefined;
  const relative = posix.normalize(inside || path);
  return relative.startsWith("../") ? relative : posix.join("/", relative);
}

const tooMany = (pattern: string) =>
  new Refusal(
    "invalid_request",
    "invalid_pattern",
    `The exclude pattern ${pattern} has over ${MAX_ALTERNATIVES} alternatives. Use * in place of some braces.`,
  );
