/** The tools of one server: its list, and what a call by name comes to. */
import { type Tool as McpTool, ProtocolError, ProtocolErrorCode } from "@modelcontextprotocol/server";
import type { BuiltinBackend } from "../backends/builtin/backend.ts";
import { shortName } from "../catalog/names.ts";
import type { Arguments } from "../catalog/types.ts";
import { BUILTIN_TOOLS } from "../generated/builtin-tools.ts";
import type { Tool } from "../runtime/backend.ts";
import { fitAdvice } from "./advice.ts";
import { McpBackend } from "./backend.ts";
import { describeGeneric, GENERIC, readGenericRequest } from "./generic.ts";
import { describeTool, type Reach, reachOf, type Selection } from "./tools.ts";

export interface Wanted {
  tool: Tool;
  args: Arguments;
  /** Only its description is asked for. */
  describe?: boolean;
}

export class Toolbox {
  readonly tools: Tool[];
  readonly #reach: Map<string, Reach>;

  constructor(engine: BuiltinBackend, selection: Selection) {
    this.#reach = reachOf(BUILTIN_TOOLS, selection);
    const backend = new McpBackend(engine, this.#reach);
    this.tools = [...this.#reach.keys()].map((name) => ({ entry: engine.tool(name).entry, backend }));
  }

  list(): McpTool[] {
    const listed = this.#reached("listed").map((tool) => this.#describe(tool));
    const rarer = this.#reached("generic").map(({ entry }) => entry.name);
    return rarer.length > 0 ? [...listed, describeGeneric(rarer)] : listed;
  }

  /** What the generic entry says of a tool. */
  manualOf(tool: Tool): string {
    const { description, inputSchema } = this.#describe(tool);
    return `${description}\nIts arguments: ${JSON.stringify(inputSchema)}`;
  }

  /** Throws a message that the model can correct itself from, or a protocol error for an unknown name. */
  find(name: string, args: Arguments): Wanted {
    if (name === GENERIC) return this.#findThroughGeneric(args);
    const tool = this.tools.find(({ entry }) => entry.name === name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${name}.`);
    if (this.#reach.get(name) !== "off") return { tool, args };
    throw new Error("This server is read-only, so nothing was changed. The user can start it with --allow-edits.");
  }

  /** Never a mutating tool, since clients let a read-only entry run without asking. */
  #findThroughGeneric(raw: Arguments): Wanted {
    const { tool: name, arguments: args, describe } = readGenericRequest(raw);
    const tool = this.tools.find(({ entry }) => entry.read_only && shortName(entry.name) === shortName(name));
    if (tool) return { tool, args: args ?? {}, describe };
    const names = this.#reached("generic").map(({ entry }) => shortName(entry.name));
    throw new Error(`${JSON.stringify(name)} is no read-only tool. ${GENERIC} calls ${names.join(", ")}.`);
  }

  #reached(reach: Reach): Tool[] {
    return this.tools.filter(({ entry }) => this.#reach.get(entry.name) === reach);
  }

  #describe(tool: Tool): McpTool {
    return describeTool(tool, fitAdvice(tool.entry.description, this.#reach));
  }
}
