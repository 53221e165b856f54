import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { BuiltinBackend } from "../backends/builtin/backend.ts";
import { BUILTIN_TOOLS } from "../generated/builtin-tools.ts";
import { projectRootOf } from "../workspace/project-root.ts";
import type { Host } from "./host.ts";
import type { ToolRegistry } from "./tools/registry.ts";

const GUIDANCE =
  "This project keeps a mind place. To understand code, start with mindplace_query, then mindplace_explain for one " +
  "name, and read files only to edit them or when the graph has no answer. Both are always fresh.";

/** The mind place runs on the built-in engine, whichever backend serves the other tools. */
export function attachMindplace(host: Host, registry: ToolRegistry, engine: BuiltinBackend): void {
  const graphFile = join(projectRootOf(host.cwd), "graph-out", "graph.json");
  const tools = BUILTIN_TOOLS.filter(({ name }) => name.startsWith("mindplace_")).map((entry) => ({
    entry,
    backend: engine,
  }));
  let exposure: "direct" | "deferred" | undefined;
  function expose(): void {
    const wanted = existsSync(graphFile) ? "direct" : "deferred";
    if (wanted === exposure) return;
    exposure = wanted;
    registry.register(tools, () => ({ exposure: wanted }));
  }
  expose();

  host.addGuidance("mindplace", () => {
    expose();
    return exposure === "direct" && registry.get("mindplace_query") ? GUIDANCE : undefined;
  });

  async function run(name: string, args: object): Promise<string> {
    engine.noteActivity("edit");
    return registry.runForUser(engine.tool(name), args);
  }
  host.addCommand("mindplace", {
    completions: { build: "Write graph.json, the report and the map into graph-out/" },
    async run(args) {
      if (args === "build") return run("mindplace_build", { update: true });
      if (args) return run("mindplace_query", { question: args.replace(/^(["'])(.*)\1$/s, "$2") });
      const built = statSync(graphFile, { throwIfNoEntry: false })?.mtime;
      const map = built
        ? `${graphFile} was written ${built.toLocaleString()}. /mindplace build brings it up to date.`
        : "Not built yet. /mindplace build writes the graph, a report and a map into graph-out/.";
      return [
        `Mind place: ${map}`,
        'Questions need no build: /mindplace "how does sign-in work?"',
        await engine.describeProject(),
      ].join("\n");
    },
  });
}
