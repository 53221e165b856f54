import { expect, test } from "vitest";
import { writeFiles } from "../../../support/project.ts";
import { ids, popular, SHOP, toolsOn } from "../shop.ts";

const FILES = {
  ...SHOP,
  "src/net.ts": [
    "/** Waits longer after each failed attempt. */",
    "export function backoff(attempt: number) { return 2 ** attempt; }",
    "export function loadConfig() {}",
    "export function setTimeoutLimit() {}",
    "export function when() {}",
  ],
  "test/net.test.ts": [
    'import { backoff } from "../src/net";',
    "// Waits longer after each failed attempt.",
    "backoff(1);",
  ],
  "示例.ts": "export class 寻路服务 {}\n",
  "маршрут.ts": "export function построитьМаршрут() {}\n",
};
const project = toolsOn(FILES);

test.each([
  ["how long do we wait after attempts that fail?", "src/net.ts#backoff"],
  ["which tests cover waiting after a failed attempt?", "test/net.test.ts"],
  ["where is the configuration loaded", "src/net.ts#loadConfig"],
  ["setTimeoutLimit ignores the price of a discount", "src/net.ts#setTimeoutLimit"],
  ["Tax.apply", "src/pricing.ts#Tax.apply"],
  ["when", "src/net.ts#when"],
  ["寻路服务", "示例.ts#寻路服务"],
  ["寻路是怎么实现的", "示例.ts#寻路服务"],
  ["построение маршрута", "маршрут.ts#построитьМаршрут"],
  ['"round" AND (cents*) NEAR: -', "src/money.ts#round"],
])("%s finds %s first", async (task, id) => {
  expect((await project("context", { task })).data.symbols[0].id).toBe(id);
  expect((await project("search", { query: task })).data.results[0].id).toBe(id);
});

test("locations and relations come before excerpts, which can be left out", async () => {
  const { text } = await project("context", { task: "round to cents" });
  expect(text).toMatch(
    /src\/money\.ts#round \(function, L2-4\).*\n {2}used by src\/cart\.ts#total[\s\S]*\n3 {3}return Math\.round/,
  );
  expect((await project("context", { task: "round to cents", include_code: false })).text).not.toContain("Math.round");
});

test("the excerpt of a long function shows the lines that the task is about", async () => {
  const steps = Array.from({ length: 600 }, (_, index) =>
    index === 400 ? "  verifyChecksum();" : `  step(${index});`,
  );
  const { text } = await toolsOn({ "a.ts": ["function install() {", ...steps, "}"] })("context", {
    task: "verify checksum",
    max_tokens: 200,
  });
  expect(text).toMatch(/^1 function install[\s\S]*^…$[\s\S]*^402 {3}verifyChecksum/m);
});

const crowded = toolsOn(popular(300));

test.each([1, 40, 100, 300, 2000])(
  "a budget of %i tokens is kept, and the text names every symbol",
  async (max_tokens) => {
    const { text, data } = await crowded("context", { task: "log an incoming request", max_tokens, max_nodes: 500 });
    expect(text.length).toBeLessThanOrEqual(Math.max(4 * max_tokens, 100));
    expect(data.symbols.length).toBeGreaterThan(0);
    for (const id of ids(data.symbols)) expect(text).toContain(id);
  },
);

test.each(["zzzzqqq", "?!"])("%s finds nothing, and says what to try", async (task) => {
  expect(await project("context", { task })).toMatchObject({
    isError: false,
    data: { symbols: [] },
    text: expect.stringContaining("tracedecay_grep"),
  });
});

test("a part of a word finds names that contain it", async () => {
  expect(ids((await project("search", { query: "backo" })).data.results)).toEqual(["src/net.ts#backoff"]);
});

test("an index that was edited answers like a fresh one", async () => {
  const edited = toolsOn({ ...FILES, "src/money.ts": "export const price = 'price rule apply';\n" });
  const args = { task: "apply a rule to the price and round it" };
  await edited("context", args);
  writeFiles(edited.root, FILES);
  expect(await edited("context", args)).toEqual(await project("context", args));
});
