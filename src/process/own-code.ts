/** How to run this package's own code in another process: on Node, on Bun, and inside Pi's compiled binary. */

import { type ChildProcess, type ForkOptions, fork } from "node:child_process";
import { fileURLToPath } from "node:url";
import { packagePath } from "../workspace/package.ts";
import { findProgram } from "./find.ts";
import type { Program } from "./run.ts";

const PREPARE = `--import=${new URL("../../bin/prepare-process.mjs", import.meta.url)}`;
const COMMAND_LINE = packagePath("bin/pi-tracedecay.mjs");
const IS_BUN = process.versions.bun !== undefined;
/** Bun would otherwise run the preloads of a bunfig.toml in the working directory, read its .env, and fetch packages. */
const BUN_FLAGS = [`--config=${packagePath("bin/bunfig.toml")}`, "--no-env-file", "--no-install"];
/** Makes a program compiled with Bun, such as Pi's binary, act as Bun itself. */
const BUN_ENV = { BUN_BE_BUN: "1" };

/** The `pi-tracedecay` command. Nothing, in a Node single executable with no `node` on PATH. */
export function ownCommandLine(): Program | undefined {
  if (IS_BUN) return { file: process.execPath, args: [...BUN_FLAGS, COMMAND_LINE], env: BUN_ENV };
  const file = process.getBuiltinModule("node:sea").isSea() ? findProgram("node") : process.execPath;
  return file ? { file, args: [COMMAND_LINE] } : undefined;
}

/** `fork` for a TypeScript module of this package. `nodeFlags`, such as V8's, are left out under Bun. */
export function forkModule(
  module: URL,
  { nodeFlags = [], ...options }: Omit<ForkOptions, "execArgv"> & { nodeFlags?: string[] } = {},
): ChildProcess {
  const runtime = IS_BUN
    ? { execArgv: BUN_FLAGS, env: { ...(options.env ?? process.env), ...BUN_ENV } }
    : { execArgv: [PREPARE, ...nodeFlags] };
  return fork(fileURLToPath(module), [], { ...options, ...runtime });
}
