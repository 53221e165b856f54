/**
 * Given a real commit's subject, does `tracedecay_context`, called at the commit's parent, name a file that it changed?
 *
 *   tsx bench/history.ts [-v] [path of a git repository ...]
 *
 * Without a path it takes this project's own history. Plain BM25 answers the same tasks in the same run.
 */
import { resolve } from "node:path";
import { Engine } from "../src/engine/api/engine.ts";
import { packagePath } from "../src/workspace/package.ts";
import { bm25 } from "./lib/bm25.ts";
import { scratch } from "./lib/corpus.ts";
import { tasksFromHistory } from "./lib/history-tasks.ts";
import { figuresOf, type Outcome, rankIn } from "./lib/located.ts";
import { script } from "./lib/script.ts";

const MAX_MEDIAN_SIZE = 5000;

async function measure(repository: string, verbose: boolean): Promise<Outcome[]> {
  const { directory, tasks } = tasksFromHistory(repository);
  if (tasks.length === 0) throw new Error(`no recent commit of ${repository} modifies one to three source files`);
  const [engine, baseline] = [new Engine(), bm25()];
  const outcomes: Outcome[] = [];
  try {
    for (const { question, gold, checkOut } of tasks) {
      checkOut();
      const request = {
        cwd: directory,
        exclude: [],
        rescan: true,
        tool: "tracedecay_context",
        args: { task: question },
      };
      const { content, isError, structuredContent } = await engine.call(request);
      const text = content[0]?.text ?? "";
      if (isError) throw new Error(text);
      const listed = new Set((structuredContent.symbols as { file: string }[]).map(({ file }) => file));
      // The model reads only the text.
      const files = [...listed].filter((file) => text.includes(file));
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
    engine.close();
  }
  return outcomes;
}

await script("history", async ({ verbose, args }) => {
  process.env.PI_TRACEDECAY_HOME = scratch("home");
  const all: Outcome[] = [];
  for (const repository of args.length > 0 ? args : [packagePath(".")]) {
    const outcomes = await measure(resolve(repository), verbose);
    console.log(`${repository}: ${figuresOf(outcomes).summary}`);
    all.push(...outcomes);
  }
  const { topFive, baselineTopFive, size, summary } = figuresOf(all);
  return { ok: topFive >= baselineTopFive && size <= MAX_MEDIAN_SIZE, summary };
});
