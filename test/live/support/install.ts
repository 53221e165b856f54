import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const CACHE = fileURLToPath(new URL("../../../.cache", import.meta.url));

/**
 * Installs once, and returns a folder for PATH that holds `program` and nothing else.
 * That folder comes last, so an interrupted install starts again.
 */
function installed(spec, program, install) {
  const folder = join(CACHE, spec.replace(/[^\w.-]+/g, "_"));
  const pathEntry = join(folder, "path");
  if (existsSync(join(pathEntry, program))) return pathEntry;
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const run = (command, ...args) => execFileSync(command, args, { cwd: folder, maxBuffer: 2 ** 26, stdio: "pipe" });
  const programs = install(folder, run);
  mkdirSync(pathEntry);
  symlinkSync(join(programs, program), join(pathEntry, program));
  return pathEntry;
}

/** `npmProgram("@colbymchenry/codegraph@1.6.1", "codegraph")`. A runtime fetches its binary in an install script. */
export const npmProgram = (spec, program, { isRuntime = false } = {}) =>
  installed(spec, program, (folder, run) => {
    writeFileSync(join(folder, "package.json"), JSON.stringify({ allowScripts: { [program]: isRuntime } }));
    run("npm", "install", "--prefix", folder, `--ignore-scripts=${!isRuntime}`, "--no-audit", "--no-fund", spec);
    return join(folder, "node_modules/.bin");
  });

/**
 * `pythonProgram("codegraphcontext==0.6.13", "cgc")`, in an environment of its own made by the `python3` on PATH.
 * `overrides` are packages that replace the versions which `spec` asks for.
 */
export const pythonProgram = (spec, program, overrides = []) =>
  installed(spec, program, (folder, run) => {
    const programs = join(folder, "venv/bin");
    const pip = (...args) => run(join(programs, "pip"), "install", "--quiet", "--disable-pip-version-check", ...args);
    run("python3", "-m", "venv", "venv");
    pip(spec);
    for (const override of overrides) pip(override);
    return programs;
  });
