import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { engineAt, repository, scratch, writeFiles } from "../../support/project.ts";
import { startSession } from "../../support/session.ts";

/** Makes a session rest at once and seem large, and notes each start of its program. */
const HURRIED = `
  import { appendFileSync } from "node:fs";
  if (process.argv.includes("session")) {
    appendFileSync(new URL("starts", import.meta.url), process.pid + " ");
    const { setTimeout } = globalThis;
    globalThis.setTimeout = (action, delay) => setTimeout(action, delay > 30_000 ? 100 : delay);
    process.memoryUsage.rss = () => 2 ** 30;
  }`;

test.runIf(process.platform !== "win32")("a resting session starts afresh, and its guard forgets nothing", async () => {
  const root = repository({ "a.ts": "export function pour() {}", "b.ts": 'import { pour } from "./a";\npour();' });
  const folder = writeFiles(scratch(), { "hurried.mjs": HURRIED });
  const project = engineAt(root);
  const env = { ...project.env, NODE_OPTIONS: `--import=${pathToFileURL(join(folder, "hurried.mjs"))}` };
  const { child, request } = startSession({ ...project, env });
  await request();
  await request({ guard: {} });
  const starts = () => readFileSync(join(folder, "starts"), "utf8");
  await expect.poll(starts, { timeout: 20_000 }).toBe(`${child.pid} ${child.pid} `);

  writeFiles(root, { "a.ts": "export function fill() {}" });
  const { structuredContent } = await request({ guard: { work: { step: 1, isUnbounded: true, files: [] }, heard: 0 } });
  expect(structuredContent.note).toContain("b.ts:2");
  expect(readdirSync(join(env.PI_TRACEDECAY_HOME, "guards")).join()).not.toContain("session-");
});
