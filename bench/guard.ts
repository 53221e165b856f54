/**
 * Replays the last commits of repositories, each as one message of an agent, and prints every note of the guard.
 *
 *   tsx bench/guard.ts [COUNT] [REPOSITORY...]
 *
 * The default is 50 commits of this package. Merged commits are taken to work, so every note counts as false, and at
 * most 1% of the commits may earn one.
 */
import { basename } from "node:path";
import { openReplay, replayArguments } from "./lib/replay.ts";
import { oneDecimal, percent, script } from "./lib/script.ts";

const COMMITS = 50;
const MAX_PERCENT = 1;

await script("guard", async ({ args }) => {
  const { count, repositories } = replayArguments(args, COMMITS);
  const total = { commits: 0, notes: 0 };
  for (const repository of repositories) {
    const { commits, session, checkOut, writeFilesOf, guarding } = openReplay(repository, count);
    let notes = 0;
    try {
      for (const commit of commits) {
        checkOut(`${commit}^`);
        const { note } = await guarding(() => writeFilesOf(commit));
        if (note) console.log(`  ${commit.slice(0, 9)} ${note.replaceAll("\n", "\n    ")}`);
        if (note) notes++;
      }
    } finally {
      session.close();
    }
    console.log(`${basename(repository)}: ${notes} of ${commits.length} commits earn a note`);
    total.commits += commits.length;
    total.notes += notes;
  }
  const share = percent(total.notes, total.commits);
  return { ok: share <= MAX_PERCENT, summary: `${total.notes} of ${total.commits} commits (${oneDecimal(share)}%)` };
});
