import { isAbsolute } from "node:path";
import { getAgentDir, SettingsManager } from "@earendil-works/pi-coding-agent";
import { BACKEND_CHOICES, type BackendChoice } from "../backends/choose.ts";
import { type JsonObject, stringsAt, valueAt } from "../runtime/json.ts";
import { isRecord } from "../workspace/json.ts";
import type { Host } from "./host.ts";
import { ALLOW_FLAG } from "./names.ts";

export interface Settings {
  backend: BackendChoice;
  exclude: string[];
  /** Absent, the backend decides. */
  guard: boolean | undefined;
  /** Upstream's schemas.json. It says which tools are read-only, so only the user may name it. */
  schemas: string | undefined;
  problems: string[];
}

const isStrings = (value: unknown) => Array.isArray(value) && value.every((item) => typeof item === "string");
const RULES = new Map<string, { accepts(value: unknown): boolean; expected: string; userOnly?: true }>([
  ["backend", { accepts: isBackendChoice, expected: '"auto", "cli" or "builtin"' }],
  ["exclude", { accepts: isStrings, expected: "a list of gitignore patterns" }],
  ["guard", { accepts: (value) => typeof value === "boolean", expected: "true or false" }],
  ["allow", { accepts: isStrings, expected: "a list of tool names", userOnly: true }],
  ["schemas", { accepts: (value) => isAbsolute(String(value)), expected: "an absolute path", userOnly: true }],
]);

export function isBackendChoice(value: unknown): value is BackendChoice {
  return BACKEND_CHOICES.includes(value as BackendChoice);
}

function sectionOf(settings: unknown): JsonObject {
  const section = valueAt(settings, "tracedecay");
  return isRecord(section) ? section : {};
}

const userSection = (cwd: string): JsonObject =>
  sectionOf(SettingsManager.create(cwd, getAgentDir()).getGlobalSettings());

/** A value that cannot be used is reported once and then ignored. */
export function readSettings(host: Host): Settings {
  const merged = sectionOf(host.pi.getSettings());
  const user = Object.keys(merged).length > 0 ? userSection(host.cwd) : {};
  const problems = Object.entries(merged).flatMap(([key, value]) => problemWith(key, value, user) ?? []);
  for (const problem of problems) host.notifyOnce(problem, "warning");
  return {
    backend: isBackendChoice(merged.backend) ? merged.backend : "auto",
    exclude: stringsAt(merged, "exclude"),
    guard: typeof merged.guard === "boolean" ? merged.guard : undefined,
    schemas: typeof user.schemas === "string" && isAbsolute(user.schemas) ? user.schemas : undefined,
    problems,
  };
}

function problemWith(key: string, value: unknown, user: JsonObject): string | undefined {
  const rule = RULES.get(key);
  const setting = `The setting tracedecay.${key}`;
  if (!rule) return `${setting} is unknown and ignored. The known ones are ${[...RULES.keys()].join(", ")}.`;
  if (rule.userOnly && JSON.stringify(value) !== JSON.stringify(user[key])) {
    return `${setting} of this project is ignored: only your own settings.json may hold it.`;
  }
  return rule.accepts(value)
    ? undefined
    : `${setting} is ignored: it must be ${rule.expected}, not ${JSON.stringify(value)}.`;
}

/** Read for each mutation, so that taking a name off the list counts at once. */
export function allowedTools({ pi, cwd }: Host): string[] {
  const flag = pi.getFlag(ALLOW_FLAG);
  const flagged = typeof flag === "string" ? flag.split(",").map((name) => name.trim()) : [];
  return [...stringsAt(userSection(cwd), "allow"), ...flagged].filter(Boolean);
}
