import { DatabaseSync } from "node:sqlite";
import fc from "fast-check";
import { expect, test } from "vitest";
import { fileKeyOf, placeOf, prepareText, TextIndex } from "../../../src/engine/search/text-index.ts";

const WORDS = ["retry", "delay", "cache", "constructor", "寻路", "AND"];

function put(index, path, words) {
  const text = words.join(" ");
  const symbols =
    words.length > 1 ? [{ id: `${path}#f`, name: words[0], start: words[0].length, end: text.length }] : [];
  index.put(path, prepareText(path, text, symbols));
}

/** All that a ranking can read, without the keys, which depend on the order of insertion. */
function contentsOf(index) {
  const files = index.files();
  const idOf = (passage) => index.idsIn(files.get(fileKeyOf(passage)))[placeOf(passage)];
  const postings = ["retri", "delai", "cach", "constructor", "寻路", "and"].flatMap((term) =>
    index
      .postings(term)
      .flatMap(({ field, count, passages }) => passages.map((key) => `${term} ${field} ${count} ${idOf(key)}`)),
  );
  return [...postings, ...files.values().map(({ path, lengths }) => `${path} ${lengths}`)].sort();
}

test("postings give the field and the count of a term", () => {
  const index = new TextIndex(new DatabaseSync(":memory:"));
  put(index, "cache.ts", ["delay", "retry", "retries"]);
  expect(contentsOf(index).filter((line) => /^(retri|cach) /.test(line))).toEqual([
    "cach name 1 cache.ts",
    "retri code 2 cache.ts#f",
  ]);
});

test("an updated index holds what a fresh one holds", () => {
  const step = fc.tuple(
    fc.constantFrom("a.ts", "b.ts", "c.ts"),
    fc.option(fc.array(fc.constantFrom(...WORDS)), { freq: 4 }),
  );
  const holds = (steps) => {
    const [updated, fresh] = [0, 1].map(() => new TextIndex(new DatabaseSync(":memory:")));
    for (const [path, words] of steps) {
      if (words) put(updated, path, words);
      else updated.remove(path);
    }
    for (const [path, words] of new Map(steps)) if (words) put(fresh, path, words);
    expect(contentsOf(updated)).toEqual(contentsOf(fresh));
  };
  fc.assert(fc.property(fc.array(step, { maxLength: 40, size: "max" }), holds), { seed: 7, numRuns: 50 });
});
