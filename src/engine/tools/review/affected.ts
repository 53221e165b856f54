import type { AffectedArgs } from "../../../generated/builtin-types.ts";
import { changeOf } from "../../features/review/consequences.ts";
import { IMPORT_DEPTH, testsToRun } from "../../features/tests/tests-to-run.ts";
import * as is from "../results.ts";
import { count, object, PATHS, text } from "../schema.ts";
import { cutWithHandle } from "../shared/answer-store.ts";
import { textOf } from "../shared/format.ts";
import { matchingGlob } from "../shared/globs.ts";
import { notCovered } from "../shared/not-covered.ts";
import { defineTool } from "../tool.ts";
import { changeIn } from "./changed-files.ts";
import { exposedBy } from "./review.ts";
import { describeTests } from "./test-lines.ts";

/** A long list of files is cut sooner than other answers, since the tests above it are what matters. */
const ANSWER_CHARS = 5000;

export const affected = defineTool<AffectedArgs>({
  name: "tracedecay_affected",
  description: "Ranks the tests that reach what changed in these files, with a command to run them.",
  parameters: object(
    { files: PATHS, depth: count(IMPORT_DEPTH), filter: text("A glob that defines test files") },
    "files",
  ),
  read_only: true,
  group: "code navigation",
  policy: { everyday: true },
  result: is.aboutUses({
    changed_files: is.paths,
    affected_tests: is.paths,
    ranked_tests: is.tests,
    commands: is.commands,
  }),
  async run({ files, depth = IMPORT_DEPTH, filter }, context) {
    const { project } = context;
    const { comparison, whole, assumed, indexed, notIndexed, note } = await changeIn(context, files);
    const graph = await project.graph();
    const edited = changeOf(project, comparison, assumed);
    const change = { ...edited, files: [...new Set([...edited.files, ...whole, ...notIndexed])] };
    const unseen = notCovered(project, [
      ...exposedBy(comparison),
      ...assumed.filter(({ parent, file }) => parent === file),
    ]);
    const chosen = filter ? new Set(matchingGlob(filter, [...project.files.keys()])) : undefined;
    const found = await testsToRun(project, graph, change, {
      maxDepth: depth,
      isTest: chosen && ((path) => chosen.has(path)),
    });
    const tests = describeTests(found);
    const { text, handle } = cutWithHandle(project, tests.text, ANSWER_CHARS);
    return {
      text: textOf(
        text,
        found.goesDeeper && `Tests more than ${depth} files away are left out: repeat with depth: ${depth * 2}.`,
        note,
        unseen.text,
      ),
      data: {
        changed_files: indexed,
        ...tests.data,
        count: found.files.length,
        not_indexed: notIndexed,
        ...unseen.data,
        ...(handle && { handle }),
      },
    };
  },
});
