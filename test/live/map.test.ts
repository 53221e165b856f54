import { cpSync } from "node:fs";
import { join } from "node:path";
import type { Browser } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { unpacked } from "../../bench/lib/corpus.ts";
import { HOSTILE, HOSTILE_NAMES, SHOP } from "../engine/map/sample.ts";
import { launchBrowser, openPage } from "../support/browser.ts";
import { engineAt, repository, scratch } from "../support/project.ts";

let browser: Browser;
beforeAll(async () => {
  browser = await launchBrowser();
});
afterAll(() => browser?.close());

function buildPage(root) {
  const { text, isError } = engineAt(root).tool("mindplace_build");
  expect(isError, text).toBe(false);
  return join(root, "graph-out/graph.html");
}

/** Runs `use` on a page, which must raise no error, open no dialog and request nothing. */
async function withPage(file, use) {
  const { page, trouble } = await openPage(browser, file, { reducedMotion: "reduce" });
  await settled(page);
  await use(page);
  expect(trouble).toEqual([]);
  await page.close();
}

const settled = (page) =>
  page.evaluate(async () => {
    for (let frame = 0; frame < 6; frame++) await new Promise(requestAnimationFrame);
  });

async function search(page, text, ...keys) {
  await page.keyboard.press("/");
  await page.keyboard.insertText(text);
  for (const key of [...keys, "Enter"]) await page.keyboard.press(key);
  await settled(page);
}

const selection = (page) => page.locator(".selection h2, .selection .location").allTextContents();
const namesIn = (page, title) =>
  page.getByRole("region", { name: title, exact: true }).locator(".name").allTextContents();
const picture = (page) => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());

async function centreOf(page) {
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function drag(page, { x, y }, distance) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + distance, y, { steps: 4 });
  await page.mouse.up();
  await settled(page);
}

describe("zod 4.1.12", () => {
  let file: string;
  beforeAll(() => {
    const root = scratch("zod");
    cpSync(unpacked("zod@4.1.12"), root, { recursive: true });
    file = buildPage(root);
  });

  test("opens on an overview, and a search selects a node", () =>
    withPage(file, async (page) => {
      expect((await namesIn(page, "Communities")).length).toBeGreaterThan(2);
      const overview = await picture(page);
      await search(page, "normalizeParams");
      expect(await selection(page)).toEqual(["normalizeParams", "src/v4/core/util.ts:498"]);
      expect((await namesIn(page, "Callers")).length).toBeGreaterThan(0);
      expect(await namesIn(page, "Affected files")).toContain("api.ts");
      expect((await picture(page)) === overview).toBe(false);
    }));

  test("zooms and pans, and Fit returns to the overview", () =>
    withPage(file, async (page) => {
      const overview = await picture(page);
      await drag(page, await centreOf(page), 150);
      const panned = await picture(page);
      await page.mouse.wheel(0, -600);
      await settled(page);
      expect(new Set([overview, panned, await picture(page)]).size).toBe(3);
      await page.getByRole("button", { name: "Fit" }).click();
      await expect.poll(async () => (await picture(page)) === overview).toBe(true);
    }));
});

describe("a small project", () => {
  let file: string;
  beforeAll(() => {
    file = buildPage(repository({ ...SHOP, ...HOSTILE }));
  });

  test("shows callers, callees and impact, and Back and a reload keep the selection", () =>
    withPage(file, async (page) => {
      await search(page, "verifyToken");
      expect(await namesIn(page, "Callers")).toEqual(["Session.refresh"]);
      expect(await namesIn(page, "Callees")).toEqual(["signToken"]);
      expect(await page.locator(".reach").textContent()).toContain("3 symbols in 3 files");
      await page.getByRole("region", { name: "Callees" }).getByRole("button").first().click();
      expect(await selection(page)).toEqual(["signToken", "src/auth/token.ts:1"]);
      await page.goBack();
      await page.reload();
      expect(await selection(page)).toEqual(["verifyToken", "src/auth/token.ts:2"]);
    }));

  test("moves through the matches with the arrow keys", () =>
    withPage(file, async (page) => {
      await search(page, "token", "ArrowDown");
      expect(await selection(page)).toEqual(["signToken", "src/auth/token.ts:1"]);
      await page.keyboard.press("Escape");
      expect(await selection(page)).toEqual([]);
    }));

  test("drags the selected circle, which a click then finds in its new place", () =>
    withPage(file, async (page) => {
      await search(page, "alone");
      const centre = await centreOf(page);
      await drag(page, centre, 200);
      await page.mouse.click(centre.x, centre.y);
      expect(await selection(page)).toEqual(["alone.ts", "scripts/alone.ts"]);
      await page.mouse.click(centre.x + 200, centre.y);
      expect(await selection(page)).toEqual(["alone", "scripts/alone.ts:1"]);
    }));

  test("groups by folder", () =>
    withPage(file, async (page) => {
      await page.getByText("Folders").click();
      expect(await namesIn(page, "Folders")).toEqual(["src/auth/", "src/billing/", "./", "scripts/"]);
    }));

  test("shows hostile names as text", () =>
    withPage(file, async (page) => {
      for (const name of [...HOSTILE_NAMES, "寻路服务"]) {
        await search(page, name);
        expect((await selection(page))[0].replace(/^names\./, "")).toBe(name);
      }
      expect(await page.locator("img").count()).toBe(0);
      expect(await page.locator("script").count()).toBe(3);
    }));

  test("has a policy that stops a script which is not its own", async () => {
    const { page, trouble } = await openPage(browser, file);
    await page.evaluate(() =>
      document.body.append(Object.assign(document.createElement("script"), { text: "alert(1)" })),
    );
    await expect.poll(() => trouble).toEqual([expect.stringContaining("Content Security Policy")]);
  });
});
