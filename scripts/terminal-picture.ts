// Takes the picture of the real `pi` with a scripted model, in a copy of the sample project. Needs tmux and Chromium.
//   npx tsx scripts/terminal-picture.ts [OUT.png]
import { cpSync } from "node:fs";
import { join } from "node:path";
import { stripVTControlCharacters } from "node:util";
import { commitAll, scratch } from "../bench/lib/corpus.ts";
import { packagePath } from "../src/workspace/package.ts";
import { launchBrowser } from "../test/support/browser.ts";
import { startTerminal } from "../test/support/terminal.mjs";

const REQUEST = "Postage must depend on the zone. Start with the tariff.";
const REPLY = "postage now takes a zone. Where should quoteParcel and bookParcel get theirs?";
const edits = [{ oldText: "grams: number", newText: "grams: number, zone: string" }];
const STEPS = [
  { name: "tracedecay_impact", args: { node_id: "postage" } },
  { name: "edit", args: { path: "src/tariff.ts", edits } },
  REPLY,
];

/** The screen from the request on, with its colour codes. */
async function capture(): Promise<string> {
  // Pi shows a folder in the home as `~/parcels`.
  const home = scratch("home");
  const cwd = join(home, "parcels");
  cpSync(packagePath("evals/project"), cwd, { recursive: true });
  commitAll(cwd);
  const terminal = await startTerminal({
    cwd,
    steps: STEPS,
    columns: 120,
    rows: 51,
    extensions: [packagePath("")],
    args: ["--no-approve"],
    env: { HOME: home, PI_TRACEDECAY_HOME: scratch("index"), COLORTERM: "truecolor" },
    settings: { theme: "dark", tracedecay: { backend: "builtin" } },
  });
  try {
    await terminal.see(/TD built-in/);
    terminal.type(REQUEST);
    terminal.press("Enter");
    await terminal.see(/Still broken:.*open break/s);
    const lines: string[] = terminal.screen("-e", "-N").split("\n");
    const texts = lines.map((line) => stripVTControlCharacters(line).trim());
    return lines.slice(texts.indexOf(REQUEST) - 1, texts.findLastIndex(Boolean) + 1).join("\n");
  } finally {
    terminal.stop();
  }
}

/** What a code does to the style. 38 and 48 are followed by a colour. */
const STYLES: Record<string, (colour: string) => object> = {
  0: () => ({ color: "", background: "", fontWeight: "" }),
  1: () => ({ fontWeight: "bold" }),
  22: () => ({ fontWeight: "" }),
  38: (color) => ({ color }),
  39: () => ({ color: "" }),
  48: (background) => ({ background }),
  49: () => ({ background: "" }),
};

function spansOf(screen: string) {
  let style = {};
  return `0m${screen}`.split("\x1b[").map((part) => {
    const end = part.indexOf("m");
    const codes = part.slice(0, end).split(";");
    while (codes.length > 0) {
      const code = codes.shift() as string;
      const colour = code === "38" || code === "48" ? codes.splice(0, 4).slice(1) : [];
      style = { ...style, ...STYLES[code]?.(`rgb(${colour})`) };
    }
    return { style, text: part.slice(end + 1) };
  });
}

const [path = packagePath("docs/images/terminal.png")] = process.argv.slice(2);
const spans = spansOf(await capture());
const browser = await launchBrowser();
try {
  const page = await browser.newPage();
  await page.setContent(
    '<pre style="width: 120ch; padding: 12px; background: #16161a; color: #ddd; font: 14px/17px monospace"></pre>',
  );
  const screen = await page.$("pre");
  await screen.evaluate((pre, all) => {
    for (const { style, text } of all) {
      const span = pre.appendChild(Object.assign(document.createElement("span"), { textContent: text }));
      Object.assign(span.style, { paddingTop: "1px" }, style);
    }
  }, spans);
  await screen.screenshot({ path });
} finally {
  await browser.close();
}
