/**
 * Given a real commit's subject, does `context` name a file that the commit changed?
 *
 *   tsx bench/history.ts [-v] [path of a git repository ...]
 *
 * Without a path it takes this project's own history. Plain BM25 answers the same tasks in the same run.
 */
import { resolve } from "node:path";
import { packagePath } from "../src/workspace/package.ts";
import { bm25 } from "./lib/bm25.ts";
import { product } from "./lib/engines.ts";
import { tasksFromHistory } from "./lib/history-tasks.ts";
import { figuresOf, type Outcome, rankIn } from "./lib/located.ts";
import { script } from "./lib/script.ts";
import { openSession } from "./lib/session.ts";

const MAX_MEDIAN_SIZE = 5000;

async function measure(repository: string, verbose: boolean): Promise<Outcome[]> {
  const { directory, tasks } = tasksFromHistory(repository);
  if (tasks.length === 0) throw new Error(`no recent commit of ${repository} changes one to three older source files`);
  const [session, baseline] = [openSession(product(), directory), bm25()];
  const outcomes: Outcome[] = [];
  try {
    for (const { question, gold } of tasks) {
      const { text, data } = await session.answer<{ symbols: { file: string }[] }>("context", { task: question });
      const files = [...new Set(data.symbols.map(({ file }) => file))];
      const rank = rankIn(files, gold);
      outcomes.push({
        rank,
        size: text.length,
        baselineRank: rankIn(baseline.context(directory, question).files, gold),
      });
      if (verbose && rank > 1)
        console.log(`${question}\n  wanted ${gold.join(" or ")}\n  got    ${files.slice(0, 5).join(" ")}`);
    }
  } finally {
    session.close();
  }
  return outcomes;
}

await script("history", async ({ verbose, args }) => {
  const all: Outcome[] = [];
  for (const repository of args.length > 0 ? args : [packagePath(".")]) {
    const outcomes = await measure(resolve(repository), verbose);
    console.log(`${repository}: ${figuresOf(outcomes).summary}`);
    all.push(...outcomes);
  }
  const { topFive, baselineTopFive, size, summary } = figuresOf(all);
  return { ok: topFive >= baselineTopFive && size <= MAX_MEDIAN_SIZE, summary };
});
