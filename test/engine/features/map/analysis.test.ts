import fc from "fast-check";
import { parseSync } from "oxc-parser";
import { describe, expect, test } from "vitest";
import { analyse } from "../../../../src/engine/features/map/code-map.ts";
import { renderHtml } from "../../../../src/engine/features/map/html.ts";
import { code, table } from "../../../../src/engine/features/map/markdown.ts";
import { renderReport } from "../../../../src/engine/features/map/report.ts";
import { anyGraph, dataOf, graphOf } from "./graphs.ts";
import { HOSTILE_NAMES } from "./sample.ts";

const reportOf = (graph) =>
  renderReport(analyse(graph, false), { title: "<b>", central: graph.nodes.map(({ id }) => id) });
const communityNames = (graph) => analyse(graph, false).communities.map(({ name }) => name);

test("every file is in one community with a name of its own, and the ranks add up to 1", () => {
  fc.assert(
    fc.property(anyGraph, fc.boolean(), (graph, directed) => {
      const { communities, nodes } = analyse(graph, directed);
      const files = nodes.filter((node) => node.type === "file").map((node) => node.id);
      expect(communities.flatMap((community) => community.files).sort()).toEqual(files.sort());
      expect(new Set(communities.map(({ name }) => name)).size).toBe(communities.length);
      for (const node of nodes) expect(communities[node.community].files).toContain(node.sourceFile);
      expect(nodes.reduce((sum, node) => sum + node.centrality, 0)).toBeCloseTo(1, 2);
    }),
    { seed: 1, numRuns: 60 },
  );
});

test.each([
  [[["src/auth/a.ts#f", "src/auth/b.ts#f"]], ["auth: a, b"]],
  [[["web/a.ts#f", "api/b.ts#f"]], ["b, a"]],
  [[["src/db/index.ts#f", "src/ui/index.ts#f"]], ["db, ui"]],
  [
    [
      ["a.ts#f", "b.ts#f"],
      ["a.py#f", "b.py#f"],
    ],
    ["a, b (0)", "a, b (1)"],
  ],
  [
    [
      ["db/types.ts#f", "db/pool.ts#f"],
      ["db/types.test.ts#f", "db/types.ts#f"],
    ],
    ["db: pool"],
  ],
  [[["a.test.ts#f", "test/help.ts#f"]], ["a.test, help"]],
  [[["__proto__#f", "constructor#f"]], ["__proto__, constructor"]],
])("the calls %j make the communities %j", (calls, names) => {
  expect(communityNames(graphOf(calls))).toEqual(names);
});

test("a call that is only possible joins nothing", () => {
  expect(communityNames(graphOf([["a.ts#f", "b.ts#f", "AMBIGUOUS"]]))).toEqual(["unlinked files"]);
});

test("a call from a test is no surprise", () => {
  const pairs = (caller) => [
    ["a.ts#f", "b.ts#f"],
    ["b.ts#f", "a.ts#f"],
    [caller, "c.ts#f"],
    ["c.ts#f", caller],
  ];
  const report = (caller) => reportOf(graphOf([...pairs(caller), [caller, "a.ts#f"]]));
  expect(report("d.ts#f")).toContain("the only link");
  expect(report("d.test.ts#f")).not.toContain("the only link");
});

describe("names stay text", () => {
  test.each([
    ["*a* <b>", "`*a* <b>`"],
    ["a``b`", "``` a``b` ```"],
    ["a\n# b\u001b", "`a # b `"],
  ])("%j in Markdown", (name, span) => {
    expect(code(name)).toBe(span);
  });

  test("a bar in a table", () => {
    expect(table(["Name"], [[code("a|b")]])).toBe("| Name |\n| --- |\n| `a\\|b` |");
  });

  const graph = graphOf(HOSTILE_NAMES.map((name) => [`<b>.ts#${name}`, "a.ts#f"]));

  test("in the report", () => {
    const report = reportOf(graph);
    expect(report).toContain(HOSTILE_NAMES[0]);
    expect(report.replace(/(`+).+?\1/g, "")).not.toMatch(/[<>_]/);
  });

  test("in the page's data", () => {
    const html = renderHtml(dataOf(graph));
    const data = html.match(/id="data">([^<]*)<\/script>/)[1];
    expect(JSON.parse(data).nodes.name).toEqual(expect.arrayContaining(HOSTILE_NAMES));
    expect(html.match(/<script/g)).toHaveLength(2);
  });
});

test("the page holds one valid module, d3's licence and a policy that forbids the network", () => {
  const html = renderHtml(dataOf(graphOf([])));
  const script = html.match(/<script type="module">(.*)<\/script>/s)[1];
  const { errors, module } = parseSync("page.mjs", script, { showSemanticErrors: true });
  expect({ errors, imports: module.staticImports }).toEqual({ errors: [], imports: [] });
  expect(html).toContain("Permission to use, copy, modify");
  expect(html).toMatch(/content="default-src 'none'; script-src 'sha256-[^']+'; style-src 'sha256-[^']+';/);
});
