/** Serves the built-in engine to an MCP client. */
import { type CallToolResult, ProtocolError, Server, type ServerContext } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { BuiltinBackend } from "../backends/builtin/backend.ts";
import type { Approver } from "../runtime/approval.ts";
import { Bridge, type Caller } from "../runtime/bridge.ts";
import { escapeControls } from "../workspace/escape-controls.ts";
import { PACKAGE_VERSION } from "../workspace/package.ts";
import { GENERIC } from "./generic.ts";
import { chooseDirectory, rootsOf } from "./roots.ts";
import { Toolbox, type Wanted } from "./toolbox.ts";
import type { Selection } from "./tools.ts";

export interface McpOptions extends Selection {
  /** An absolute path. It takes the place of the client's roots. */
  project: string | undefined;
  exclude: string[];
}

const INSTRUCTIONS =
  "A code graph of the project, always up to date. To find or understand code, call tracedecay_context before you " +
  "search or read widely. Before a change call tracedecay_impact, and after it tracedecay_affected for the tests to " +
  "run. Pass ids and cursors back unchanged. An empty answer is not proof of absence.";

/** The flag is the user's approval, and the client asks its own questions. It reaches no further than the project. */
const APPROVER: Approver = {
  allows: () => true,
  grants: new Set(),
  refusal: (tool, beyond) =>
    `${tool} reaches ${beyond.join(" and ")}, which this server never changes. Nothing was changed.`,
};

/** Serves the engine's catalog on stdio until the client hangs up. The engine is a child, so this process stays responsive. */
export async function serveMcp(options: McpOptions): Promise<void> {
  const lifetime = new AbortController();
  const session = {
    cwd: options.project ?? process.cwd(),
    signal: lifetime.signal,
    background() {},
    statusChanged() {},
  };
  const engine = new BuiltinBackend(session, options.exclude);
  const connection = serveStdio(() => createServer(engine, options), {
    onerror: (error) => console.error(`pi-tracedecay: ${escapeControls(error.message)}`),
  });
  await new Promise((resolve) => process.stdin.once("end", resolve).once("close", resolve));
  lifetime.abort();
  await Promise.all([connection.close(), engine.close()]);
}

function createServer(engine: BuiltinBackend, options: McpOptions): Server {
  const toolbox = new Toolbox(engine, options);
  const bridge = new Bridge({
    issuerLog: { read: () => [], append() {} },
    holdFiles: (_paths, work) => work(),
    toolsOf: () => toolbox.tools,
  });
  const server = new Server(
    { name: "pi-tracedecay", version: PACKAGE_VERSION },
    { capabilities: { tools: {} }, instructions: INSTRUCTIONS },
  );

  async function call(
    { tool, args: { format, ...args } }: Wanted,
    cwd: string,
    context: ServerContext,
  ): Promise<CallToolResult> {
    if (![undefined, null, "markdown", "json"].includes(format as string))
      throw new Error(`format is "markdown" or "json", not ${JSON.stringify(format)}.`);
    const caller = { cwd, signal: context.mcpReq.signal, approver: APPROVER, onProgress: progressTo(context) };
    const { text, isError, data } = await bridge.call(tool, args, caller);
    return resultOf(format === "json" ? JSON.stringify(data) : text, isError);
  }

  server.setRequestHandler("tools/list", () => ({ tools: toolbox.list() }));
  server.setRequestHandler("tools/call", async ({ params }, context) => {
    let wanted: Wanted | undefined;
    try {
      wanted = toolbox.find(params.name, params.arguments ?? {});
      if (wanted.describe) return resultOf(toolbox.manualOf(wanted.tool), false);
      const roots = options.project ? [] : await rootsOf(server, context);
      if (!Array.isArray(roots)) return roots;
      return await call(wanted, options.project ?? chooseDirectory(roots, process.cwd()), context);
    } catch (error) {
      if (error instanceof ProtocolError) throw error;
      // The model has not seen the arguments of a tool behind the generic entry.
      const manual = wanted && params.name === GENERIC ? `\n${toolbox.manualOf(wanted.tool)}` : "";
      const message = (error as Error).message + manual;
      const { format } = wanted?.args ?? params.arguments ?? {};
      return resultOf(format === "json" ? JSON.stringify({ problem: { message } }) : message, true);
    }
  });
  return server;
}

/** Text alone: given `structuredContent`, some clients pass the model that, which has no budget and no caveats. */
const resultOf = (text: string, isError: boolean): CallToolResult => ({ content: [{ type: "text", text }], isError });

function progressTo({ mcpReq }: ServerContext): Caller["onProgress"] {
  const progressToken = mcpReq._meta?.progressToken;
  // The protocol wants a number that only grows, and each phase of indexing counts from zero.
  let progress = 0;
  return (message) => {
    if (progressToken === undefined || mcpReq.signal.aborted) return;
    const params = { progressToken, progress: ++progress, message };
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
}
