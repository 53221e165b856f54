import type { AffectedArgs } from "../../../generated/builtin-types.ts";
import { affectedTests, changedFiles, IMPORT_DEPTH, testLines } from "../../queries/affected-tests.ts";
import { count, object, PATHS, text } from "../schema.ts";
import { cutWithHandle } from "../shared/answer-store.ts";
import { textOf } from "../shared/format.ts";
import { matchingGlob } from "../shared/globs.ts";
import { notCovered } from "../shared/not-covered.ts";
import { defineTool } from "../tool.ts";

export const affected = defineTool<AffectedArgs>({
  name: "tracedecay_affected",
  description: "Lists the test files that depend on the given files, nearest first.",
  parameters: object(
    { files: PATHS, depth: count(IMPORT_DEPTH), filter: text("A glob that defines test files") },
    "files",
  ),
  read_only: true,
  group: "code navigation",
  policy: { everyday: true },
  async run({ files, depth = IMPORT_DEPTH, filter }, context) {
    const { project } = context;
    const changed = changedFiles(context, files);
    const chosen = filter ? new Set(matchingGlob(filter, [...project.files.keys()])) : undefined;
    const found = affectedTests(
      project,
      await project.graph(),
      changed.indexed,
      depth,
      chosen && ((path) => chosen.has(path)),
    );
    const { text, handle } = cutWithHandle(project, testLines(found));
    const unseen = notCovered(
      project,
      changed.indexed.flatMap((path) => project.symbol(path) ?? []),
    );
    return {
      text: textOf(
        text,
        found.goesDeeper && `Files deeper than ${depth} imports were not followed: repeat with depth: ${depth * 2}.`,
        changed.note,
        unseen.text,
      ),
      data: {
        changed_files: changed.indexed,
        affected_tests: found.tests.map(({ path }) => path),
        count: found.tests.length,
        ranked_tests: found.tests,
        possible_tests: found.possible,
        not_indexed: changed.notIndexed,
        ...unseen.data,
        ...(handle && { handle }),
      },
    };
  },
});
