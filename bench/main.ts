/**
 * Runs the benchmarks one after another, since each needs the machine to itself.
 *
 *   npm run bench                         the usual ones
 *   npm run bench -- NAME...
 *   npm run bench -- NAME ARGUMENT...     as in: history ../some/repository
 */
import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";

/** The others take many minutes each, or need compilers, a browser or the path of a repository with history. */
const USUAL = ["speed", "peers", "waits", "tools", "locate", "startup", "bridge"];

const known = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(".ts") && file !== "main.ts")
  .map((file) => file.slice(0, -".ts".length));
const given = process.argv.slice(2);
const takesArguments = known.includes(given[0] ?? "") && !known.includes(given[1] ?? "");
const [asked, own] = takesArguments ? [given.slice(0, 1), given.slice(1)] : [given, []];
const unknown = asked.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`No benchmark is called ${unknown.join(" or ")}. Choose from: ${known.join(", ")}.`);
  process.exit(2);
}

const failed = (asked.length > 0 ? asked : USUAL).filter((name) => {
  console.log(`\n# ${name}`);
  const file = join(import.meta.dirname, `${name}.ts`);
  return spawnSync(process.execPath, [...process.execArgv, file, ...own], { stdio: "inherit" }).status !== 0;
});
if (asked.length === 0) console.log(`\nRun by name: ${known.filter((name) => !USUAL.includes(name)).join(", ")}.`);
if (failed.length > 0) {
  console.error(`\nMissed a target or did not finish: ${failed.join(", ")}`);
  process.exit(1);
}
