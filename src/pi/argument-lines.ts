import { isRecord } from "../workspace/json.ts";
import { printable } from "./printable.ts";

/** Arguments for people: one per line, with text of several lines indented below its name. Short ones come first. */
export function argumentLines(args: unknown): string[] {
  return Object.entries(isRecord(args) ? args : {})
    .map(([key, value]) =>
      typeof value === "string" && value.includes("\n")
        ? `${key}:\n${value.replace(/^/gm, "  ")}`
        : `${key}: ${JSON.stringify(value)}`,
    )
    .sort((a, b) => Number(a.includes("\n")) - Number(b.includes("\n")))
    .flatMap((text) => printable(text).split("\n"));
}
