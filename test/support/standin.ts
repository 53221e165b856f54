import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeLauncher } from "./launcher.ts";
import { readJsonLines, scratch } from "./project.ts";

export const STATE = `sha256:${"a".repeat(64)}`;
export const EDIT = { path: "a.ts", old_str: "one", new_str: "two" };
export const applyEdit = (key, changes = {}) => ({
  ...EDIT,
  dry_run: false,
  expected_state: STATE,
  idempotency_key: key,
  ...changes,
});
export const LOST_REPLY = {
  exit: 1,
  stderr: "Error: daemon connection closed; the request was already sent and was not retried",
};

/** The scripted stand-in for a V2 `tracedecay`, as an executable of its own. `prelude` is shell code that runs first. */
export function standin(prelude = "") {
  const directory = scratch("standin");
  const bin = writeLauncher(join(directory, "tracedecay"), "standin.mjs", prelude);
  const logFile = join(directory, "log.jsonl");
  appendFileSync(logFile, "");
  const log = () => readJsonLines(logFile);
  return {
    bin,
    directory,
    log,
    script: (state) => writeFileSync(join(directory, "state.json"), JSON.stringify(state)),
    clearLog: () => writeFileSync(logFile, ""),
    /** The calls of one tool, each with its parsed `args`. */
    sent: (name) =>
      log()
        .filter(({ argv }) => argv[1] === `tracedecay_${name}` && !argv.includes("--help"))
        .map((call) => ({ ...call, args: JSON.parse(call.stdin) })),
  };
}
