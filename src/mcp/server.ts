import {
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { BuiltinBackend } from "../backends/builtin/backend.ts";
import { BUILTIN_TOOLS } from "../generated/builtin-tools.ts";
import type { Approver } from "../runtime/approval.ts";
import type { Tool } from "../runtime/backend.ts";
import { Bridge } from "../runtime/bridge.ts";
import { PACKAGE_VERSION } from "../workspace/package.ts";
import { chooseDirectory, rootsOf } from "./roots.ts";
import { describeTool, type Selection, selectTools } from "./tools.ts";

export interface McpOptions extends Selection {
  /** An absolute path. It takes the place of the client's roots. */
  project: string | undefined;
  exclude: string[];
}

const INSTRUCTIONS =
  "A code graph of the project, always up to date. To find or understand code, call tracedecay_context before you " +
  "search or read widely. Before a change call tracedecay_impact, and after it tracedecay_affected for the tests to " +
  "run. Pass ids and cursors back unchanged. An empty answer is not proof of absence.";
const CONTINUATION = /\btracedecay_retrieve\b/;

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
    onerror: (error) => console.error(`pi-tracedecay: ${error.message}`),
  });
  await new Promise((resolve) => process.stdin.once("end", resolve).once("close", resolve));
  lifetime.abort();
  await Promise.all([connection.close(), engine.close()]);
}

function createServer(engine: BuiltinBackend, options: McpOptions): Server {
  const tools = new Map(BUILTIN_TOOLS.map(({ name }) => [name, engine.tool(name)]));
  const listed = new Set(selectTools([...tools.values()], options));
  const bridge = new Bridge({
    issuerLog: { read: () => [], append() {} },
    holdFiles: (_paths, work) => work(),
    toolsOf: () => [...tools.values()],
  });
  const server = new Server(
    { name: "pi-tracedecay", version: PACKAGE_VERSION },
    { capabilities: { tools: { listChanged: true } }, instructions: INSTRUCTIONS },
  );

  async function call(tool: Tool, args: unknown, cwd: string, { mcpReq }: ServerContext): Promise<CallToolResult> {
    const progressToken = mcpReq._meta?.progressToken;
    // The protocol wants a number that only grows, and each phase of indexing counts from zero.
    let progress = 0;
    function onProgress(message: string): void {
      if (progressToken === undefined || mcpReq.signal.aborted) return;
      const params = { progressToken, progress: ++progress, message };
      mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
    }
    // The client changes files without telling us.
    engine.noteActivity("edit");
    const { text, isError, data } = await bridge.call(tool, args, {
      cwd,
      signal: mcpReq.signal,
      approver: APPROVER,
      onProgress,
    });
    const retrieve = tools.get("tracedecay_retrieve");
    if (retrieve && !listed.has(retrieve) && CONTINUATION.test(text)) {
      listed.add(retrieve);
      await server.sendToolListChanged();
    }
    return { content: [{ type: "text", text }], isError, structuredContent: data };
  }

  server.setRequestHandler("tools/list", () => ({ tools: [...listed].map(describeTool) }));
  server.setRequestHandler("tools/call", async ({ params }, context) => {
    const tool = tools.get(params.name);
    if (!tool) throw new ProtocolError(ProtocolErrorCode.InvalidParams, `There is no tool ${params.name}.`);
    try {
      if (!tool.entry.read_only && !options.allowEdits) throw new Error(readOnlyRefusal(params.name));
      const roots = options.project ? [] : await rootsOf(server, context).catch(explainRoots);
      if (!Array.isArray(roots)) return roots;
      return await call(tool, params.arguments, options.project ?? chooseDirectory(roots, process.cwd()), context);
    } catch (error) {
      return { content: [{ type: "text", text: (error as Error).message }], isError: true };
    }
  });
  return server;
}

const readOnlyRefusal = (tool: string): string =>
  `${tool} changes things and this server is read-only, so nothing was changed. The user can start it with --allow-edits.`;

function explainRoots(error: Error): never {
  throw new Error(
    `The client did not give its roots (${error.message}). The user can start the server with --project.`,
  );
}
