import { uncommittedIn } from "../../features/review/compare.ts";
import { filesWithCodeChanges } from "../../features/review/consequences.ts";
import { Git } from "../../git/repository.ts";
import { languageOf } from "../../languages/registry.ts";
import { someOf, textOf } from "../shared/format.ts";
import { filesWithin, projectPath } from "../shared/paths.ts";
import type { ToolContext } from "../tool.ts";

/**
 * What differs from git HEAD in the given files. A folder stands for its files. A path that is not indexed is no error,
 * since a diff also names deleted files. Where a file has no difference to go by, all its symbols are `assumed` to change.
 */
export async function changeIn(context: ToolContext, given: readonly string[]) {
  const { project, signal } = context;
  const paths = [...new Set(given.map((path) => projectPath(context, path)))];
  const held = paths.map((path) => filesWithin(project, path));
  const indexed = [...new Set(held.flat())];
  const notIndexed = paths.filter((_, index) => held[index]?.length === 0);
  const { comparison, problem } = await uncommittedIn(project, new Git(project.root, signal), [
    ...indexed,
    ...notIndexed,
  ]);

  const differing = filesWithCodeChanges(comparison);
  // A folder with changes stands for those, and not for all else that it holds.
  const whole = [...new Set(held.filter((files) => !files.some((file) => differing.has(file))).flat())];
  const unknown = notIndexed.filter((path) => !differing.has(path));
  const unresolved = indexed.filter((path) => (languageOf(path)?.tier ?? "resolved") !== "resolved");
  const note = textOf(
    problem,
    whole.length > 0 &&
      `${problem ? "No difference is known" : "No code differs from git HEAD"} in ${someOf(whole, 3)}, so every symbol there counts as changed.`,
    unknown.length > 0 && `Not covered, being missing, ignored or not source: ${someOf(unknown, 5)}.`,
    unresolved.length > 0 && `Not all that reads or uses these files is known: ${someOf(unresolved, 5)}.`,
  );
  const assumed = whole.flatMap((path) => project.symbolsIn(path)).filter(({ kind }) => kind !== "key");
  return { indexed, notIndexed, comparison, whole, assumed, note };
}
