import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT, scratch } from "./project.ts";

/** Runs `npm run evals`, offline and with no key. */
export function runEvals(args, more = {}) {
  const out = scratch();
  const env = { PATH: process.env.PATH, HOME: scratch("home"), PI_OFFLINE: "1", ...more };
  const main = join(PACKAGE_ROOT, "evals/main.ts");
  const result = spawnSync(process.execPath, [main, "--out", out, ...args], { env, encoding: "utf8" });
  const file = join(out, "last-live.json");
  return { ...result, runs: existsSync(file) ? JSON.parse(readFileSync(file, "utf8")).runs : [] };
}

/** The failed calls and broken rules of the runs with the package. */
export const faultsOf = (runs) =>
  runs
    .filter(({ arm }) => arm === "with")
    .flatMap(({ calls, checks }) => [
      ...calls.filter((call) => call.isError),
      ...checks.filter((check) => !check.holds),
    ]);
