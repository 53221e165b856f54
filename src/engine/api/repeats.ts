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
const KEEP_AFTER_MS = 50;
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
  readonly #staysWarm: boolean;
  /** The last answer, while its caller has it and it is not yet kept. */
  #last: { generation: string; keep(): void; timer: NodeJS.Timeout } | undefined;

  /** One that `staysWarm` does not let a caller wait for an answer to be kept. */
  constructor(staysWarm: boolean) {
    this.#staysWarm = staysWarm;
  }

  /** `run` must change nothing, and `call` must name it and all its arguments. */
  async answer(call: unknown, { project, cwd }: ToolContext, run: () => Answer | Promise<Answer>): Promise<Answer> {
    const key = JSON.stringify([project.root, cwd, call]);
    if (!this.#loaded.has(project.root)) for (const [each, kept] of savedOf(project)) this.#kept.set(each, kept);
    this.#loaded.add(project.root);
    this.settle(project.generation);
    const known = this.#kept.get(key);
    if (
      known &&
      known.surroundings === surroundingsOf(project)().digest &&
      known.stamps === stampAll(known.looked).digest
    )
      return JSON.parse(known.answer);

    const startedAt = Date.now();
    const { linkingMs } = project;
    const [answer, paths] = await notingLooks(run);
    // A repeat would not link again.
    const took = Date.now() - startedAt - ((project.linkingMs ?? 0) - (linkingMs ?? 0));
    const complete = took >= KEPT_FROM_MS && !FLEETING.call.test(key) && keptOf(project, answer, paths, startedAt);
    if (!complete) return answer;
    const keep = () => this.#keep(project, key, complete(), took);
    if (!this.#staysWarm) keep();
    else
      this.#last = {
        generation: project.generation,
        keep,
        timer: setTimeout(() => this.settle(), KEEP_AFTER_MS).unref(),
      };
    return answer;
  }

  /** Keeps the last answer now, unless the project has moved on to another `generation`. */
  settle(generation = this.#last?.generation): void {
    const last = this.#last;
    this.#last = undefined;
    clearTimeout(last?.timer);
    if (last && last.generation === generation) last.keep();
  }

  #keep(project: Project, key: string, kept: Kept | undefined, took: number): void {
    if (!kept) return;
    this.#kept.set(key, kept);
    if (took < SAVED_FROM_MS || !this.#kept.has(key)) return;
    const others = savedOf(project).filter(
      ([each, { surroundings }]) => each !== key && surroundings === kept.surroundings,
    );
    saveSideFile(project, "answers", [...others, [key, kept]].slice(-SAVED_ANSWERS));
  }
}

function savedOf(project: Project): [string, Kept][] {
  const saved = loadSideFile<[string, Kept][]>(project, "answers");
  return Array.isArray(saved) ? saved : [];
}

/** Its result gives nothing if a file was written since the start of the call, since either version may have been read. */
function keptOf(project: Project, given: Answer, paths: Set<string>, startedAt: number) {
  const answer = JSON.stringify(given);
  if (project.isOutdated || FLEETING.answer.test(answer)) return undefined;
  const scanned = new Set(paths.size > 0 ? project.allPaths : []);
  const looked = [...paths].filter((path) => !scanned.has(path.slice(project.root.length + 1)));
  const stampRest = surroundingsOf(project);
  const stamps = stampAll(looked);
  return (): Kept | undefined => {
    const surroundings = stampRest();
    if (Math.max(surroundings.changedAt, stamps.changedAt) >= startedAt - CLOCK_SLACK_MS) return undefined;
    return { surroundings: surroundings.digest, looked, stamps: stamps.digest, answer };
  };
}
