import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { findProgram } from "../../src/process/find.ts";

/** Headless, without a GPU, and with animations off unless `moves`. */
const BROWSERS = {
  Chromium: {
    variable: "CHROMIUM_BIN",
    programs: ["chromium", "chromium-browser", "google-chrome"],
    options: (moves) => ({
      args: ["--disable-gpu", "--disable-quic", "--no-sandbox", ...(moves ? [] : ["--force-prefers-reduced-motion"])],
    }),
  },
  Firefox: {
    variable: "FIREFOX_BIN",
    programs: ["firefox", "firefox-esr"],
    options: (moves) => ({ browser: "firefox", extraPrefsFirefox: { "ui.prefersReducedMotion": moves ? 0 : 1 } }),
  },
};

export const BROWSER_NAMES = Object.keys(BROWSERS);
export const WIDE = { width: 1440, height: 900 };
export const NARROW = { width: 400, height: 800 };

export function launchBrowser(name = "Chromium", { moves = false } = {}) {
  const { variable, programs, options } = BROWSERS[name];
  const executablePath = process.env[variable] ?? programs.map((program) => findProgram(program)).find(Boolean);
  if (!executablePath) throw new Error(`No ${name} on PATH. Install it, or set ${variable} to its path.`);
  return puppeteer.launch({ executablePath, timeout: 120_000, ...options(moves) });
}

/** Opens a local file and records its errors, dialogs and requests for anything but itself in `trouble`. */
export async function openPage(browser, file, { viewport = WIDE, hash = "" } = {}) {
  const url = pathToFileURL(file).href;
  const page = await browser.newPage();
  await page.setViewport(viewport);
  const trouble = [];
  page.on("request", (request) => !request.url().startsWith(url) && trouble.push(`request: ${request.url()}`));
  page.on("console", (message) => message.type() === "error" && trouble.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => trouble.push(`error: ${error.message}`));
  page.on("dialog", (dialog) => {
    trouble.push(`dialog: ${dialog.message()}`);
    dialog.dismiss();
  });
  await page.goto(url + hash);
  return { page, trouble };
}
