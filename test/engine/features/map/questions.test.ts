import { existsSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { engineIn } from "../../../support/engine.ts";
import { repository, writeFiles } from "../../../support/project.ts";
import { HOSTILE, SHOP } from "./sample.ts";

const shop = engineIn(repository({ ...SHOP, ...HOSTILE }));
const crowd = engineIn(
  repository({
    "hub.ts": "export function logEvent() {}",
    "users.ts": [
      'import { logEvent } from "./hub.ts";',
      ...Array.from({ length: 300 }, (_, number) => `export function 用户${number}() { logEvent(); }`),
    ],
  }),
);

describe("mindplace_query", () => {
  test("answers with the matches, their neighbours and true arrows, and builds nothing", async () => {
    const { text, data } = await shop.tool("mindplace_query", { question: "How is a user's password checked?" });
    expect(data.symbols[0]).toMatchObject({ id: "src/auth/login.ts#authenticateUser", depth: 0 });
    expect(data.edges).toContainEqual({
      source: "src/billing/checkout.ts#checkout",
      target: "src/auth/login.ts#authenticateUser",
      relation: "calls",
    });
    expect(text).toMatch(/- src\/billing\/checkout.ts#checkout .*\n {2}calls authenticateUser/);
    expect(text).not.toContain("alone");
    expect(existsSync(join(shop.root, "graph-out"))).toBe(false);
  });

  test.each([100, 500, 2000])("keeps a budget of %i tokens and counts what it left out", async (budget) => {
    const { text, data } = await crowd.tool("mindplace_query", { question: "logEvent", budget });
    expect(Buffer.byteLength(text)).toBeLessThanOrEqual(budget * 4);
    expect(Buffer.byteLength(text)).toBeGreaterThan(budget * 2);
    expect(data.symbols[0].name).toBe("logEvent");
    expect(data.symbols.length + data.omitted).toBeGreaterThanOrEqual(301);
    expect(text).toContain(`Left out to keep the budget: ${data.omitted} symbols`);
  });

  test("finds a part of a Chinese name", async () => {
    const { data } = await shop.tool("mindplace_query", { question: "寻路" });
    expect(data.symbols[0].name).toBe("寻路服务");
  });

  test.each(["xylophone", "?!", " "])("says so when nothing matches %j", async (question) => {
    const { text, data, isError } = await shop.tool("mindplace_query", { question });
    expect({ isError, symbols: data.symbols }).toEqual({ isError: false, symbols: [] });
    expect(text).toContain("Nothing in the code matches");
  });
});

describe("mindplace_explain", () => {
  test("shows the place, the community, callers and callees", async () => {
    const { text } = await shop.tool("mindplace_explain", { name: "verifyToken" });
    expect(text).toContain("function at src/auth/token.ts:2");
    expect(text).toMatch(/Community: auth: .*Connections: 2\./);
    expect(text).toContain("## Called by (1)\n- src/auth/session.ts#Session.refresh (line 3)");
    expect(text).toContain("## Calls (1)\n- src/auth/token.ts#signToken (line 1)");
  });

  test.each([
    ["Session.refresh", "src/auth/session.ts#Session.refresh"],
    ["tax.ts", "src/billing/tax.ts"],
    ["authenticate", "src/auth/login.ts#authenticateUser"],
    ["CREATEINVOICE", "src/billing/invoice.ts#createInvoice"],
    ["__proto__", "names.ts#names.__proto__"],
  ])("takes %s for %s", async (name, id) => {
    expect((await shop.tool("mindplace_explain", { name })).data.symbol.id).toBe(id);
  });

  test("explains the most used namesake and lists the others", async () => {
    const { tool } = engineIn(repository({ "a.ts": "export function run() {}", "b.ts": "function run() {}\nrun();" }));
    const { text } = await tool("mindplace_explain", { name: "run" });
    expect(text).toMatch(/^# b.ts#run\n/);
    expect(text).toContain('## Other matches for "run" (1)\n- a.ts#run');
  });

  test("refuses a misspelt name and suggests the right one", async () => {
    const { text, isError } = await shop.tool("mindplace_explain", { name: "verifyTokan" });
    expect(isError).toBe(true);
    expect(text).toContain("src/auth/token.ts#verifyToken");
  });

  test("cuts a long list and names the tool for the rest", async () => {
    const { text } = await crowd.tool("mindplace_explain", { name: "logEvent" });
    expect(text).toContain("## Called by (300)");
    expect(text).toContain("- 285 more; see tracedecay_callers.");
  });
});

test("both tools see an edit made after the last build", async () => {
  const { root, tool } = engineIn(repository(SHOP));
  await tool("mindplace_build", { noViz: true });
  expect((await tool("mindplace_explain", { name: "alone" })).data.community.name).toBe("unlinked files");
  writeFiles(root, {
    "scripts/refund.ts": 'import { alone } from "./alone.ts";\nexport function refund() { alone(); }',
  });
  expect((await tool("mindplace_query", { question: "refund" })).data.symbols[0].name).toBe("refund");
  const { data } = await tool("mindplace_explain", { name: "alone" });
  expect(data.community.name).toBe("scripts: alone, refund");
  expect(data.connections).toMatchObject([{ symbol: { name: "refund" }, relation: "calls", direction: "incoming" }]);
});
