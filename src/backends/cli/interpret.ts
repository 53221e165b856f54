import { MAX_OUTPUT_BYTES, type RunResult } from "../../process/run.ts";
import type { Reply } from "../../runtime/backend.ts";
import { ownershipRefusal } from "../../workspace/git.ts";
import { DAEMON_UNAVAILABLE, withoutRevival, withoutRevivalDeep } from "./advice.ts";
import { causeOf } from "./cause.ts";
import { readDocument, staleWarningsIn } from "./document.ts";
import { MAY_FOLLOW_A_SEND, verdictOf } from "./verdict.ts";

const EXIT_USAGE = 2;
const EXIT_NO_DAEMON = 69;
/** These exits come with the answer on stdout. */
const ANSWERING_EXITS = new Map([
  [0, undefined],
  [4, "The test gate failed."],
  [75, "The wait ran out before the index reached the requested state."],
]);
const WAS_SENT =
  /already sent|did not answer after|daemon_response_stalled|outcome may be unknown|timed out before deadline/;
const NO_DAEMON =
  /daemon_connect_down|daemon_authority_unavailable|daemon authority record is not available|daemon socket '.*' is not available|could not connect to TraceDecay daemon/;
const OVERLOADED = /daemon_connect_saturated/;
const TURNED_DOWN =
  /config error:|project route error|refused the request|does not match its reviewed schema|requires a fresh idempotency_key/;
const MAX_DIAGNOSTIC_CHARS = 4000;

export interface CliReply extends Reply {
  /** The binary or its daemon could not be reached. */
  isUnavailable?: boolean;
  /** Of a failure: what TraceDecay itself gave as the reason, with nothing that it quoted. */
  cause?: string;
}

/** Turns one run of `tool --json` into a reply. Anything that does not prove a refusal counts as interrupted. */
export function interpret(run: RunResult, command: string, isMutation = false): CliReply {
  const broken = brokenRun(run, command);
  if (broken) return broken;
  const document = readDocument(run.stdout);
  const verdict = document?.text.trim() ? verdictOf(document, isMutation) : undefined;
  const exit = run.exitCode ?? 0;
  if (verdict?.outcome === "answered" && ANSWERING_EXITS.has(exit)) {
    const warnings = [ANSWERING_EXITS.get(exit) ?? [], staleWarningsIn(run.stderr.split("\n"))].flat();
    return { ...verdict, notes: [...new Set([...warnings, ...(verdict.notes ?? [])])].map(withoutRevival) };
  }
  const cause = causeOf(run, document);
  const failure = withoutRevivalDeep(verdict ? withStderr(verdict, run) : withoutDocument(run));
  return {
    ...failure,
    cause,
    outcome: MAY_FOLLOW_A_SEND.test(cause) ? "interrupted" : failure.outcome,
    notes: [ownershipRefusal(`${failure.text}\n${run.stderr}`) ?? [], failure.notes ?? []].flat(),
  };
}

/** A run that did not get as far as an answer or a refusal. */
export function brokenRun(run: RunResult, command: string): CliReply | undefined {
  const interrupted = (text: string): CliReply => ({ outcome: "interrupted", text });
  switch (run.ending) {
    case "unstartable":
      return {
        outcome: "failed",
        isUnavailable: true,
        text:
          `The tracedecay binary ${command} is missing or cannot be run (${run.cause}). The user can install it, ` +
          "correct TRACEDECAY_BIN, or switch to the built-in engine with /tracedecay use builtin.",
      };
    case "timeout":
      return interrupted("tracedecay timed out and was stopped. Ask for less, or raise TRACEDECAY_TOOL_DEADLINE_MS.");
    case "aborted":
      return interrupted("The call was aborted, and tracedecay was stopped.");
    case "overflow":
      return interrupted(`tracedecay printed more than ${MAX_OUTPUT_BYTES >> 20} MiB and was stopped. Ask for less.`);
    case "signalled":
      return interrupted(`tracedecay was killed by ${run.cause}. ${diagnostic(run.stderr)}`.trim());
    case "exited":
      return unreachableDaemon(run);
  }
}

function unreachableDaemon(run: RunResult): CliReply | undefined {
  if (run.exitCode === 0 || WAS_SENT.test(run.stderr)) return undefined;
  const cause = causeOf(run, readDocument(run.stdout));
  if (OVERLOADED.test(cause)) {
    const text = "TraceDecay's daemon is overloaded and took no request. Try again shortly.";
    return { outcome: "failed", cause, text };
  }
  const neverConnected = NO_DAEMON.test(cause);
  if (!neverConnected && run.exitCode !== EXIT_NO_DAEMON) return undefined;
  const mayHaveRun = !neverConnected && MAY_FOLLOW_A_SEND.test(cause);
  return { outcome: mayHaveRun ? "interrupted" : "failed", isUnavailable: true, text: DAEMON_UNAVAILABLE };
}

function withStderr(verdict: Reply, { stdout, stderr }: RunResult): Reply {
  const text = [verdict.text, diagnostic(stderr)].filter(Boolean).join("\n");
  // A success on stdout beside a failing exit leaves the effect open, unless stderr owns the failure.
  const isOpen = verdict.outcome === "answered" && !/reported an application failure/.test(stderr);
  const wasSent =
    verdict.outcome === "interrupted" || WAS_SENT.test(stderr) || (verdict.data?.problem && WAS_SENT.test(stdout));
  return { ...verdict, text, outcome: isOpen || wasSent ? "interrupted" : "failed" };
}

function withoutDocument({ exitCode, stdout, stderr }: RunResult): Reply {
  const isTurnedDown =
    !WAS_SENT.test(stderr) && exitCode !== 0 && (exitCode === EXIT_USAGE || TURNED_DOWN.test(stderr));
  const silence = stdout.trim() ? "printed no answer that can be read" : "printed no answer";
  const headline =
    exitCode === 0
      ? `tracedecay exited normally but ${silence}. This is a fault, not an empty result.`
      : `tracedecay failed with exit status ${exitCode}.`;
  return {
    outcome: isTurnedDown ? "failed" : "interrupted",
    text: [headline, diagnostic(stdout), diagnostic(stderr)].filter(Boolean).join("\n"),
  };
}

/** The end of a stream, where the error is. */
export const diagnostic = (stream: string): string => withoutRevival(stream.trim().slice(-MAX_DIAGNOSTIC_CHARS));
