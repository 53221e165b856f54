/**
 * Does `context` point at a right file for a question in plain words, and how long is its answer?
 *
 *   tsx bench/locate.ts [--engine product|codegraph] [-v] [set ...]
 *
 * Plain BM25 answers the same questions in the same run. The Python and Go corpora need `pip` and `go`.
 */
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "../src/process/find.ts";
import { bm25 } from "./lib/bm25.ts";
import { createEngine } from "./lib/engines.ts";
import { figuresOf, type Outcome, rankIn } from "./lib/located.ts";
import { script } from "./lib/script.ts";
import { type Client, checkOut } from "./lib/sources.ts";

const TARGETS = { topFive: 85, medianSize: 5000 };

interface Corpus {
  set: string;
  /** The client that downloads it. */
  client: Client;
  package: string;
  /** Any one gold file is a hit. */
  questions: { question: string; gold: string[] }[];
}

function checkOutWithGold({ client, package: spec, questions }: Corpus): string {
  const directory = checkOut(client, spec);
  const unknown = questions.flatMap(({ gold }) => gold).find((file) => !existsSync(join(directory, file)));
  if (unknown) throw new Error(`${spec} has no file ${unknown}`);
  return directory;
}

await script("locate", ({ engine: name, verbose, args: sets }) => {
  const { corpora }: { corpora: Corpus[] } = JSON.parse(
    readFileSync(new URL("locate-questions.json", import.meta.url), "utf8"),
  );
  const [engine, baseline] = [createEngine(name), bm25()];
  const outcomes: (Outcome & { set: string })[] = [];
  for (const corpus of corpora.filter(({ set }) => sets.length === 0 || sets.includes(set))) {
    if (!findProgram(corpus.client)) {
      console.log(`skipped ${corpus.package}: ${corpus.client} is not on PATH`);
      continue;
    }
    const directory = checkOutWithGold(corpus);
    for (const { question, gold } of corpus.questions) {
      const { files, size } = engine.context(directory, question);
      const rank = rankIn(files, gold);
      outcomes.push({
        set: corpus.set,
        rank,
        size,
        baselineRank: rankIn(baseline.context(directory, question).files, gold),
      });
      console.log(
        `${rank <= 5 ? "ok  " : "MISS"} rank ${Number.isFinite(rank) ? rank : "-"}, ${corpus.package}: ${question}`,
      );
      if (verbose) console.log(`     wanted ${gold.join(" or ")}\n     got    ${files.slice(0, 5).join(" ")}`);
    }
  }
  for (const [set, group] of Map.groupBy(outcomes, (item) => item.set))
    console.log(`${set}: ${figuresOf(group).summary}`);
  const { topFive, baselineTopFive, size, summary } = figuresOf(outcomes);
  return { ok: topFive >= TARGETS.topFive && topFive > baselineTopFive && size <= TARGETS.medianSize, summary };
});
