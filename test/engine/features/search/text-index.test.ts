import { join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import fc from "fast-check";
import { expect, test } from "vitest";
import { prepareText, TextIndex } from "../../../../src/engine/index/text/text-index.ts";
import { scratch } from "../../../support/project.ts";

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
  const postings = ["retri", "delai", "cach", "constructor", "寻路", "and"].flatMap((term) =>
    index
      .postings(term)
      .flatMap(({ count, declared, inPath, keys }) =>
        keys.map((key) => `${term} ${count} ${declared} ${inPath} ${files.get(key).path}`),
      ),
  );
  return [...postings, ...files.values().map((file) => `${file.path} ${file.length} ${index.streamOf(file)}`)].sort();
}

test("postings tell how often a file holds a term, in names and in its path", () => {
  const index = new TextIndex(new DatabaseSync(":memory:"));
  put(index, "cache.ts", ["delay", "retry", "retries"]);
  expect(contentsOf(index).filter((line) => /^(retri|cach|delai) /.test(line))).toEqual([
    "cach 1 0 true cache.ts",
    "delai 2 1 false cache.ts",
    "retri 2 0 false cache.ts",
  ]);
});

test("a text is prepared the same whatever came before it, also when it outgrows the buffers", () => {
  const before = prepareText("a.ts", "retryDelay é—寻路 cache", []);
  const words = Array.from({ length: 70_000 }, (_, index) => `w${index.toString(36)}`);
  const { stream } = prepareText("b.ts", `${words.join(" ")} retryDelay`, []);
  expect(Buffer.from(stream.slice(-12))).toEqual(Buffer.from(before.stream.slice(12, 24)));
  expect(prepareText("a.ts", "retryDelay é—寻路 cache", [])).toEqual(before);
});

test("it sees what another connection wrote", () => {
  const file = join(scratch("text"), "index.db");
  const [reader, writer] = [0, 1].map(() => new TextIndex(new DatabaseSync(file)));
  expect(reader.files().size).toBe(0);
  put(writer, "a.ts", ["retry"]);
  expect(contentsOf(reader)).toEqual(contentsOf(writer));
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
      // Fills the list of files that it keeps in memory.
      updated.files();
    }
    for (const [path, words] of new Map(steps)) if (words) put(fresh, path, words);
    expect(contentsOf(updated)).toEqual(contentsOf(fresh));
  };
  fc.assert(fc.property(fc.array(step, { maxLength: 40, size: "max" }), holds), { seed: 7, numRuns: 50 });
});
