import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const PACKAGE_ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const ENGINE_BIN = join(PACKAGE_ROOT, "bin/pi-tracedecay.mjs");

const scratchRoot = realpathSync(mkdtempSync(join(tmpdir(), "pi-tracedecay-test-")));
afterAll(() => rmSync(scratchRoot, { recursive: true, force: true }));

/** A new empty folder, removed after the test file. */
export const scratch = (prefix = "dir") => mkdtempSync(join(scratchRoot, `${prefix}-`));

/** `files` maps paths to text, bytes or an array of lines. */
export function writeFiles(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), Array.isArray(content) ? `${content.join("\n")}\n` : content);
  }
  return root;
}

export const readJsonLines = (file) =>
  readFileSync(file, "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

export function git(cwd, ...args) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull, GIT_CONFIG_NOSYSTEM: "1" };
  const identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  return execFileSync("git", [...identity, ...args], { cwd, env, encoding: "utf8", stdio: "pipe" });
}

/** A git repository with `files` committed. */
export function repository(files = {}) {
  const root = writeFiles(scratch("repo"), files);
  git(root, "init", "-q");
  git(root, "add", "-A");
  git(root, "commit", "-q", "--allow-empty", "-m", "start");
  return root;
}

/** The engine's real command line, with a home of its own. */
export function engineAt(root, home = scratch("home")) {
  const env = { ...process.env, PI_TRACEDECAY_HOME: home };
  const run = (args, input = "") =>
    spawnSync(process.execPath, [ENGINE_BIN, ...args], { cwd: root, env, input, encoding: "utf8", maxBuffer: 2 ** 28 });
  function tool(name, args = {}) {
    const { stdout, stderr } = run(["tool", name, "--json", "--args", "-"], JSON.stringify(args));
    if (!stdout) throw new Error(`${name} printed nothing: ${stderr}`);
    const { content, isError, structuredContent } = JSON.parse(stdout);
    return { text: content.map((block) => block.text).join("\n"), isError, data: structuredContent };
  }
  return { root, home, env, run, tool, graph: () => JSON.parse(run(["export"]).stdout) };
}

export function replaceIn(root, [path, old, replacement]) {
  const text = readFileSync(join(root, path), "utf8");
  if (!text.includes(old)) throw new Error(`${path} lacks ${old}`);
  writeFileSync(join(root, path), text.replace(old, replacement));
}
