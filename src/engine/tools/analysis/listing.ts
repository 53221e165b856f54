/** What the analyses share: their arguments, their pages and their notes on what they left out. */

import { unreadKinds } from "../../features/coverage/gaps.ts";
import type { Within } from "../../features/structure/codebase.ts";
import type { Project } from "../../model/project.ts";
import { count, text } from "../schema.ts";
import { NARROWING, narrowingOf } from "../search/narrowing.ts";
import { counted, skippedNote, someOf, textOf } from "../shared/format.ts";
import { type Page, type PageRequest, pageOf } from "../shared/paging.ts";
import type { ToolContext } from "../tool.ts";

const MAX_KINDS = 5;

export const ANALYSIS_TOOL = { read_only: true, group: "code analysis & tests" };
export const PAGED = { policy: { cursor_argument: "cursor" } };
export const ONLY_PRODUCT = "Tests, examples and generated code are left out.";

export const listing = (limit: number) => ({ path: NARROWING.path, limit: count(limit), cursor: text() });

export const withinOf = ({ path }: { path?: string }, context: ToolContext): Within =>
  narrowingOf({ path }, context).within ?? (() => true);

/** One page of an analysis. Every argument but the limit decides which list a cursor belongs to. */
export function pageFor<Item>(
  all: readonly Item[],
  { cursor, limit, ...args }: { cursor?: string; limit: number; tool: string },
  project: Project,
  rows: Pick<PageRequest<NoInfer<Item>>, "row" | "heading">,
): Page<Item> {
  const query = [project.root, Object.entries(args).sort()];
  return pageOf(all, { query, version: `${project.generation} ${all.length}`, cursor, limit, ...rows });
}

export const languageCounts = (languages: readonly { language: string; files: number }[]): string =>
  someOf(
    languages.map(({ language, files }) => `${language} (${counted(files, "file")})`),
    MAX_KINDS,
  );

export function unreadNote(project: Project): string {
  const kinds = unreadKinds(project).map(({ ending, count }) => `${count} ${ending}`);
  return textOf(kinds.length > 0 && `In no indexed language: ${someOf(kinds, MAX_KINDS)}.`, skippedNote(project));
}
