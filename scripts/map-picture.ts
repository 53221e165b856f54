// Builds the map of a project, in its graph-out/, and takes its picture with what the search finds selected. Needs Chromium.
//   npx tsx scripts/map-picture.ts DIR "GET /owners/1" [OUT.png]
import { join, resolve } from "node:path";
import { Engine } from "../src/engine/api/engine.ts";
import { packagePath } from "../src/workspace/package.ts";
import { launchBrowser, openPage } from "../test/support/browser.ts";
import { search, selection, settled } from "../test/support/map-page.ts";

const VIEWPORT = { width: 1260, height: 850 };

const [directory, query, path = packagePath("docs/images/map.png")] = process.argv.slice(2);
if (!directory || !query) throw new Error('Usage: npx tsx scripts/map-picture.ts DIR "URL or name" [OUT.png]');

const cwd = resolve(directory);
const engine = new Engine();
const built = await engine.call({ cwd, exclude: [], tool: "mindplace_build", args: {} }).finally(() => engine.close());
if (built.isError) throw new Error(built.content[0]?.text);

const browser = await launchBrowser();
try {
  const { page } = await openPage(browser, join(cwd, "graph-out/graph.html"), { viewport: VIEWPORT });
  await settled(page);
  await search(page, query);
  if ((await selection(page)).length === 0) throw new Error(`The map has no ${query}. Give a URL, a name or a path.`);
  await page.screenshot({ path });
} finally {
  await browser.close();
}
