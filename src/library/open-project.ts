import { resolve } from "node:path";
import { Engine } from "../engine/api/engine.ts";
import { locateProject } from "../engine/api/locate-project.ts";
import type { CallOptions, OpenProject, Project } from "./types.ts";

export const openProject: OpenProject = async (directory, { exclude = [] } = {}) => {
  const cwd = resolve(directory);
  const root = locateProject(cwd);
  const engine = new Engine();
  const running = new Set<Promise<unknown>>();
  let closing: Promise<void> | undefined;

  async function call(tool: string, args: Record<string, unknown> = {}, { signal, onProgress }: CallOptions = {}) {
    if (closing) throw new Error(`The project ${root} is closed. Open it again with openProject.`);
    signal?.throwIfAborted();
    // The caller changes files without telling us.
    const request = { cwd, tool, args, exclude, rescan: true, signal, onProgress };
    const answer = engine.call(request);
    running.add(answer);
    const document = await answer.finally(() => running.delete(answer));
    // An edit that was applied in spite of the abort is still reported.
    if (document.isError) signal?.throwIfAborted();
    return document;
  }

  function close(): Promise<void> {
    closing ??= Promise.allSettled(running)
      .then(() => engine.stopIndexing())
      .then(() => engine.close());
    return closing;
  }

  return { root, call: call as Project["call"], close };
};
