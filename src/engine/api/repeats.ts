/** Answers a repeated call from its last answer, for as long as nothing has changed that the answer may depend on. */
import { LRUCache } from "lru-cache";
import { notingLooks } from "../index/scan/looked-at.ts";
import { loadSideFile, saveSideFile } from "../index/store/side-files.ts";
import type { Project } from "../model/project.ts";
import type { Answer, ToolContext } from "../tools/tool.ts";
import { stampAll, surroundingsOf } from "./surroundings.ts";

/** A quicker answer costs less than seeing that it still holds. */
const KEPT_FROM_MS = 8;
/** A slower one is also kept beside the index, for other processes. */
const SAVED_FROM_MS = 100;
/** A file's time comes from a coarser clock. */
const CLOCK_SLACK_MS = 20;
const SAVED_ANSWERS = 12;
const KEPT_CHARACTERS = 2_000_000;
/** A handle expires, and `HEAD@{1.hour.ago}` moves with the clock. */
const FLEETING = { answer: /"handle":|tracedecay_retrieve|"unmaskedDiff":/, call: /@\{/ };

interface Kept {
  surroundings: string;
  /** The paths outside the scan that it looked at, and their digest. */
  looked: string[];
  stamps: string;
  /** As JSON, so that no caller can change it. */
  answer: string;
}

export class Repeats {
  readonly #kept = new LRUCache<string, Kept>({
    maxSize: KEPT_CHARACTERS,
    sizeCalculation: ({ answer, looked }) => answer.length + looked.join().length,
  });
  /** The projects whose saved answers were read. */
  readonly #loaded = new Set<string>();

  /** `run` must change nothing, and `call` must name it and all its arguments. */
  async answer(call: unknown, { project, cwd }: ToolContext, run: () => Answer | Promise<Answer>): Promise<Answer> {
    const key = JSON.stringify([project.root, cwd, call]);
    if (!this.#loaded.has(project.root)) for (const [each, kept] of savedOf(project)) this.#kept.set(each, kept);
    this.#loaded.add(project.root);
    const known = this.#kept.get(key);
    if (
      known &&
      known.surroundings === surroundingsOf(project).digest &&
      known.stamps === stampAll(known.looked).digest
    )
      return JSON.parse(known.answer);

    const startedAt = Date.now();
    const [answer, paths] = await notingLooks(run);
    const took = Date.now() - startedAt;
    const kept = took >= KEPT_FROM_MS && !FLEETING.call.test(key) && keptOf(project, answer, paths, startedAt);
    if (!kept) return answer;
    this.#kept.set(key, kept);
    if (took >= SAVED_FROM_MS && this.#kept.has(key)) {
      const others = savedOf(project).filter(
        ([each, { surroundings }]) => each !== key && surroundings === kept.surroundings,
      );
      saveSideFile(project, "answers", [...others, [key, kept]].slice(-SAVED_ANSWERS));
    }
    return answer;
  }
}

function savedOf(project: Project): [string, Kept][] {
  const saved = loadSideFile<[string, Kept][]>(project, "answers");
  return Array.isArray(saved) ? saved : [];
}

/** Nothing if a file was written during the call, since either version may have been read. */
function keptOf(project: Project, given: Answer, paths: Set<string>, startedAt: number): Kept | undefined {
  const answer = JSON.stringify(given);
  if (project.isOutdated || FLEETING.answer.test(answer)) return undefined;
  const scanned = new Set(paths.size > 0 ? project.allPaths : []);
  const looked = [...paths].filter((path) => !scanned.has(path.slice(project.root.length + 1)));
  const surroundings = surroundingsOf(project);
  const stamps = stampAll(looked);
  if (Math.max(surroundings.changedAt, stamps.changedAt) >= startedAt - CLOCK_SLACK_MS) return undefined;
  return { surroundings: surroundings.digest, looked, stamps: stamps.digest, answer };
}
