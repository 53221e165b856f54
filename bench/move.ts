/**
 * Moves 20 top-level symbols, each to another file of its folder, picked with a fixed seed. `tsc` must report no new
 * error after those that list no possible use, and 80% must list none.
 *
 *   tsx bench/move.ts [-v] [rxjs@7.8.2 ...]
 */
import { readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { describeTally, rankOf, tryEdits } from "./lib/refactoring.ts";
import { percent, script } from "./lib/script.ts";
import { checkOut } from "./lib/sources.ts";
import { compile, ts } from "./truth/compiler.mjs";

const CORPORA = ["rxjs@7.8.2"];
const MOVES = 20;
const LEAST_CLEAN_PERCENT = 80;

/** Without their places, which a move changes. */
const errorsIn = (root: string): string[] =>
  ts
    .getPreEmitDiagnostics(compile(root).program)
    .map(({ code, messageText }) => `TS${code} ${ts.flattenDiagnosticMessageText(messageText, " ")}`);

function neighbourOf(root: string, file: string, id: string): string {
  const paths = readdirSync(join(root, posix.dirname(file))).map((name) => posix.join(posix.dirname(file), name));
  const others = paths.filter((path) => path.endsWith(".ts") && path !== file);
  return others.sort((a, b) => rankOf(id + a).localeCompare(rankOf(id + b)))[0] ?? file.replace(/\.ts$/, "-moved.ts");
}

await script("move", async ({ verbose, args }) => {
  const missed = [];
  for (const spec of args.length > 0 ? args : CORPORA) {
    const root = checkOut("npm", spec);
    let known: string[] | undefined;
    const tally = await tryEdits({
      root,
      verbose,
      tool: "move_symbol",
      count: MOVES,
      isCandidate: ({ file, parent }) => parent === file && /(?<!\.test)\.ts$/.test(file),
      argumentsFor: ({ id, file }) => ({ symbol: id, dest_file: neighbourOf(root, file, id), update_references: true }),
      check() {
        const errors = errorsIn(root);
        known ??= errors;
        return (
          errors.find((error) => !known?.includes(error)) ?? (errors.length > known.length ? "more errors" : undefined)
        );
      },
    });
    const ok = tally.broken === 0 && percent(tally.clean, MOVES) >= LEAST_CLEAN_PERCENT;
    console.log(`${ok ? "ok  " : "MISS"} ${spec}: ${describeTally(tally)}`);
    if (!ok) missed.push(spec);
  }
  return {
    ok: missed.length === 0,
    summary: missed.length > 0 ? `missed in ${missed.join(", ")}` : "in every project",
  };
});
