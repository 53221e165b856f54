import { Engine } from "../../src/engine/api/engine.ts";
import { exportGraph } from "../../src/engine/features/graph/export.ts";
import { engineIn } from "./engine.ts";
import { scratch } from "./project.ts";

/** More than the export shows: also the sites of each edge, overrides, broken imports and skipped files. */
export async function everything(project) {
  const [exported, graph] = [await exportGraph(project), await project.graph()];
  const edges = exported.nodes.map(({ id }) => [graph.incoming(id), graph.outgoing(id), graph.sitesOf(id)]);
  const broken = await project.brokenImports([...project.files.keys()]);
  return { exported, edges, broken, skipped: project.skipped, generation: project.generation };
}

/** An engine with no memory and no index. */
export async function freshBuild(root) {
  const home = process.env.PI_TRACEDECAY_HOME;
  const engine = new Engine();
  process.env.PI_TRACEDECAY_HOME = scratch("home");
  try {
    return await engineIn(root, { engine }).inspect(everything);
  } finally {
    process.env.PI_TRACEDECAY_HOME = home;
    engine.close();
  }
}
