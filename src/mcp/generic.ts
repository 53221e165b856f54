/** The one entry that names, describes and calls the read-only tools that are not listed. */
import type { Tool as McpTool } from "@modelcontextprotocol/server";
import { shortName } from "../catalog/names.ts";
import type { Arguments, SchemaObject } from "../catalog/types.ts";
import { checkArguments } from "../catalog/validate.ts";

export const GENERIC = "tracedecay_more";

export interface GenericRequest {
  tool: string;
  arguments?: Arguments;
  describe?: boolean;
}

const PARAMETERS = {
  type: "object" as const,
  properties: { tool: { type: "string" }, arguments: { type: "object" }, describe: { type: "boolean" } },
  required: ["tool"],
  additionalProperties: false,
} satisfies SchemaObject;

export const genericCall = (name: string): string => `${GENERIC} ${JSON.stringify({ tool: shortName(name) })}`;

export const readGenericRequest = (raw: unknown) => checkArguments(PARAMETERS, raw) as unknown as GenericRequest;

export const describeGeneric = (names: string[]): McpTool => ({
  name: GENERIC,
  description:
    "Calls a rarer read-only tool with its arguments. With describe: true, says what the tool does and takes. " +
    `The tools: ${names.map(shortName).join(", ")}.`,
  inputSchema: PARAMETERS,
  annotations: { readOnlyHint: true, openWorldHint: false },
});
