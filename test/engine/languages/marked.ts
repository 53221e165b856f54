import { expect } from "vitest";
import { engineIn } from "../../support/engine.ts";
import { repository } from "../../support/project.ts";

const MARK = /(?:\/\/|#) -> (.*)$/;

/**
 * Checks every call of a project against the marks in its source. A line that ends in `-> A.f g?` certainly calls
 * `A.f`, possibly calls `g`, and calls nothing else; a line without a mark calls nothing. A target is the end of an id.
 */
export async function expectMarkedCalls(files) {
  const engine = engineIn(repository(files));
  expect((await engine.tool("status")).data.skipped).toEqual([]);

  const [marked, found] = [{}, {}];
  for (const [path, text] of Object.entries(files)) {
    for (const [index, line] of text.split(/\r?\n/).entries()) {
      const targets = MARK.exec(line)?.[1].trim().split(" ");
      if (targets) marked[`${path}:${index + 1}`] = targets.sort();
    }
  }

  const callers = new Set(
    (await engine.graph()).edges.flatMap((edge) => (edge.relation === "calls" ? edge.source : [])),
  );
  for (const caller of callers) {
    const { items, possible } = (await engine.tool("callees", { node_id: caller, maximum_depth: 1 })).data;
    for (const [list, suffix] of [
      [items, ""],
      [possible, "?"],
    ]) {
      for (const { symbol, sites } of list) {
        for (const { file, line } of sites) {
          const [place, target] = [`${file}:${line}`, symbol.id + suffix];
          const isMeant = (mark) => target === mark || target.endsWith(`#${mark}`) || target.endsWith(`/${mark}`);
          found[place] = [...(found[place] ?? []), marked[place]?.find(isMeant) ?? target].sort();
        }
      }
    }
  }
  expect(found).toEqual(marked);
}
