/** The four ways to call a tool. Each call throws if it is refused, since a quick error is no answer. */
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { openProject } from "../../src/library/open-project.ts";
import type { ProductEngine } from "./engines.ts";
import { openSession } from "./session.ts";

interface Opened {
  call(tool: string, args: Record<string, unknown>): Promise<unknown>;
  close(): unknown;
}

function check(tool: string, answer: { isError?: boolean }): void {
  if (answer.isError) throw new Error(`${tool} failed: ${JSON.stringify(answer)}`);
}

export const INTERFACES: Record<string, (engine: ProductEngine, root: string) => Promise<Opened>> = {
  "command line": async (engine, root) => ({
    call: async (tool, args) => check(tool, engine.tool(root, tool, args)),
    close() {},
  }),
  session: async (engine, root) => openSession(engine, root),
  async MCP({ argv, env }, root) {
    const client = new Client({ name: "bench", version: "1" });
    const args = [...argv, "mcp", "--all-tools"];
    await client.connect(
      new StdioClientTransport({ command: process.execPath, args, cwd: root, env: env as Record<string, string> }),
    );
    return {
      call: async (name, given) => check(name, await client.callTool({ name, arguments: given })),
      close: () => client.close(),
    };
  },
  async library({ env }, root) {
    process.env.PI_TRACEDECAY_HOME = env.PI_TRACEDECAY_HOME;
    const project = await openProject(root);
    return {
      call: async (tool, args) => check(tool, await project.call(tool as "status", args)),
      close: project.close,
    };
  },
};
