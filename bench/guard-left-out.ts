/**
 * Replays commits with one modified file left as it was. Where Go's or TypeScript's compiler then finds a new error in
 * that file, the guard must name the file, in at least 90% of the cases.
 *
 *   tsx bench/guard-left-out.ts [-v] [COUNT] [REPOSITORY...]
 *
 * The default is 50 commits of this package. Of each commit, the two files with the smallest changes are tried, since
 * those most often follow a change elsewhere. Each miss is printed with the compiler's first error.
 */
import { basename } from "node:path";
import { errorsIn, hasCompiler } from "./lib/compiler-errors.ts";
import { openReplay, type Replay, replayArguments } from "./lib/replay.ts";
import { oneDecimal, oneLine, percent, script } from "./lib/script.ts";

const COMMITS = 50;
const TRIED_FILES = 2;
const LEAST_PERCENT = 90;

function filesToLeaveOut({ git }: Replay, commit: string): string[] {
  const rowsOf = (...options: string[]) =>
    git("diff", "--numstat", "--no-renames", ...options, `${commit}^`, commit)
      .split("\n")
      .map((row) => row.split("\t"))
      .map(([added, removed, path = ""]) => ({ path, added: Number(added), removed: Number(removed) }))
      .filter(({ path }) => hasCompiler(path));
  const all = rowsOf();
  // A file that only gains lines seldom had to change, and a commit of one file leaves nothing to break it.
  return (all.length > 1 ? rowsOf("--diff-filter=M") : [])
    .filter(({ removed }) => removed > 0)
    .sort((a, b) => a.added + a.removed - b.added - b.removed)
    .slice(0, TRIED_FILES)
    .map(({ path }) => path);
}

/** Nothing if the compiler confirms no break. */
async function tryWithout(replay: Replay, commit: string, path: string) {
  const { root, git, session, checkOut, writeFilesOf, guarding } = replay;
  const applyTheRest = () => [writeFilesOf(commit), git("restore", "--source=HEAD", "--", path)];
  checkOut(`${commit}^`);
  applyTheRest();
  const errors = errorsIn(root, path);
  checkOut(`${commit}^`);
  const earlier = errors.length > 0 ? errorsIn(root, path) : [];
  const error = errors.find((each) => !earlier.includes(each));
  if (!error) return undefined;
  const { note = "" } = await guarding(applyTheRest);
  const handle = /rh_[0-9a-f]+/.exec(note)?.[0];
  const whole = handle ? (await session.answer("retrieve", { handle, max_chars: 20_000 })).text : note;
  return { error, note, isNamed: whole.includes(`${path}:`) };
}

await script("guard-left-out", async ({ verbose, args }) => {
  const { count, repositories } = replayArguments(args, COMMITS);
  const all: boolean[] = [];
  const tally = (results: boolean[]) => `${results.filter(Boolean).length} of ${results.length} confirmed breaks named`;
  for (const repository of repositories) {
    const replay = openReplay(repository, count);
    const results: boolean[] = [];
    try {
      for (const commit of replay.commits) {
        for (const path of filesToLeaveOut(replay, commit)) {
          const result = await tryWithout(replay, commit, path);
          if (!result) continue;
          const { error, note, isNamed } = result;
          if (verbose || !isNamed)
            console.log(`  ${isNamed ? "named" : "MISSED"} ${commit.slice(0, 9)} ${path}: ${oneLine(error)}`);
          if (verbose && note) console.log(`    ${oneLine(note)}`);
          results.push(isNamed);
        }
      }
    } finally {
      replay.session.close();
    }
    console.log(`${basename(repository)}: ${tally(results)}`);
    all.push(...results);
  }
  const share = percent(all.filter(Boolean).length, all.length);
  return { ok: share >= LEAST_PERCENT, summary: `${tally(all)} (${oneDecimal(share)}%)` };
});
