import type { Git } from "../../git/repository.ts";
import { qualifiedName } from "../../index/parse/stable-ids.ts";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Project } from "../../model/project.ts";
import { type Comparison, compareVersions } from "../review/compare.ts";
import { dependentsOfChange, untestedIn } from "../review/consequences.ts";
import { sinceFork } from "../review/versions.ts";
import { type Findings, IMPACT_DEPTH, type Mark } from "./page/data.ts";
import { roleOfFile } from "./roles.ts";

export const marked = (symbols: readonly CodeSymbol[], note: string): Mark[] => symbols.map(({ id }) => ({ id, note }));

/** What the branch has changed, what that reaches and what of it no test reaches, as `tracedecay_pr_context` has it. */
export async function branchChange(project: Project, git: Git): Promise<Findings> {
  const comparison = await compareVersions(project, git, await sinceFork(git));
  const { title, files, modified, added, renamed, moved, topLevel, notCompared } = comparison;
  const gaps = notCompared.map(({ path, reason }) => `Not compared: ${path} ${reason}.`);
  // The title names a commit, which would make a committed page differ after every commit.
  if (files.length === 0) return { about: ["No file differs from the default branch.", ...gaps], lists: [] };

  const graph = await project.graph();
  const { found, goesDeeper, possible } = dependentsOfChange(project, graph, comparison, IMPACT_DEPTH);
  const changed = [
    ...marked(modified, "modified"),
    ...marked(added, "added"),
    ...renamed.map(({ old, now }) => ({ id: now.id, note: `was ${old.name}` })),
    ...moved.map(({ now }) => ({ id: now.id, note: "moved" })),
    ...marked(topLevel, "top level"),
  ];
  const reached = found.map(({ symbol, depth }) => ({ id: symbol.id, note: `depth ${depth}` }));
  return {
    about: [
      `${title}, as of this build.`,
      ...(goesDeeper ? [`More is reached past depth ${IMPACT_DEPTH}.`] : []),
      ...(possible.length > 0 ? [`Possible dependents, which are not marked: ${possible.length}.`] : []),
      ...gaps,
    ],
    lists: [
      { title: "No test reaches", tone: "warning", marks: marked(untestedIn(project, graph, comparison), "") },
      { title: "Changed", tone: "subject", marks: changed },
      { title: "Removed", tone: "fault", marks: removals(project, comparison) },
      { title: "Other changed files", tone: "subject", marks: otherChanges(project, comparison) },
      { title: "Reached", tone: "impact", marks: reached },
    ],
  };
}

const inFile = (path: string, note: string): Mark => ({ id: path, note, role: roleOfFile(path) });

/** Deleted files, then removed symbols, each at the file that held it. */
function removals(project: Project, { files, removed }: Comparison): Mark[] {
  const existing = new Set(project.allPaths);
  return [
    ...files.filter((path) => !existing.has(path)).map((path) => inFile(path, "deleted file")),
    ...removed.map((symbol) => ({ ...inFile(symbol.file, symbol.kind), name: qualifiedName(symbol) })),
  ];
}

/** The files that differ and are in no other list, such as a template, or code with a new comment. */
function otherChanges(project: Project, comparison: Comparison): Mark[] {
  const { files, modified, added, removed, topLevel, renamed, moved, notCompared } = comparison;
  const successions = [...renamed, ...moved];
  const symbols = [...modified, ...added, ...removed, ...topLevel, ...successions.map(({ now }) => now)];
  const listed = new Set(symbols.map(({ file }) => file));
  const existing = new Set(project.allPaths);
  const notes = new Map([
    ...comparison.otherFiles.map((path) => [path, "changed"] as const),
    ...successions.map(({ old }) => [old.file, "code moved out"] as const),
    ...notCompared.map(({ path }) => [path, "not compared"] as const),
  ]);
  return files
    .filter((path) => existing.has(path) && !listed.has(path))
    .map((path) => inFile(path, notes.get(path) ?? "no symbol changed"));
}
