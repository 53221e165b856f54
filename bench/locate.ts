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
import { median, oneDecimal, percent, script } from "./lib/script.ts";
import { type Client, checkOut } from "./lib/sources.ts";

const TARGETS = { topFive: 85, medianSize: 10_000 };

interface Corpus {
  set: string;
  /** The client that downloads it. */
  client: Client;
  package: string;
  /** Any one gold file is a hit. */
  questions: { question: string; gold: string[] }[];
}

interface Outcome {
  set: string;
  rank: number;
  baselineRank: number;
  size: number;
}

function checkOutWithGold({ client, package: spec, questions }: Corpus): string {
  const directory = checkOut(client, spec);
  const unknown = questions.flatMap(({ gold }) => gold).find((file) => !existsSync(join(directory, file)));
  if (unknown) throw new Error(`${spec} has no file ${unknown}`);
  return directory;
}

const rankIn = (files: string[], gold: string[]): number =>
  files.findIndex((file) => gold.includes(file)) + 1 || Number.POSITIVE_INFINITY;

function figuresOf(outcomes: Outcome[]) {
  const within = (top: number, key: "rank" | "baselineRank") => outcomes.filter((item) => item[key] <= top).length;
  const [topFive, baseline] = [within(5, "rank"), within(5, "baselineRank")];
  const share = percent(topFive, outcomes.length);
  const size = Math.round(median(outcomes.map((item) => item.size)));
  return {
    ok: share >= TARGETS.topFive && topFive > baseline && size <= TARGETS.medianSize,
    summary:
      `top five ${topFive}/${outcomes.length} = ${oneDecimal(share)}% (BM25 ${baseline}), ` +
      `first ${within(1, "rank")} (BM25 ${within(1, "baselineRank")}), median ${size} characters`,
  };
}

await script("locate", ({ engine: name, verbose, args: sets }) => {
  const { corpora }: { corpora: Corpus[] } = JSON.parse(
    readFileSync(new URL("locate-questions.json", import.meta.url), "utf8"),
  );
  const [engine, baseline] = [createEngine(name), bm25()];
  const outcomes: Outcome[] = [];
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
  return figuresOf(outcomes);
});
