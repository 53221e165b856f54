import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { pageScript, readText } from "./bundle.ts";
import type { PageData } from "./page/data.ts";

const pageFile = (name: string) => readText(fileURLToPath(new URL(`page/${name}`, import.meta.url)));

const hashSource = (text: string) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

/** One self-contained page. Its policy admits its own script and style, by hash, and nothing else. */
export function renderHtml(data: PageData): string {
  const script = pageScript();
  const style = pageFile("style.css");
  const policy = [
    "default-src 'none'",
    `script-src ${hashSource(script)}`,
    `style-src ${hashSource(style)}`,
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
  // With no `<` left in it, no name can end the element that holds the data.
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  const slots: Record<string, string> = {
    head: `<meta http-equiv="Content-Security-Policy" content="${policy}">\n<style>${style}</style>`,
    scripts: `<script type="application/json" id="data">${json}</script>\n<script type="module">${script}</script>`,
  };
  return pageFile("index.html").replace(/<!-- slot: (\w+) -->/g, (_, name: string) => slots[name] ?? "");
}
