import type { RunResult } from "../../process/run.ts";
import { stringAt } from "../../runtime/json.ts";
import type { Document } from "./document.ts";

const CODED_REFUSAL = /^Error: \S+ refused the request \(([\w.-]+)\): (persisted shape requires reset)?/m;
const ABOUT_ARGUMENTS = /unknown parameter|is not one of:|expects a JSON|does not match its reviewed schema/;

/**
 * Why a run failed, in TraceDecay's own words only. A refusal's message may quote the user's code or arguments, and no
 * state may be read from those, so where there is a code it stands alone.
 */
export function causeOf({ stderr }: RunResult, document: Document | undefined): string {
  const stated = ["problem.kind", "problem.code"].flatMap((path) => stringAt(document?.data, path) ?? []);
  if (stated.length > 0) return stated.join(" ");
  const coded = CODED_REFUSAL.exec(stderr);
  if (coded) return coded[0];
  return ABOUT_ARGUMENTS.test(stderr) ? "" : stderr;
}
