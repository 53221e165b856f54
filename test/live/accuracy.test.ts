import { expect, test } from "vitest";
import { product } from "../../bench/lib/engines.ts";
import { withTruth } from "../../bench/truth/checkers.ts";
import { judge, tally } from "../../bench/truth/score.ts";

/** Floors in percent, a little under what is measured. `pairs` proves that the checker read the package. */
const PACKAGES = [
  { corpus: "npm:rxjs@7.8.2", pairs: 900, precision: 99.5, recall: 99 },
  { corpus: "pip:requests==2.32.3", pairs: 140, precision: 99, recall: 92 },
  { corpus: "go:github.com/yuin/goldmark@v1.8.2", pairs: 640, precision: 99.5, recall: 98 },
  { corpus: "maven:commons-cli:commons-cli:1.9.0", pairs: 260, precision: 99.5, recall: 97 },
  { corpus: "cargo:semver@1.0.23", pairs: 85, precision: 99, recall: 97 },
  { corpus: "clang:cargo:bzip2-sys@0.1.11+1.0.8", pairs: 115, precision: 99, recall: 98 },
  { corpus: "clang:npm:ttf2woff2@5.0.0:csrc/woff2", pairs: 105, precision: 99, recall: 98 },
];

test.each(PACKAGES)("the calls in $corpus agree with its checker", async ({ corpus, ...floors }) => {
  const { root, truth } = await withTruth(corpus);
  const judged = judge(product().graph(root), truth);
  const { total, precision, recall } = tally(judged, "function", "method");
  const examples = (...outcomes) =>
    judged
      .filter(({ kind, outcome }) => kind !== "other" && outcomes.includes(outcome))
      .map(({ outcome, example }) => `${outcome}: ${example}`)
      .join("\n");
  expect(total).toBeGreaterThanOrEqual(floors.pairs);
  expect(precision, examples("wrong")).toBeGreaterThanOrEqual(floors.precision);
  expect(recall, examples("missed", "only possible")).toBeGreaterThanOrEqual(floors.recall);
});
