import { stripVTControlCharacters } from "node:util";
import type { RunResult } from "../process/run.ts";

const TAIL_CHARS = 2000;

/** How a run went wrong and the end of what it said, to follow the name of its command. */
export function describeFailure(result: RunResult, timeoutMs: number, output = result.stderr || result.stdout): string {
  const how = {
    exited: `ended with exit code ${result.exitCode}`,
    unstartable: `could not be started (${result.cause})`,
    timeout: `was stopped at its limit of ${timeoutMs / 1000} s`,
    aborted: "was cancelled",
    overflow: "printed too much and was stopped",
    signalled: `was ended by ${result.cause}`,
  }[result.ending];
  const said = stripVTControlCharacters(output).trim();
  if (!said) return `${how}.`;
  return `${how}:\n${said.length > TAIL_CHARS ? `…${said.slice(-TAIL_CHARS)}` : said}`;
}
