import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { unpacked } from "../../bench/lib/corpus.ts";
import { INK, shadesOf, TONES } from "../../src/engine/features/map/page/colours.ts";
import { DISPATCH, HOSTILE, HOSTILE_NAMES, SHOP } from "../engine/features/map/sample.ts";
import { BROWSER_NAMES, launchBrowser, NARROW, openPage, WIDE } from "../support/browser.ts";
import { engineIn } from "../support/engine.ts";
import { pageLists, rowsIn, toolLists } from "../support/map-answers.ts";
import {
  circlesIn,
  drag,
  goBack,
  labelNamed,
  labelsOn,
  namesIn,
  open,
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

const LONG_NAME = "aFunctionWhoseNameIsMuchTooLongForTheRoomThatARowOfThePanelHas";
const importing = (name, next) => [
  `import { ${next} } from "../${next}/${next}.ts";`,
  `export const ${name} = ${next} + 1;`,
];

/** A cycle through three folders, long rows, a test named as code begins, and files for the branch to change. */
const YARD = {
  "yard/rock/rock.ts": importing("rock", "scissors"),
  "yard/scissors/scissors.ts": importing("scissors", "paper"),
  "yard/paper/paper.ts": importing("paper", "rock"),
  [`chime/${LONG_NAME}.ts`]: [
    "export function ringBell() {}",
    "export function peal() {",
    `  function ${LONG_NAME}() {`,
    ...Array(34).fill("    ringBell();"),
    "  }",
    "}",
  ],
  "chime/checks/bell.test.ts": ["function ring() {}"],
  "attic/trunk.ts": ["export function kept() {}", "export function thrownOut() {}"],
  "cellar/wine.ts": ["export function pour() {}", "function corked() {}"],
  "cellar/coal.ts": ["export function shovel() {}"],
  "porch/mat.ts": ["export function wipe() {}"],
  "porch/sign.html": ["<p>Open</p>"],
};

/** An application with a client, a test, a template and a route whose path is markup. */
const HARBOUR = {
  "harbour/app.py": [
    "from flask import Flask, render_template",
    "app = Flask(__name__)",
    '@app.get("/berths/<int:number>")',
    "def show_berth(number):",
    '    return render_template("quay/berth.html")',
    '@app.post("/berths/<int:number>")',
    "def book_berth(number): ...",
    '@app.get("/tides/<img src=x onerror=alert(1)>")',
    "def tides(): ...",
  ],
  "harbour/templates/quay/berth.html": ["<p>{{ number }}</p>"],
  "harbour/tests/test_berths.py": ["def test_shows(client):", '    client.get("/berths/7")'],
  "kiosk/berths.ts": ['export const loadBerth = (n: number) => fetch("/berths/" + n);'],
};

let zod: Awaited<ReturnType<typeof mapped>>;
let shop: typeof zod;
let harbour: typeof zod;
beforeAll(async () => {
  const zodRoot = scratch("zod");
  cpSync(unpacked("zod@4.1.12"), zodRoot, { recursive: true });
  zod = await mapped(zodRoot);

  const root = repository({
    ...SHOP,
    ...HOSTILE,
    ...DISPATCH,
    ...YARD,
    "src/loop/egg.ts": ['import { hen } from "./hen.ts";', "export const egg = hen + 1;", "function forgotten() {}"],
    "src/loop/hen.ts": ['import { egg } from "./egg.ts";', "export const hen = egg + 1;"],
  });
  git(root, "checkout", "-qb", "work");
  const token = SHOP["src/auth/token.ts"].map((line) => line.replace("===", "=="));
  rmSync(join(root, "cellar/coal.ts"));
  writeFiles(root, {
    "src/auth/token.ts": token,
    "attic/trunk.ts": ["export function kept() {}"],
    "porch/mat.ts": ["// For muddy boots.", "export function wipe() {}"],
    "porch/sign.html": ["<p>Closed</p>"],
  });
  shop = await mapped(root);
  harbour = await mapped(repository(HARBOUR));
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
  const onHarbour = (use) => on(() => harbour, use);
  const onShop = (use, options) => on(() => shop, use, options);

  test(
    "the main parts are named, with no title over another and no test among them",
    onZod(async (page) => {
      expect((await namesIn(page, "Folders")).slice(0, 3).sort()).toEqual(["classic", "core", "v3"]);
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
        const [folder, file, lines] = row.querySelector(".where").children;
        const isWhole = file.scrollWidth <= file.clientWidth;
        return {
          text: file.textContent + lines.textContent,
          isWhole,
          isFolderCut: folder.scrollWidth > folder.clientWidth,
        };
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
      await goBack(page);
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
        const shown = await picture(page);
        expect(pictures.has(shown), overlay).toBe(false);
        pictures.add(shown);
      };
      await switchOn("Branch");
      expect(await namesIn(page, "Changed")).toEqual(["verifyToken"]);
      expect(await namesIn(page, "No test reaches")).toEqual(["verifyToken"]);
      expect(await namesIn(page, "Reached")).toEqual(["Session.refresh", "authenticateUser", "checkout"]);
      await switchOn("Cycles");
      expect(await namesIn(page, "Import cycles")).toHaveLength(2);
      await switchOn("Dead code");
      expect((await rowsIn(page, "Unused")).map((row) => row.name)).toContain("forgotten");
      await switchOn("Hot spots");
      const { ranking } = (await shop.tool("tracedecay_hotspots", { limit: 5 })).data;
      expect((await rowsIn(page, "Hottest")).slice(0, 5).map(({ id }) => id)).toEqual(ranking.map(({ id }) => id));
    }),
  );

  const isInside = (point, { x, y, r }) => Math.hypot(point.x - x, point.y - y) < r;
  /** The titles inside the circles that are ringed in `colour`. */
  async function titlesRinged(page, colour) {
    const rings = await circlesIn(page, colour);
    const inside = (await labelsOn(page)).filter((label) => rings.some((ring) => isInside(label, ring)));
    return inside
      .map(({ text }) => text)
      .filter((text) => !/^\d+ files?$/.test(text))
      .sort();
  }

  test(
    "a cycle opens alone, with its files framed and listed in order",
    onShop(async (page) => {
      await press(page, "Cycles");
      const cycles = await rowsIn(page, "Import cycles");
      await open(page, "Import cycles", cycles.find(({ note }) => note === "3 files").name);
      await page.reload();
      await settled(page);
      const steps = await rowsIn(page, "In this cycle");
      const files = steps.map(({ id }) => id.split("/").at(-1));
      expect(files.toSorted()).toEqual(["paper.ts", "rock.ts", "scissors.ts"]);
      expect(files.at(files.indexOf("rock.ts") - 1)).toBe("paper.ts");
      expect(steps.map(({ note }) => note)).toEqual([1, 2, 0].map((next) => `imports ${files[next]}`));
      const numbered = files.map((file, position) => `${position + 1}. ${file}`);
      expect((await labelsOn(page)).map(({ text }) => text)).toEqual(expect.arrayContaining(numbered));
      const rings = await circlesIn(page, TONES.fault);
      expect(rings.filter(({ r }) => r > 20).length).toBeGreaterThanOrEqual(3);

      await open(page, "In this cycle", numbered[1]);
      expect(await rowsIn(page, "Import cycles")).toMatchObject([{ note: "3 files" }]);
    }),
  );

  test(
    "with an overlay on, a symbol's impact is marked as it is without",
    onShop(async (page) => {
      const impactOf = async (name) => {
        await search(page, name);
        await page.click(".reach");
        await settled(page);
        return circlesIn(page, shadesOf(TONES.impact).solid);
      };
      const plain = await impactOf("createInvoice");
      expect(plain).not.toEqual([]);
      for (const overlay of ["Branch", "Dead code"]) {
        await press(page, overlay);
        expect(await impactOf("createInvoice")).toEqual(plain);
        expect(await circlesIn(page, shadesOf(TONES.fault).solid)).toEqual([]);
      }
    }),
  );

  test(
    "Branch marks removals and every changed file, and an opened finding keeps its mark and reason",
    onShop(async (page) => {
      await press(page, "Branch");
      expect(await titlesRinged(page, TONES.fault)).toEqual(["attic", "cellar"]);
      expect(await titlesRinged(page, TONES.subject)).toEqual(["porch"]);
      expect(await namesIn(page, "Removed")).toEqual(["coal.ts", "thrownOut", "shovel"]);
      expect(await rowsIn(page, "Other changed files")).toMatchObject([
        { where: "porch/mat.ts", note: "no symbol changed" },
        { where: "porch/sign.html", note: "changed" },
      ]);
      await open(page, "Removed", "shovel");
      expect(await selection(page)).toEqual(["cellar", "cellar/"]);
      expect(await namesIn(page, "Removed")).toEqual(["coal.ts", "shovel"]);

      await goBack(page);
      await open(page, "Changed", "verifyToken");
      expect(await textsOf(page, ".reason")).toEqual(["No test reaches", "Changed: modified"]);
      expect(await circlesIn(page, TONES.warning)).toHaveLength(1);
    }),
  );

  test(
    "a symbol stands large in the middle, and each neighbour is named in its colour, clear of the others",
    onZod(async (page) => {
      for (const name of [
        "core/util.ts#floatSafeRemainder",
        "core/util.ts#normalizeParams",
        "core/util.ts#getEnumValues",
        "core/util.ts#isPlainObject",
      ]) {
        await search(page, name);
        const [selected] = await circlesIn(page, INK.text);
        const middle = await page.$eval("canvas", (canvas) => {
          const { x, y, width, height } = canvas.getBoundingClientRect();
          return { x: x + width / 2, y: y + height / 2 };
        });
        expect(isInside(middle, selected), name).toBe(true);
        expect(selected.r).toBeGreaterThan(10);
        const labels = await labelsOn(page);
        const rings = [selected, ...(await circlesIn(page, INK.incoming)), ...(await circlesIn(page, INK.outgoing))];
        const crosses = (label, ring) => {
          const gap = (axis, size) => Math.max(Math.abs(label[axis] - ring[axis]) - size / 2, 0);
          return (
            Math.hypot(gap("x", label.width), gap("y", label.height)) < ring.r &&
            Math.hypot(label.x - ring.x, label.y - ring.y) > 2
          );
        };
        expect(
          labels.filter((label) => rings.some((ring) => ring.r < 60 && crosses(label, ring))),
          name,
        ).toEqual([]);
      }
      const named = async (colour) =>
        (await labelsOn(page)).filter((label) => label.colour === colour).map(({ text }) => text);
      expect(await named(INK.incoming)).toEqual(expect.arrayContaining(await namesIn(page, "Callers")));
      expect(await named(INK.outgoing)).toEqual(["isObject"]);
    }),
  );

  test(
    "Back returns to the same place in a long list",
    onZod(async (page) => {
      await search(page, "core/util.ts#normalizeParams");
      const { length } = await rowsIn(page, "Callers");
      const row = (await page.$$('section[aria-label="Callers"] .row'))[length - 5];
      await row.scrollIntoView();
      const scrolled = () => page.$eval("#panel", (panel) => panel.scrollTop);
      const before = await scrolled();
      expect(before).toBeGreaterThan(WIDE.height);
      await row.click();
      expect(await scrolled()).toBe(0);
      await goBack(page);
      expect(await scrolled()).toBe(before);
      expect(await namesIn(page, "Callers")).toHaveLength(length);
    }),
  );

  test(
    "a long row keeps its line numbers, and the count of the rest opens them",
    onShop(async (page) => {
      const all = `Lines ${Array.from({ length: 34 }, (_, position) => position + 4).join(", ")}`;
      for (const [name, title] of [
        ["ringBell", "Callers"],
        ["peal", "Called from inside it"],
      ]) {
        await search(page, name);
        const row = `section[aria-label="${title}"] .row`;
        const isWhole = await page.$eval(`${row} .lines:has(.rest)`, (lines) => {
          const { left, right, top } = lines.getBoundingClientRect();
          return [left + 1, right - 1].every((x) => lines.contains(document.elementFromPoint(x, top + 5)));
        });
        expect(isWhole, title).toBe(true);
        expect(await textsOf(page, `${row} .rest`)).toEqual(["+31"]);
        await page.click(`${row} .rest`);
        expect(await textsOf(page, ".all-lines")).toEqual([all]);
        expect((await selection(page))[0]).toBe(name);
      }
    }),
  );

  test(
    "search finds folders and lists hidden tests last, and a group that leaves the map is let go",
    onShop(async (page) => {
      await search(page, "ring");
      expect((await selection(page))[0]).toBe("ringBell");
      await search(page, "src");
      expect((await namesIn(page, "Contains")).length).toBeGreaterThan(3);
      for (const [folder, control] of [
        ["src/billing", "Communities"],
        ["checks", "Tests"],
      ]) {
        await search(page, folder);
        expect((await selection(page))[1]).toContain(`${folder}/`);
        await press(page, control);
        expect(await selection(page)).toEqual([]);
        expect(await page.$eval("#panel", (panel) => panel.textContent)).not.toContain("This map has no");
      }
    }),
  );

  test(
    "a typed URL selects its handler, with clients and tests apart, as the tools answer",
    onHarbour(async (page) => {
      const call = async (tool, args) => (await harbour.tool(`tracedecay_${tool}`, args)).data;
      await search(page, "POST /berths/3");
      expect((await selection(page))[0]).toBe("book_berth");
      await search(page, "/berths/3");
      expect((await selection(page))[0]).toBe("show_berth");
      await search(page, "get http://localhost:5000/berths/3?tide=low");
      expect(await namesIn(page, "Routes")).toEqual(["GET /berths/<int:number>"]);
      expect(await namesIn(page, "Clients")).toEqual(["loadBerth"]);
      expect(await namesIn(page, "Tests")).toEqual(["test_shows"]);
      const colours = Object.fromEntries((await labelsOn(page)).map(({ text, colour }) => [text, colour]));
      expect(colours).toMatchObject({ loadBerth: INK.incoming, test_shows: TONES.subject });
      expect(await pageLists(page, "harbour/app.py#show_berth")).toEqual(await toolLists(call, "GET /berths/3"));
      await search(page, "quay/berth.html");
      expect(await namesIn(page, "Users")).toEqual(["show_berth"]);
    }),
  );

  test(
    "the list of routes leads to a handler, and a path stays text",
    onHarbour(async (page) => {
      await press(page, "Routes");
      await open(page, "Routes", "GET /tides/<img src=x onerror=alert(1)>");
      expect((await selection(page))[0]).toBe("tides");
      expect(await namesIn(page, "Routes")).toEqual(["GET /tides/<img src=x onerror=alert(1)>"]);
      expect(await textsOf(page, "img")).toEqual([]);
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
