/**
 * Reviews the last 30 commits of a repository, each against its parent, with `pr_context` on a warm index.
 *
 *   tsx bench/review.ts [-v] [REPOSITORY [COMMIT]]
 *
 * The default is this package's own history. The median answer must have at most 4,000 characters, and take less than a
 * tenth of a cold index.
 */
import { resolve } from "node:path";
import { packagePath } from "../src/workspace/package.ts";
import { cleanEnv, run, scratch } from "./lib/corpus.ts";
import { product } from "./lib/engines.ts";
import { median, oneDecimal, script } from "./lib/script.ts";
import { openSession } from "./lib/session.ts";

const COMMITS = 30;
const MAX_CHARACTERS = 4000;
const MIN_RATIO = 10;

await script("review", async ({ verbose, args: [repository = packagePath("."), last = "HEAD"] }) => {
  const root = scratch("corpus");
  const git = (...args: string[]) => run("git", args, { cwd: root, env: cleanEnv() }).trim();
  git("clone", "--quiet", resolve(repository), ".");
  const commits = git("rev-list", "--reverse", "--min-parents=1", "--no-merges", `--max-count=${COMMITS}`, last).split(
    "\n",
  );

  const engine = product();
  const session = openSession(engine, root);
  const reviews: { size: number; milliseconds: number; breaks: number }[] = [];
  try {
    for (const commit of commits) {
      git("checkout", "--quiet", "--detach", commit);
      await session.call();
      const start = performance.now();
      const { text, data } = await session.answer<{ breaking: { certain: boolean }[] }>("pr_context", {
        base_ref: `${commit}^`,
      });
      reviews.push({
        size: text.length,
        milliseconds: performance.now() - start,
        breaks: data.breaking.filter(({ certain }) => certain).length,
      });
      if (verbose) console.log(`\n## ${git("log", "-1", "--format=%h %s")}\n${text}`);
    }
  } finally {
    session.close();
  }
  const start = performance.now();
  product().cli(root, ["sync"]);
  const cold = performance.now() - start;

  const size = median(reviews.map((review) => review.size));
  const warm = median(reviews.map((review) => review.milliseconds));
  console.log(
    `${reviews.filter(({ breaks }) => breaks > 0).length} of ${reviews.length} commits are said to break something`,
  );
  return {
    ok: reviews.length === COMMITS && size <= MAX_CHARACTERS && cold / warm > MIN_RATIO,
    summary: `median ${size} characters, longest ${Math.max(...reviews.map((review) => review.size))}; ${Math.round(warm)} ms, ${oneDecimal(cold / warm)} times less than a cold index`,
  };
});
