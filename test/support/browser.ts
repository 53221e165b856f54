import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { findProgram } from "../../src/process/find.ts";

/** Headless Chromium without a GPU, from `CHROMIUM_BIN` or `PATH`. */
export function launchBrowser() {
  const installed = ["chromium", "chromium-browser", "google-chrome"].map((name) => findProgram(name)).find(Boolean);
  const executablePath = process.env.CHROMIUM_BIN ?? installed;
  if (!executablePath) throw new Error("No Chromium on PATH. Install it, or set CHROMIUM_BIN to a browser's path.");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** Opens a local file and records its errors, dialogs and requests for anything but itself in `trouble`. */
export async function openPage(browser, file, options = {}) {
  const url = pathToFileURL(file).href;
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, ...options });
  const trouble = [];
  page.on("request", (request) => request.url() !== url && trouble.push(`request: ${request.url()}`));
  page.on("console", (message) => message.type() === "error" && trouble.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => trouble.push(`error: ${error.message}`));
  page.on("dialog", (dialog) => {
    trouble.push(`dialog: ${dialog.message()}`);
    dialog.dismiss();
  });
  await page.goto(url);
  return { page, trouble };
}
