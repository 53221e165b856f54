import { closest, distance } from "fastest-levenshtein";
import { shortName } from "../../catalog/names.ts";
import { Refusal } from "../base/refusal.ts";
import { TOOLS } from "../tools/registry.ts";
import type { Tool } from "../tools/tool.ts";

const MAX_TYPOS = 3;
const LOADERS = new Map(Object.entries(TOOLS).map(([name, load]) => [shortName(name), load]));

/** The `tracedecay_` prefix is optional, and `-` equals `_`. */
export async function findTool(name: string): Promise<Tool> {
  const wanted = shortName(name.replaceAll("-", "_"));
  const load = LOADERS.get(wanted);
  if (load) return load();
  const nearest = closest(wanted, [...LOADERS.keys()]);
  const hint = distance(wanted, nearest) <= MAX_TYPOS ? ` Did you mean '${nearest}'?` : "";
  const message = `unknown tool: '${name}'.${hint} Run \`pi-tracedecay tool\` for the list.`;
  throw new Refusal("invalid_request", "unknown_tool", message);
}
