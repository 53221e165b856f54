import { Refusal } from "../../base/refusal.ts";
import type { PathFilter } from "../../features/search/names.ts";
import { MAX_QUESTION } from "../../features/search/question.ts";
import type { RankOptions } from "../../features/search/rank.ts";
import { name } from "../schema.ts";
import { matchingGlob } from "../shared/globs.ts";
import { isWithin, projectPath } from "../shared/paths.ts";
import type { ToolContext } from "../tool.ts";

const MAX_ANCHORS = 32;

/** The arguments that `context` and `search` share. */
export const NARROWING = {
  path: name("Folder or glob"),
  lexical_anchors: { type: "array", items: name(), maxItems: MAX_ANCHORS },
} as const;

export function narrowingOf(args: { path?: string; lexical_anchors?: string[] }, context: ToolContext): RankOptions {
  return { anchors: args.lexical_anchors, within: args.path === undefined ? undefined : filterOf(args.path, context) };
}

/** A folder or file that exists wins over a glob, since a name such as `[id]` may be either. */
function filterOf(given: string, context: ToolContext): PathFilter {
  const path = projectPath(context, given);
  const files = [...context.project.files.keys()];
  const isInside = (file: string) => isWithin(path, file);
  if (files.some(isInside)) return isInside;
  for (const glob of [given, path]) {
    const matched = new Set(matchingGlob(glob, files));
    if (matched.size > 0) return (file) => matched.has(file);
  }
  const message = `No indexed file is in or matches the path ${given}. Give a folder or a glob such as src/**/*.ts; tracedecay_files lists what is indexed.`;
  throw new Refusal("not_found_or_not_authorized", "file_not_indexed", message);
}

export const noneWithin = (path?: string): string =>
  `No symbol${path ? ` in ${path}` : ""} matches. Try the code's own words, or tracedecay_grep, which covers all text files.`;

export const cutNote = (question: string): string | false =>
  question.length > MAX_QUESTION &&
  `Only the first ${MAX_QUESTION} of your ${question.length} characters were searched for.`;
