import { afterAll } from "vitest";
import { Engine } from "../../src/engine/api/engine.ts";
import { exportGraph } from "../../src/engine/features/graph/export.ts";
import { scratch } from "./project.ts";

process.env.PI_TRACEDECAY_HOME = scratch("home");

const shared = new Engine();
afterAll(() => shared.close());

/** The engine in this process. Every call looks at the files again. */
export function engineIn(root, { exclude = [], engine = shared } = {}) {
  const request = { cwd: root, exclude, rescan: true };
  /** `work` gets the `Project`, which is of no use after it returns. */
  const inspect = (work) => engine.inspect(request, ({ project }) => work(project));
  async function tool(name, args = {}) {
    const { content, isError, structuredContent } = await engine.call({ ...request, tool: name, args });
    return { text: content.map((block) => block.text).join("\n"), isError, data: structuredContent };
  }
  return { root, tool, inspect, graph: () => inspect(exportGraph) };
}
