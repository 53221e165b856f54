/** A small project for the guard's tests, and the edits that break and mend it. */
export const FERRY = {
  "package.json": '{ "name": "ferry" }\n',
  "fare.ts": ["export function fare(km: number) {", "  return km * 2;", "}"],
  "trip.ts": ['import { fare } from "./fare";', "export const trip = () => fare(3);"],
  "clock.ts": ["export function now() {", "  return 1;", "}"],
  "board.ts": ['import { now } from "./clock";', "export const board = () => now();"],
};

export const NEEDS_RATE = ["fare.ts", "km: number", "km: number, rate: number"];
export const PASSES_RATE = ["trip.ts", "fare(3)", "fare(3, 1)"];
export const NEEDS_ZONE = ["clock.ts", "now()", "now(zone: string)"];
export const HARMLESS = ["clock.ts", "return 1", "return 2"];

export const RATE_NOTE = "Code graph: fare needs `rate`, which these calls lack: trip.ts:2.";
export const ZONE_NOTE = "Code graph: now needs `zone`, which these calls lack: board.ts:2.";
