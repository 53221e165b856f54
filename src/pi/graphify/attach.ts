import { findOutput } from "../../backends/graphify/output.ts";
import { loadInTurn } from "../../workspace/load-in-turn.ts";
import { realPathOf } from "../../workspace/paths.ts";
import { projectRootOf } from "../../workspace/project-root.ts";
import type { Host } from "../host.ts";
import type { GraphSession } from "./session.ts";

const COMPLETIONS = {
  ".": "Build a graph of the code here, with no model key",
  "update .": "Bring the graph up to date with the code",
  query: 'Answer a "question" from the graph',
  path: 'Show how "A" reaches "B"',
  explain: 'Show "X" and its connections',
  affected: 'Show what depends on "X"',
  wiki: "Write the graph as linked articles",
  clone: "Fetch a GitHub repository and build its graph",
  merge: "Join the graphs of several repositories",
  mcp: "Serve the graph over MCP",
  status: "Show whether the graph is stale, without calling the model",
};

/** Until graphify-out/ exists this only looks for it, and offers the command that builds it. */
export function attachGraphify(host: Host): void {
  const cwd = realPathOf(host.cwd);
  const projectRoot = projectRootOf(cwd);
  let session: GraphSession | undefined;
  let loading: Promise<typeof import("./session.ts")> | undefined;

  /** The session of the graph that is there now. */
  async function current(): Promise<GraphSession | undefined> {
    const output = findOutput(cwd, projectRoot);
    if (output) loading ??= loadInTurn(() => import("./session.ts"));
    const module = output && (await loading);
    if (host.signal.aborted) return undefined;
    if (session?.place.folder !== output?.folder) {
      session?.monitor.close();
      session = module && new module.GraphSession(host, { ...output, cwd });
      host.statusChanged();
    }
    return session;
  }
  const refresh = () => host.background(async () => (await current())?.monitor.check());

  const isAlone = host.addCommand("graphify", {
    completions: COMPLETIONS,
    async run(args, ctx) {
      const { describeGraph, handOver } = await loadInTurn(() => import("./command.ts"));
      return args === "status" ? describeGraph(await current()) : handOver(host, args, ctx);
    },
  });
  // An extension that has the command also gives guidance and reminders.
  if (!isAlone) return;

  host.onClose(() => session?.monitor.close());
  host.addBadge("graphify", () => badgeFor(host, session));
  host.addGuidance("graphify", async () => {
    refresh();
    return (await current())?.guidance;
  });
  host.pi.on("tool_result", async (event) => (await current())?.annotate(event));
  host.afterStartup(async () => refresh());
}

function badgeFor({ ctx }: Host, session: GraphSession | undefined): string | undefined {
  const state = session?.state;
  if (!state) return undefined;
  const text = `graphify · ${state}`;
  return ctx.mode === "tui" ? ctx.ui.theme.fg(state === "stale" ? "warning" : "dim", text) : text;
}
