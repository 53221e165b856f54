import { basename, resolve } from "node:path";
import { findProgram } from "../process/find.ts";

export const BACKEND_CHOICES = ["auto", "cli", "builtin"] as const;
export type BackendChoice = (typeof BACKEND_CHOICES)[number];

export interface Chosen {
  /** The path or bare name of the `tracedecay` to run; absent for the built-in engine. */
  command?: string;
  reason: string;
}

/** The daemon's state plays no part, since a stop may be deliberate. */
export function chooseBackend(choice: BackendChoice, chosenBy: string): Chosen {
  if (choice === "builtin") return { reason: `chosen by ${chosenBy}` };
  const named = process.env.TRACEDECAY_BIN;
  if (named) return { command: named === basename(named) ? named : resolve(named), reason: "TRACEDECAY_BIN is set" };
  if (choice === "cli") return { command: "tracedecay", reason: `chosen by ${chosenBy}` };
  if (findProgram("tracedecay")) return { command: "tracedecay", reason: "tracedecay is on PATH" };
  return { reason: "TRACEDECAY_BIN is not set and tracedecay is not on PATH" };
}
