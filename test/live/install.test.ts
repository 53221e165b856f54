import { execFileSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { said } from "../support/pi.ts";
import { findPiCli, startPi } from "../support/pi-driver.mjs";
import { git, PACKAGE_ROOT, repository, scratch } from "../support/project.ts";

const MAX_INSTALLED_MEGABYTES = 200;
const PROJECT = {
  "price.ts": ["export function price() { return 1; }"],
  "cart.ts": ['import { price } from "./price";', "export function cart() { return price(); }"],
  "Tax.kt": ["fun rate() = 1", "fun tax() = rate()"],
};

function fromTarball() {
  const directory = scratch("pack");
  const options = { cwd: PACKAGE_ROOT, encoding: "utf8" };
  const tarball = execFileSync("npm", ["pack", "--silent", "--pack-destination", directory], options).trim();
  return { source: `npm:pi-tracedecay@file:${join(directory, tarball)}`, env: {} };
}

function fromGit() {
  const copy = repository();
  const files = git(PACKAGE_ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files.filter((file) => file && existsSync(join(PACKAGE_ROOT, file))))
    cpSync(join(PACKAGE_ROOT, file), join(copy, file));
  git(copy, "add", "-A");
  git(copy, "commit", "-q", "-m", "copy");
  // Pi takes no file URL, so git maps a host's name to the copy.
  const env = {
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.${pathToFileURL(copy)}.insteadOf`,
    GIT_CONFIG_VALUE_0: "https://localhost/owner/pi-tracedecay.git",
  };
  return { source: "git:localhost/owner/pi-tracedecay.git", env };
}

test.each([
  ["npm pack", fromTarball],
  ["a git URL", fromGit],
])("installed from %s, the package does the main job in Pi", async (_, prepare) => {
  const { source, env } = prepare();
  const agentDir = scratch("agent");
  const cwd = repository(PROJECT);
  // npm keeps the user's configuration, which says where packages come from.
  execFileSync(process.execPath, [findPiCli(), "install", source], {
    cwd,
    env: { ...process.env, ...env, PI_CODING_AGENT_DIR: agentDir, PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1" },
    stdio: "pipe",
  });
  const megabytes = Number.parseInt(execFileSync("du", ["-sm", agentDir], { encoding: "utf8" }), 10);
  console.log(`${source.split(":")[0]} install: ${megabytes} MB`);
  expect(megabytes).toBeLessThan(MAX_INSTALLED_MEGABYTES);

  const pi = await startPi({ cwd, agentDir, env: { PI_TRACEDECAY_HOME: scratch("home") } });
  onTestFinished(() => pi.stop());
  expect((await pi.prompt()).systemPrompt).toMatch(/<name>tracedecay<\/name>/);
  const context = await pi.callTool("tracedecay_context", { task: "price" });
  const impact = await pi.callTool("tracedecay_impact", { node_id: context.structuredContent.symbols[0].id });
  expect(impact.text).toContain("cart.ts#cart");
  expect((await pi.callTool("tracedecay_callers", { node_id: "rate" })).text).toContain("Tax.kt#tax");
  await said(pi, "/mindplace build");
  expect(existsSync(join(cwd, "graph-out/graph.html"))).toBe(true);
  expect(pi.errors).toEqual([]);
});
