/** Which tools a client is shown, and how. */
import type { Tool as McpTool } from "@modelcontextprotocol/server";
import type { CatalogEntry } from "../catalog/types.ts";
import type { Tool } from "../runtime/backend.ts";
import { annotationsOf, declare } from "../runtime/declaration.ts";

export interface Selection {
  allowEdits: boolean;
  allTools: boolean;
}

/** Listed by its name, reached through the generic entry, or refused. */
export type Reach = "listed" | "generic" | "off";

/** They lead the list, and a client that defers tools is asked to load them at once. */
const FIRST = ["context", "impact", "affected", "callers", "source_body"].map((name) => `tracedecay_${name}`);
const ALSO_LISTED = ["overview", "pr_context", "routes", "retrieve"].map((name) => `tracedecay_${name}`);

export function reachOf(entries: readonly CatalogEntry[], { allowEdits, allTools }: Selection): Map<string, Reach> {
  // With edits come the readers of their families, such as the preview that a rename starts from.
  const editing = new Set(entries.flatMap(({ read_only, group }) => (allowEdits && !read_only ? group : [])));
  function reach({ name, read_only, policy, group }: CatalogEntry): Reach {
    if (!read_only) return allowEdits ? "listed" : "off";
    return allTools || policy?.everyday || ALSO_LISTED.includes(name) || editing.has(group) ? "listed" : "generic";
  }
  const rank = ({ name }: CatalogEntry) => (FIRST.includes(name) ? FIRST.indexOf(name) : FIRST.length);
  return new Map(entries.toSorted((a, b) => rank(a) - rank(b)).map((entry) => [entry.name, reach(entry)]));
}

/** There is no `outputSchema`: with one, some clients pass the model data in place of the text and its caveats. */
export function describeTool(tool: Tool, description: string): McpTool {
  const { name } = tool.entry;
  const declared = declare(tool, description);
  const properties = { ...declared.parameters.properties, format: { type: "string", enum: ["markdown", "json"] } };
  return {
    name,
    description: declared.description,
    inputSchema: { ...declared.parameters, properties } as McpTool["inputSchema"],
    annotations: { ...annotationsOf(tool.entry), openWorldHint: false },
    ...(FIRST.includes(name) && { _meta: { "anthropic/alwaysLoad": true } }),
  };
}
