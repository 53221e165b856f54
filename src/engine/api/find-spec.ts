import { closest, distance } from "fastest-levenshtein";
import { shortName } from "../../catalog/names.ts";
import type { CatalogEntry } from "../../catalog/types.ts";
import { Refusal } from "../base/refusal.ts";
import { SPECS } from "../tools/specs.ts";

const MAX_TYPOS = 3;

/** The `tracedecay_` prefix is optional, and `-` equals `_`. */
export function findSpec(name: string): CatalogEntry {
  const wanted = shortName(name.replaceAll("-", "_"));
  const names = SPECS.map((spec) => shortName(spec.name));
  const spec = SPECS[names.indexOf(wanted)];
  if (spec) return spec;
  const nearest = closest(wanted, names);
  const hint = distance(wanted, nearest) <= MAX_TYPOS ? ` Did you mean '${nearest}'?` : "";
  const message = `unknown tool: '${name}'.${hint} Run \`pi-tracedecay tool\` for the list.`;
  throw new Refusal("invalid_request", "unknown_tool", message);
}
