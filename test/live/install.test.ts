import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, existsSync, globSync, mkdirSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { CALLER } from "../support/library-caller.ts";
import { said } from "../support/pi.ts";
import { findPiCli, startPi } from "../support/pi-driver.mjs";
import { git, PACKAGE_ROOT, repository, scratch, writeFiles } from "../support/project.ts";
import { npmProgram } from "./support/install.ts";

/** Guards against growth. docs/benchmarks.md has the size itself. */
const MAX_MEGABYTES = 125;
/** An install from git keeps a clone, with the tests and benchmarks. */
const CLONE_MEGABYTES = 6;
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

const runtime = (spec, program) => realpathSync(join(npmProgram(spec, program, { isRuntime: true }), program));
/** The flag stands in for a Node that was built without type stripping. */
const RUNTIMES = {
  "this Node": () => ({}),
  "Node 22.19": () => ({ node: runtime("node@22.19.0", "node") }),
  "a Node with no type stripping": () => ({ env: { NODE_OPTIONS: "--no-experimental-strip-types" } }),
  Bun: () => ({ node: runtime("bun@1.5.0", "bun") }),
};

describe.each([
  ["npm pack", fromTarball, MAX_MEGABYTES],
  ["a git URL", fromGit, MAX_MEGABYTES + CLONE_MEGABYTES],
])("installed from %s", (_, prepare, most) => {
  const agentDir = scratch("agent");
  let installed: string;

  beforeAll(() => {
    const { source, env } = prepare();
    // npm keeps the user's configuration, which says where packages come from.
    execFileSync(process.execPath, [findPiCli(), "install", source], {
      cwd: scratch(),
      env: { ...process.env, ...env, PI_CODING_AGENT_DIR: agentDir, PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1" },
      stdio: "pipe",
    });
    const [launcher] = globSync("{npm/node_modules,git/*/*}/pi-tracedecay/bin", { cwd: agentDir });
    installed = dirname(join(agentDir, launcher));
  });

  test(`it takes at most ${most} MB`, () => {
    const options = { cwd: agentDir, encoding: "utf8" };
    const megabytes = Number.parseInt(execFileSync("du", ["-sm", "."], options), 10);
    console.log(`${installed}: ${megabytes} MB`);
    expect(megabytes).toBeLessThanOrEqual(most);
  });

  test.each(Object.entries(RUNTIMES))("it does the main job in Pi on %s", async (_, choose) => {
    const { node, env } = choose();
    // Each runtime must strip the types by itself.
    rmSync(join(installed, ".cache"), { recursive: true, force: true });
    const cwd = repository(PROJECT);
    const pi = await startPi({ cwd, agentDir, node, env: { ...env, PI_TRACEDECAY_HOME: scratch("home") } });
    onTestFinished(() => pi.stop());
    expect((await pi.prompt()).systemPrompt).toMatch(/<name>tracedecay<\/name>/);
    const context = await pi.callTool("tracedecay_context", { task: "price" });
    expect(context.text).toContain("price.ts#price");
    await pi.callTool("write", { path: "quote.ts", content: PROJECT["cart.ts"].join("\n").replace("cart", "quote") });
    const impact = await pi.callTool("tracedecay_impact", { node_id: context.structuredContent.symbols[0].id });
    for (const id of ["cart.ts#cart", "quote.ts#quote"]) expect(impact.text).toContain(id);
    expect((await pi.callTool("tracedecay_callers", { node_id: "rate" })).text).toContain("Tax.kt#tax");
    await said(pi, "/mindplace build");
    expect(existsSync(join(cwd, "graph-out/graph.html"))).toBe(true);
    expect(pi.errors).toEqual([]);
  });

  test.runIf(prepare === fromTarball)("a TypeScript project and the MCP Inspector can use it", () => {
    const project = repository(PROJECT);
    const cwd = writeFiles(scratch("caller"), CALLER);
    mkdirSync(join(cwd, "node_modules"));
    symlinkSync(installed, join(cwd, "node_modules/pi-tracedecay"));
    const home = scratch("home");
    const options = { cwd, encoding: "utf8", env: { PATH: process.env.PATH, HOME: home, PI_TRACEDECAY_HOME: home } };
    expect(spawnSync(join(PACKAGE_ROOT, "node_modules/.bin/tsc"), options)).toMatchObject({ stdout: "", status: 0 });
    expect(execFileSync(process.execPath, ["main.js", project], options)).toContain("cart.ts#cart");

    const inspector = join(npmProgram("@modelcontextprotocol/inspector@2.12.0", "mcp-inspector"), "mcp-inspector");
    const server = [process.execPath, join(installed, "bin/pi-tracedecay.mjs"), "mcp"];
    const call = ["--method", "tools/call", "--tool-name", "tracedecay_impact", "--tool-arg", "node_id=price"];
    expect(execFileSync(inspector, ["--cli", ...server, ...call], { ...options, cwd: project })).toContain(
      "cart.ts#cart",
    );
  });
});

test("a Pi that is too old is told the version that it needs", () => {
  const pi = join(npmProgram("@earendil-works/pi-coding-agent@0.87.1", "pi"), "pi");
  const env = { PATH: process.env.PATH, HOME: scratch("home"), PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1" };
  const { stdout, stderr } = spawnSync(pi, ["--mode", "rpc", "-e", PACKAGE_ROOT], {
    cwd: scratch(),
    env,
    input: "",
    encoding: "utf8",
  });
  expect(stdout).toContain("needs Pi 0.99.0 or later and this is 0.87.1");
  expect(stdout + stderr).not.toMatch(/error/i);
});
