import type { Tool as McpTool } from "@modelcontextprotocol/server";
import type { Tool } from "../runtime/backend.ts";
import { annotationsOf, declare } from "../runtime/declaration.ts";

export interface Selection {
  allowEdits: boolean;
  allTools: boolean;
}

/** The tools to list. With edits come the readers of their families, such as the preview that a rename starts from. */
export function selectTools(tools: Tool[], { allowEdits, allTools }: Selection): Tool[] {
  const editing = new Set(tools.flatMap(({ entry }) => (entry.read_only ? [] : entry.group)));
  return tools.filter(({ entry: { read_only, policy, group } }) =>
    read_only ? allTools || policy?.everyday || (allowEdits && editing.has(group)) : allowEdits,
  );
}

export function describeTool(tool: Tool): McpTool {
  const { description, parameters } = declare(tool);
  return {
    name: tool.entry.name,
    description,
    inputSchema: parameters as McpTool["inputSchema"],
    outputSchema: { type: "object" },
    annotations: { ...annotationsOf(tool.entry), openWorldHint: false },
  };
}
