/**
 * Reviews the last commits of repositories, each against its parent, with `pr_context` on a warm index. Merged commits
 * are taken to work, so each certain break is printed, to be checked against the commits that follow.
 *
 *   tsx bench/review.ts [-v] [COUNT] [REPOSITORY...]
 *
 * The default is 30 commits of this package. No commit may have a certain break, and the median answer must have at most
 * 4,000 characters.
 */
import { basename } from "node:path";
import { openReplay, replayArguments } from "./lib/replay.ts";
import { median, script } from "./lib/script.ts";

const COMMITS = 30;
const MAX_CHARACTERS = 4000;

interface Break {
  id: string;
  certain: boolean;
  reason: string;
  sites: { file: string; line: number }[];
}

async function replay(repository: string, count: number, verbose: boolean) {
  const { commits, session, checkOut } = openReplay(repository, count);
  const reviews: { size: number; milliseconds: number; isBroken: boolean; isDoubted: boolean }[] = [];
  try {
    for (const commit of commits) {
      checkOut(commit);
      await session.call();
      const start = performance.now();
      const { text, data } = await session.answer<{ breaking: Break[] }>("pr_context", { base_ref: `${commit}^` });
      const milliseconds = performance.now() - start;
      const isBroken = data.breaking.some(({ certain }) => certain);
      reviews.push({ size: text.length, milliseconds, isBroken, isDoubted: data.breaking.length > 0 });
      for (const { id, certain, reason, sites } of data.breaking.filter((each) => each.certain || verbose)) {
        const places = sites.slice(0, 3).map(({ file, line }) => `${file}:${line}`);
        console.log(
          `  ${commit.slice(0, 9)} ${certain ? "certain" : "possible"} ${id} ${reason}: ${places.join(", ")}`,
        );
      }
    }
  } finally {
    session.close();
  }
  return reviews;
}

function summaryOf(reviews: Awaited<ReturnType<typeof replay>>): string {
  const broken = reviews.filter(({ isBroken }) => isBroken).length;
  const doubted = reviews.filter(({ isDoubted }) => isDoubted).length - broken;
  const size = median(reviews.map((review) => review.size));
  const time = Math.round(median(reviews.map((review) => review.milliseconds)));
  return `${reviews.length} commits, ${broken} with a certain break, ${doubted} with only possible ones; median ${size} characters, ${time} ms`;
}

await script("review", async ({ verbose, args }) => {
  const { count, repositories } = replayArguments(args, COMMITS);
  const all = [];
  for (const repository of repositories) {
    const reviews = await replay(repository, count, verbose);
    console.log(`${basename(repository)}: ${summaryOf(reviews)}`);
    all.push(...reviews);
  }
  const isShort = median(all.map(({ size }) => size)) <= MAX_CHARACTERS;
  return { ok: isShort && !all.some(({ isBroken }) => isBroken), summary: summaryOf(all) };
});
