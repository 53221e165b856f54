import { findTool } from "../../src/engine/api/find-tool.ts";
import { Draft } from "../../src/engine/index/draft/draft.ts";
import { draftScanOf } from "../../src/engine/index/draft/draft-scan.ts";
import { scanProject } from "../../src/engine/index/scan/scan.ts";
import { engineIn } from "./engine.ts";

/** A tool's answer from a new draft, or nothing if it would wait. `known` gets what it parsed, by hash and path. */
export async function askDraft(root, tool, args, { known = new Map(), budget = () => Infinity } = {}) {
  const project = new Draft(draftScanOf(root, scanProject(root, [])), known, budget);
  const { run } = await findTool(tool);
  return project.settle(() => run(args, { project, cwd: root }));
}

const callsIn = ({ data: { items, possible } }) =>
  [items, possible].map((list) => list.map(({ symbol, sites }) => `${symbol.id} at ${sites.map(({ line }) => line)}`));

/** The calls to and from every symbol, by `tool id`. Those for which a draft would wait are left out of both. */
export function earlyAndSettledCalls(root) {
  return engineIn(root).inspect(async (project) => {
    const [early, settled] = [{}, {}];
    const known = new Map();
    const symbols = [...project.files.keys()].flatMap((path) => project.symbolsIn(path));
    for (const tool of ["callers", "callees"]) {
      const { run } = await findTool(tool);
      for (const { id } of symbols) {
        const answer = await askDraft(root, tool, { node_id: id }, { known });
        if (!answer) continue;
        early[`${tool} ${id}`] = callsIn(answer);
        settled[`${tool} ${id}`] = callsIn(await run({ node_id: id }, { project, cwd: root }));
      }
    }
    return { early, settled };
  });
}
