/** How long a map takes to build and open, and its frame times while panning.   tsx bench/map.ts [npm:effect@3.18.4 | large] */
import { cpSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Page } from "puppeteer-core";
import { launchBrowser, openPage } from "../test/support/browser.ts";
import { commitAll, scratch } from "./lib/corpus.ts";
import { product } from "./lib/engines.ts";
import { timed } from "./lib/measure.ts";
import { median, oneDecimal } from "./lib/script.ts";
import { checkOutSpec, downloaded } from "./lib/sources.ts";

const FRAMES = 180;
const FLIGHT_MS = 1000;

/** Drags in a circle, one move per frame. Returns the time between frames, which includes drawing the pixels. */
function pan(page: Page): Promise<number[]> {
  return page.$eval(
    "canvas",
    async (canvas, frames) => {
      const { left, top } = canvas.getBoundingClientRect();
      const start = { bubbles: true, view: window, buttons: 1, clientX: left + 20, clientY: top + 20 };
      canvas.dispatchEvent(new MouseEvent("mousedown", start));
      const times: number[] = [];
      for (let frame = 0; frame <= frames; frame++) {
        const angle = (2 * Math.PI * frame) / frames;
        const at = {
          clientX: start.clientX + 150 * Math.sin(angle),
          clientY: start.clientY + 150 * (1 - Math.cos(angle)),
        };
        canvas.dispatchEvent(new MouseEvent("mousemove", { ...start, ...at }));
        times.push(await new Promise(requestAnimationFrame));
      }
      canvas.dispatchEvent(new MouseEvent("mouseup", start));
      return times.slice(1).map((time, frame) => time - (times[frame] as number));
    },
    FRAMES,
  );
}

async function reportPan(page: Page, view: string): Promise<void> {
  await setTimeout(FLIGHT_MS);
  const gaps = (await pan(page)).sort((a, b) => a - b);
  const slow = gaps[Math.floor(gaps.length * 0.95)] as number;
  console.log(`panning ${view}: median frame ${oneDecimal(median(gaps))} ms, 95th percentile ${oneDecimal(slow)} ms`);
}

/** More than 10,000 files of Java, Go, Python, Rust and TypeScript. */
const LARGE = [
  ["maven", "org.hibernate:hibernate-core:5.6.15.Final"],
  ["maven", "com.google.guava:guava:33.0.0-jre"],
  ["go", "github.com/hashicorp/terraform@v1.5.7"],
  ["go", "github.com/prometheus/prometheus@v0.45.0"],
  ["pip", "django==5.1.4"],
  ["cargo", "tokio@1.38.0"],
  ["npm", "effect@3.18.4"],
  ["npm", "date-fns@2.30.0:esm"],
] as const;

function largeProject(): string {
  const root = scratch("large");
  for (const [client, spec] of LARGE) {
    cpSync(downloaded(client, spec), join(root, spec.replace(/\W+/g, "-")), { recursive: true });
  }
  commitAll(root);
  return root;
}

const spec = process.argv[2] ?? "npm:effect@3.18.4";
const root = spec === "large" ? largeProject() : checkOutSpec(spec);
const file = join(root, "graph-out/graph.html");
const engine = product();
engine.cli(root, ["sync"]);
const building = await timed(() => console.log(`${spec}: ${engine.tool(root, "mindplace_build", {}).text}`));
console.log(`build from a ready index: ${Math.round(building)} ms; page: ${oneDecimal(statSync(file).size / 1e6)} MB`);

const browser = await launchBrowser("Chromium", { moves: true });
try {
  const { page, trouble } = await openPage(browser, file);
  console.log(`first frame: ${Math.round(await page.evaluate(() => new Promise<number>(requestAnimationFrame)))} ms`);
  await reportPan(page, "the overview");
  for (let step = 1; step <= 4; step++) {
    await page.keyboard.press("+");
    await reportPan(page, `at zoom step ${step}`);
  }
  await page.click('section[aria-label="Most central"] .row');
  await reportPan(page, "with the most central symbol selected");
  if (trouble.length > 0) throw new Error(trouble.join("\n"));
} finally {
  await browser.close();
}
