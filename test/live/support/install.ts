// Installs the real programs of the live tests, each once per machine.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import envPaths from "env-paths";

/** Outside the clone, so that a new clone or `git clean` does not cost another build. */
const CACHE = envPaths("pi-tracedecay-tests", { suffix: "" }).cache;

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

/** The flags overrule what a crate's own profile optimises: the tests need its answers, not its speed. */
const CHEAPEST_BUILD = [
  "CFLAGS=-O0",
  "RUSTFLAGS=-C opt-level=0 -C debug-assertions=off",
  "CARGO_PROFILE_DEV_DEBUG=false",
  "CARGO_INCREMENTAL=0",
];

/** `cargoProgram("tracedecay@0.0.68", "tracedecay", "lite")`. An interrupted build goes on where it stopped. */
export const cargoProgram = (spec, program, features) =>
  installed(spec, program, (folder, run) => {
    const target = `${folder}-build`;
    const what = [spec, "--locked", "--debug", "--bin", program, "--no-default-features", "--features", features];
    run("env", ...CHEAPEST_BUILD, "cargo", "install", ...what, "--root", folder, "--target-dir", target);
    rmSync(target, { recursive: true });
    return join(folder, "bin");
  });
