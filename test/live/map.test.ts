import { cpSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { unpacked } from "../../bench/lib/corpus.ts";
import { DISPATCH, HOSTILE, HOSTILE_NAMES, SHOP } from "../engine/features/map/sample.ts";
import { BROWSER_NAMES, launchBrowser, NARROW, openPage, WIDE } from "../support/browser.ts";
import { engineIn } from "../support/engine.ts";
import { pageLists, rowsIn, toolLists } from "../support/map-answers.ts";
import {
  drag,
  labelNamed,
  labelsOn,
  namesIn,
  picture,
  press,
  search,
  selection,
  settled,
  textsOf,
} from "../support/map-page.ts";
import { git, repository, scratch, writeFiles } from "../support/project.ts";

async function mapped(root) {
  const engine = engineIn(root);
  const { text, isError } = await engine.tool("mindplace_build");
  expect(isError, text).toBe(false);
  return { ...engine, file: join(root, "graph-out/graph.html") };
}

let zod: Awaited<ReturnType<typeof mapped>>;
let shop: typeof zod;
beforeAll(async () => {
  const zodRoot = scratch("zod");
  cpSync(unpacked("zod@4.1.12"), zodRoot, { recursive: true });
  zod = await mapped(zodRoot);

  const root = repository({
    ...SHOP,
    ...HOSTILE,
    ...DISPATCH,
    "src/loop/egg.ts": ['import { hen } from "./hen.ts";', "export const egg = hen + 1;", "function forgotten() {}"],
    "src/loop/hen.ts": ['import { egg } from "./egg.ts";', "export const hen = egg + 1;"],
  });
  git(root, "checkout", "-qb", "work");
  const token = SHOP["src/auth/token.ts"].map((line) => line.replace("===", "=="));
  shop = await mapped(writeFiles(root, { "src/auth/token.ts": token }));
});

describe.each(BROWSER_NAMES)("in %s", (name) => {
  let browser: Awaited<ReturnType<typeof launchBrowser>>;
  beforeAll(async () => {
    browser = await launchBrowser(name);
  });
  afterAll(() => browser?.close());

  /** A test on a new page, which must raise no error, open no dialog and request nothing. */
  const on = (project, use, options) => async () => {
    const { page, trouble } = await openPage(browser, project().file, options);
    await settled(page);
    await use(page);
    expect(trouble).toEqual([]);
    await page.close();
  };
  const onZod = (use, options) => on(() => zod, use, options);
  const onShop = (use, options) => on(() => shop, use, options);

  test(
    "the main parts are named, with no title over another and no test among them",
    onZod(async (page) => {
      expect((await namesIn(page, "Folders")).slice(0, 3)).toEqual(["core", "v3", "classic"]);
      for (const grouping of ["Folders", "Communities"]) {
        await press(page, grouping);
        const labels = await labelsOn(page);
        const covers = (a, b) =>
          a !== b && 2 * Math.abs(a.x - b.x) < a.width + b.width && 2 * Math.abs(a.y - b.y) < a.height + b.height;
        expect(labels.length).toBeGreaterThan(5);
        expect(labels.filter((a) => labels.some((b) => covers(a, b)))).toEqual([]);
        expect(labels.filter(({ text }) => /test/.test(text))).toEqual([]);
      }
      const central = await rowsIn(page, "Most central");
      expect(central.filter(({ id }) => /test/.test(id))).toEqual([]);
      expect(central).toHaveLength(30);
    }),
  );

  test(
    "a folder opens on a click and lists its dependencies, and tests wait until asked for",
    onShop(async (page) => {
      expect(await page.title()).toBe("corner-shop · Mind place");
      expect(await labelNamed(page, "tax.ts")).toBeUndefined();
      const { x, y } = await labelNamed(page, "billing");
      await page.mouse.click(x, y);
      await settled(page);
      expect(await labelNamed(page, "tax.ts")).toBeDefined();
      expect(await namesIn(page, "Uses")).toEqual(["auth"]);
      expect(await namesIn(page, "Contains")).not.toContain("tax.test.ts");
      await press(page, "Tests");
      expect(await namesIn(page, "Contains")).toContain("tax.test.ts");
    }),
  );

  test(
    "every symbol's lists equal the tools' answers",
    onShop(async (page) => {
      const call = async (tool, args) => (await shop.tool(`tracedecay_${tool}`, args)).data;
      const symbols = (await shop.graph()).nodes.filter(({ type, id }) => type !== "file" && id.startsWith("src/"));
      for (const { id } of symbols) expect(await pageLists(page, id), id).toEqual(await toolLists(call, id));
      expect(symbols.length).toBeGreaterThan(15);
    }),
  );

  test(
    "nested calls, calls through a base class and the line of each call are shown, with tests apart",
    onShop(async (page) => {
      await search(page, "measure()");
      expect(await rowsIn(page, "Called from inside it")).toMatchObject([{ name: "addTax", note: "by priced at L4" }]);
      await search(page, "Square::area");
      expect((await namesIn(page, "Possible callers")).sort()).toEqual(["guess", "measure"]);
      expect(await namesIn(page, "Impact")).toEqual(["measure", "guess"]);

      const location = await page.$eval("section.impact .row", (row) => {
        const [file, folder] = [row.querySelector(".file"), row.querySelector(".folder")];
        const isWhole = file.getBoundingClientRect().right <= row.getBoundingClientRect().right;
        return { text: file.textContent, isWhole, isFolderCut: folder.scrollWidth > folder.clientWidth };
      });
      expect(location).toEqual({ text: "measure.ts:5", isWhole: true, isFolderCut: true });

      await search(page, "addTax");
      expect(await namesIn(page, "Impact")).not.toContain("checkTax");
      expect(await textsOf(page, "section.impact .more:not([hidden])")).toEqual(["1 in tests"]);
    }),
  );

  test(
    "search takes what the tools take, and the arrow keys move through its matches",
    onShop(async (page) => {
      const found = {
        "src/auth/session.ts:3": ["Session.refresh", "src/auth/session.ts:3"],
        "./src/auth/login.ts": ["login.ts", "src/auth/login.ts"],
        "signToken()": ["signToken", "src/auth/token.ts:1"],
        "Oven::warm": ["Oven.warm", "oven/lib.rs:3"],
      };
      for (const [query, heading] of Object.entries(found)) {
        await search(page, query);
        expect(await selection(page)).toEqual(heading);
      }
      await search(page, "token", "ArrowDown");
      expect(await selection(page)).toEqual(["signToken", "src/auth/token.ts:1"]);
      await page.keyboard.press("Escape");
      expect(await selection(page)).toEqual([]);
    }),
  );

  test(
    "a click on a label selects its place, and a double click navigates once",
    onZod(async (page) => {
      await search(page, "finalizeIssue");
      const steps = () => page.evaluate(() => history.length);
      const before = await steps();
      const { x, y } = await labelNamed(page, "handleMapResult");
      await page.mouse.click(x, y, { count: 2 });
      expect((await selection(page))[0]).toBe("handleMapResult");
      expect(await steps()).toBe(before + 1);

      const [callee] = await namesIn(page, "Callees");
      await page.click('section[aria-label="Callees"] .row', { count: 2 });
      expect((await selection(page))[0]).toBe(callee);
      expect(await steps()).toBe(before + 2);
    }),
  );

  test(
    "the address keeps the grouping, the switches and the selection, through Back and a reload",
    onShop(async (page) => {
      await press(page, "Communities");
      await press(page, "Tests");
      await search(page, "verifyToken");
      const shared = await picture(page);
      await search(page, "alone");
      await page.evaluate(() => new Promise((done) => addEventListener("popstate", done, history.back())));
      await page.reload();
      await settled(page);
      expect(await selection(page)).toEqual(["verifyToken", "src/auth/token.ts:2"]);
      expect(await textsOf(page, "footer label:has(:checked)")).toEqual(["Communities", "Tests"]);
      expect((await picture(page)) === shared).toBe(true);
    }),
  );

  test(
    "a narrow window refits the map and shows the whole key",
    onShop(async (page) => {
      const parts = async () => (await labelsOn(page)).map(({ text }) => text);
      await page.setViewport(NARROW);
      await settled(page);
      expect(await parts()).toEqual(expect.arrayContaining(["auth", "billing", "shapes"]));
      await search(page, "verifyToken");
      const rightEdges = await page.$$eval("#key span, footer .segments", (found) =>
        found.map((node) => node.getBoundingClientRect().right),
      );
      expect(await textsOf(page, "#key span")).toHaveLength(3);
      expect(Math.max(...rightEdges)).toBeLessThanOrEqual(NARROW.width);
      await page.setViewport(WIDE);
      await settled(page);
      expect(await parts()).toContain("verifyToken");
    }),
  );

  test(
    "it pans and zooms, Fit returns, and a dragged circle stays where it was put",
    onShop(async (page) => {
      const corner = { x: 360, y: 10 };
      const overview = await picture(page);
      await drag(page, corner, 150);
      const panned = await picture(page);
      await page.mouse.wheel({ deltaY: -300 });
      await expect.poll(async () => new Set([overview, panned, await picture(page)]).size).toBe(3);
      await press(page, "Fit");
      await expect.poll(async () => (await picture(page)) === overview).toBe(true);

      await search(page, "alone");
      const start = await labelNamed(page, "alone");
      await drag(page, start, 100);
      expect(await labelNamed(page, "alone")).toMatchObject({ x: start.x + 100, y: start.y });
    }),
  );

  test(
    "overlays show the branch's change, cycles, dead code and hot spots",
    onShop(async (page) => {
      const pictures = new Set([await picture(page)]);
      const switchOn = async (overlay) => {
        await press(page, overlay);
        pictures.add(await picture(page));
      };
      await switchOn("Branch");
      expect(await namesIn(page, "Changed")).toEqual(["verifyToken"]);
      expect(await namesIn(page, "No test reaches")).toEqual(["verifyToken"]);
      expect(await namesIn(page, "Reached")).toEqual(["Session.refresh", "authenticateUser", "checkout"]);
      await switchOn("Cycles");
      expect((await namesIn(page, "In a cycle")).sort()).toEqual(["egg.ts", "hen.ts"]);
      await switchOn("Dead code");
      expect((await rowsIn(page, "Unused")).map((row) => row.name)).toContain("forgotten");
      await switchOn("Hot spots");
      const { ranking } = (await shop.tool("tracedecay_hotspots", { limit: 5 })).data;
      expect((await rowsIn(page, "Hottest")).slice(0, 5).map(({ id }) => id)).toEqual(ranking.map(({ id }) => id));
      expect(pictures.size).toBe(5);
    }),
  );

  test(
    "hostile names stay text",
    onShop(async (page) => {
      for (const hostile of [...HOSTILE_NAMES, "寻路服务"]) {
        await search(page, hostile);
        expect((await selection(page))[0].replace(/^(names|Square)\./, "")).toBe(hostile);
      }
      expect(await textsOf(page, "img")).toEqual([]);
      expect(await textsOf(page, "script")).toHaveLength(2);
    }),
  );

  test("the policy stops a script that is not the page's own", async () => {
    const { page } = await openPage(browser, shop.file);
    await page.evaluate(() =>
      document.body.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" })),
    );
    expect(await page.title()).toBe("corner-shop · Mind place");
  });
});
