/** Keeps the latest answers of the analyses beside the index, so that a repeat costs little even in a new process. */
import { digest } from "../../base/digest.ts";
import { mayNameCode } from "../../features/coverage/file-kinds.ts";
import { headStampOf } from "../../git/commit-log.ts";
import { loadSideFile, saveSideFile } from "../../index/store/side-files.ts";
import type { Project } from "../../model/project.ts";
import type { Answer, Tool } from "../tool.ts";

const KEPT_ANSWERS = 12;

interface Stored {
  state: string;
  /** By call, the latest last. */
  answers: [string, Answer][];
}

/** A digest of all that an analysis reads. Nothing while a file outside the index is too fresh to vouch for. */
function stateOf(project: Project): string | undefined {
  const { generation, allPaths, absent, root } = project;
  const stamps = allPaths.flatMap((path) =>
    project.files.has(path) || !mayNameCode(path) ? [] : project.stampOf(path),
  );
  return stamps.every(Boolean)
    ? digest(JSON.stringify([generation, allPaths, absent, stamps, headStampOf(root)]))
    : undefined;
}

export const remembered = (tool: Tool): Tool => ({
  ...tool,
  async run(args, context) {
    const { project, cwd } = context;
    const state = stateOf(project);
    const call = JSON.stringify([tool.spec.name, args, cwd]);
    const stored = loadSideFile<Stored>(project, "answers");
    const answers = new Map(stored && stored.state === state ? stored.answers : []);
    const known = answers.get(call);
    if (known) return known;
    const answer = await tool.run(args, context);
    // A file that was written during the call may have been read ahead of the index.
    if (state && !project.isOutdated) {
      saveSideFile(project, "answers", { state, answers: [...answers.set(call, answer)].slice(-KEPT_ANSWERS) });
    }
    return answer;
  },
});
