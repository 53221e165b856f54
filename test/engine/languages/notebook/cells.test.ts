import { expect, test } from "vitest";
import { language } from "../../../../src/engine/languages/notebook/index.ts";
import { linkFixture } from "../../../support/fixture.ts";

const code = (source, more) => ({ cell_type: "code", source, ...more });
const saved = (cells, metadata = {}) => JSON.stringify({ cells, metadata }, null, 1).replace("é", "\\u00e9");

test("cells share one scope, link with Python, and are placed in the file as it is saved", async () => {
  const text = saved([
    { cell_type: "markdown", source: ["smooth()"] },
    code(["%matplotlib inline\n", "files = !ls\n", "smooth?\n", "from rain import smooth"]),
    code(["def trend(rows):\n", '    return "é", smooth(rows)']),
    code("%%bash\nsmooth()"),
    code("%%time\n%time trend([])"),
  ]);
  const { edges, symbols, syntaxErrors } = await linkFixture({ "a.ipynb": text, "rain.py": "def smooth(rows): ...\n" });
  const sites = edges.map(({ source, target, offset }) => `${source} ${target} ${/\w+/.exec(text.slice(offset))}`);
  expect(sites.filter((site) => site.includes("#"))).toEqual([
    "a.ipynb#cell3.trend rain.py#smooth smooth",
    "a.ipynb#cell5 a.ipynb#cell3.trend trend",
  ]);
  const { line, column, endLine, signature } = symbols.find(({ name }) => name === "trend");
  expect(text.split("\n")[line - 1].slice(column - 1)).toMatch(/^trend\(/);
  expect([endLine, signature, syntaxErrors]).toEqual([line + 1, "def trend(rows):", []]);
});

test("outputs are not searched, and code in another language is a gap", async () => {
  const extract = await language.loadExtractor();
  const { searchText, gaps } = extract("a.ipynb", saved([code("%%sql\nwanted", { outputs: ["printed"] })]));
  expect(searchText.match(/\w+/g)).toEqual(["sql", "wanted"]);
  expect(gaps).toEqual([{ line: 5, message: "This cell is not Python" }]);
  const inR = extract("a.ipynb", saved([code("f(1)")], { kernelspec: { language: "R" } }));
  expect([inR.symbols, inR.gaps.length]).toEqual([[], 1]);
  expect(extract("a.ipynb", '{"cells": [').syntaxErrors).not.toEqual([]);
});
