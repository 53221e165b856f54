import { describe, expect, test } from "vitest";
import { ids, SHOP, toolsOn } from "../shop.ts";

const shop = toolsOn(SHOP);

describe("callers and callees", () => {
  test("give the direct calls with their lines, tests last", async () => {
    const { data, text } = await shop("callers", { node_id: "round" });
    expect(data.items.map(({ symbol, depth, sites }) => [symbol.id, depth, sites])).toEqual([
      ["src/cart.ts#total", 1, [{ file: "src/cart.ts", line: 4 }]],
      ["src/pricing.ts#Discount.apply", 1, [{ file: "src/pricing.ts", line: 7 }]],
      ["test/money.test.ts", 1, [{ file: "test/money.test.ts", line: 2 }]],
    ]);
    expect(text).toContain("src/cart.ts#total at L4");
    expect(text).toContain("maximum_depth: 2");
  });

  test("honour the depth and the path prefix", async () => {
    const { data } = await shop("callers", { node_id: "round", maximum_depth: 3, scope: { path_prefix: "test/" } });
    expect(data.items.map(({ symbol, depth }) => [symbol.id, depth])).toEqual([
      ["test/money.test.ts", 1],
      ["test/checkout.test.ts", 3],
    ]);
  });

  test.each([
    ["an unknown receiver", "Report.total2", "src/legacy.js#viaAnything"],
    ["an interface", "Discount.apply", "src/cart.ts#total"],
  ])("a call through %s is only possible", async (_, node_id, caller) => {
    const { data, text } = await shop("callers", { node_id });
    expect([ids(data.items), ids(data.possible), data.total]).toEqual([[], [caller], 0]);
    expect(text).toMatch(/^Possible/m);
  });

  test("callees list overrides as possible targets", async () => {
    const { data } = await shop("callees", { node_id: "src/cart.ts#total" });
    expect(ids(data.items)).toEqual(["src/money.ts#round", "src/pricing.ts#Rule.apply"]);
    expect(ids(data.possible)).toEqual(["src/pricing.ts#Discount.apply", "src/pricing.ts#Tax.apply"]);
  });

  test("recursion ends, and a function is its own caller", async () => {
    const tool = toolsOn({ "a.ts": "function even() { odd(); even(); }\nfunction odd() { even(); }\n" });
    const { data } = await tool("callers", { node_id: "even", maximum_depth: 1000 });
    expect(ids(data.items)).toEqual(["a.ts#even", "a.ts#odd"]);
  });

  test("no caller is not presented as proof", async () => {
    expect((await shop("callers", { node_id: "unused" })).text).toContain("are not seen");
  });
});

describe("impact", () => {
  const depths = ({ nodes }) => Object.fromEntries(nodes.map(({ id, depth }) => [id, depth]));

  test("a method reaches the callers of what it overrides, and not the other overrides", async () => {
    const { data } = await shop("impact", { node_id: "Discount.apply" });
    expect(depths(data)).toEqual({ "src/cart.ts#total": 1, "src/checkout.ts#checkout": 2, "test/checkout.test.ts": 3 });
    expect(data.complete).toBe(true);
  });

  test("an interface reaches its implementations and the users of its members", async () => {
    const { data, text } = await shop("impact", { node_id: "Rule", max_depth: 1 });
    expect(ids(data.nodes)).toEqual(
      expect.arrayContaining(["src/pricing.ts#Tax", "src/pricing.ts#Tax.apply", "src/cart.ts#total"]),
    );
    expect(data.complete).toBe(false);
    expect(text).toContain("max_depth: 2");
  });

  test("a file reaches its importers", async () => {
    const { data } = await shop("impact", { node_id: "src/cart.ts", max_depth: 1 });
    expect(ids(data.nodes)).toEqual(["src/checkout.ts", "src/checkout.ts#checkout"]);
  });

  test("what a constructor calls reaches the code that makes an instance", async () => {
    const tool = toolsOn({
      "a.ts": "function open() {}\nclass Db { constructor() { open(); } }\nfunction start() { new Db(); }\n",
    });
    expect(ids((await tool("impact", { node_id: "open" })).data.nodes)).toContain("a.ts#start");
  });

  test("possible dependents are counted and left out", async () => {
    const { data, text } = await shop("impact", { node_id: "Report.total2" });
    expect(data).toMatchObject({ nodes: [], possible_count: 1 });
    expect(text).toContain("Left out: 1 possible dependent");
  });
});

describe("call_chain", () => {
  const chain = (from_node_id, to_node_id, more = {}) => shop("call_chain", { from_node_id, to_node_id, ...more });

  test("finds the shortest chain within the depth", async () => {
    const { data } = await chain("checkout", "round");
    expect(ids(data.path)).toEqual(["src/checkout.ts#checkout", "src/cart.ts#total", "src/money.ts#round"]);
    expect((await chain("checkout", "round", { maximum_depth: 1 })).data.found).toBe(false);
  });

  test("never walks a call backwards", async () => {
    expect((await chain("Discount.apply", "total")).data.found).toBe(false);
    expect((await chain("round", "checkout")).text).toContain("the other way");
  });

  test("marks a step that is only possible", async () => {
    const { data, text } = await chain("checkout", "Tax.apply");
    expect(data).toMatchObject({ found: true, certain: false });
    expect(text).toContain("possibly calls src/pricing.ts#Tax.apply at src/cart.ts:4");
  });
});

describe("naming a symbol", () => {
  test.each([
    "src/pricing.ts#Tax.apply",
    "Tax.apply",
    "Tax::apply",
    "pricing.ts#Tax.apply",
    "./src/pricing.ts#Tax.apply",
    " Tax.apply() ",
  ])("%s is understood", async (node_id) =>
    expect((await shop("source_body", { node_id })).data.node_id).toBe("src/pricing.ts#Tax.apply"),
  );

  test.each([
    ["apply", /names 3 symbols[\s\S]*src\/pricing\.ts#Tax\.apply/],
    ["chekout", /Similar: src\/checkout\.ts#checkout/],
    ["src/cart.ts#round", /Similar: src\/money\.ts#round/],
    ["__proto__", /tracedecay_search/],
    ["../../etc/passwd", /No indexed symbol/],
  ])("%s is refused with a way forward", async (node_id, message) => {
    expect(await shop("callers", { node_id })).toMatchObject({ isError: true, text: expect.stringMatching(message) });
  });
});
