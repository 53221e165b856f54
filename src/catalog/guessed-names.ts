/** Models guess argument names: `{"query": "…"}` for a tool that calls it `task`. */

import { isRecord } from "../workspace/json.ts";
import { keywordsOf, propertyOf, typesOf } from "./schema.ts";
import type { CatalogEntry } from "./types.ts";

interface Meaning {
  guesses: string[];
  keys: string[];
  /** Under an optional key these are filters, which the guess need not mean. */
  onlyRequired?: true;
}

const DEPTHS = ["depth", "max_depth", "maximum_depth"];
const LIMITS = ["limit", "max_results", "max_nodes", "max_diagnostics", "maximum_diagnostics"];
const NAMES = ["symbol", "symbol_name", "name"];
const PATHS = ["path", "file", "files"];
const NOT_FROM_THE_ROOT = /^(?:\/|~|\.\.|[a-z]:)|\\/i;

const MEANINGS: Meaning[] = [
  {
    guesses: ["query", "q", "question", "task", "text"],
    keys: ["task", "query", "question", "pattern", "name"],
    onlyRequired: true,
  },
  { guesses: NAMES, keys: ["name", "query"], onlyRequired: true },
  { guesses: [...NAMES, "id", "node", "symbol_id"], keys: ["node_id"] },
  { guesses: ["from", "source"], keys: ["from_node_id"] },
  { guesses: ["to", "target"], keys: ["to_node_id"] },
  { guesses: DEPTHS, keys: DEPTHS },
  { guesses: LIMITS, keys: LIMITS },
  { guesses: [...PATHS, "paths", "file_path", "filename"], keys: [...PATHS, "path_glob"] },
  { guesses: ["directory", "dir", "folder"], keys: ["path", "path_glob"] },
  { guesses: ["glob"], keys: ["path_glob"] },
  { guesses: ["regex"], keys: ["pattern"], onlyRequired: true },
  { guesses: ["output", "text", "log", "errors", "build_output", "compiler_output"], keys: ["cargo_output"] },
];

/** The one key that an unknown name can mean. A tool that changes things is never second-guessed. */
export function meantKey({ read_only, parameters }: CatalogEntry, guess: string): string | undefined {
  if (!read_only || propertyOf(parameters, guess)) return undefined;
  const candidates = MEANINGS.filter(({ guesses }) => guesses.includes(guess)).flatMap(({ keys, onlyRequired }) =>
    keys.filter((key) => (onlyRequired ? parameters.required?.includes(key) : propertyOf(parameters, key))),
  );
  return candidates.length === 1 ? candidates[0] : undefined;
}

/** `raw` under the tool's own names. A guess whose key is given too stays as it is, for validation to refuse. */
export function withMeantKeys<Raw>(entry: CatalogEntry, raw: Raw): Raw {
  if (!isRecord(raw)) return raw;
  const args = new Map(Object.entries(raw));
  for (const [guess, value] of Object.entries(raw)) {
    const key = meantKey(entry, guess);
    if (!key || (value !== null && (args.get(key) ?? null) !== null)) continue;
    // A glob is matched against paths in the project, so any other path would quietly match nothing.
    if (key === "path_glob" && NOT_FROM_THE_ROOT.test(String(value))) continue;
    args.delete(guess);
    if (value !== null) args.set(key, valueFor(entry, key, guess, value));
  }
  return Object.fromEntries(args) as Raw;
}

function valueFor({ parameters }: CatalogEntry, key: string, guess: string, value: unknown): unknown {
  if (typesOf(keywordsOf(propertyOf(parameters, key))).includes("array")) return [value].flat();
  const single = Array.isArray(value) && value.length === 1 ? value[0] : value;
  return key === "path_glob" && guess !== "glob" && typeof single === "string" ? globOf(single) : single;
}

/** As a glob, a folder's bare name would match none of its files. */
function globOf(path: string): string {
  if (/[*?{[]/.test(path)) return path;
  const bare = path.replace(/^\.(?:\/|$)|\/$/g, "");
  return bare ? `{${bare},${bare}/**}` : "**";
}
