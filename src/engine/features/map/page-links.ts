/** The names that join an application's parts, as the page holds them. Their edges are among the graph's. */
import { WEB_FRAMEWORKS } from "../../frameworks/registry.ts";
import { KINDS } from "../../index/names/kinds.ts";
import { requestsInDoubt } from "../../index/names/urls.ts";
import { routesOf } from "../../index/routes/routes.ts";
import { HOLE, type NameFact, type Names } from "../../model/names.ts";
import type { Project } from "../../model/project.ts";
import { type Links, type NameRow, type RequestRow, type RouteRow, toColumns } from "./page/data.ts";

type Positions = ReadonlyMap<string, number>;

export async function pageLinks(project: Project, positions: Positions): Promise<Links> {
  const { names } = await project.graph();
  const computed = names?.uses.filter(({ kind, name }) => kind === "url" && name === HOLE) ?? [];
  const routes: RouteRow[] = [];
  // Routes outside the map are kept, since one of them may fit a URL best.
  for (const { method, path, framework, handler, handlerName, file, line } of (await routesOf(project)).routes) {
    const inDoubt = handler && computed.length > 0 ? await requestsInDoubt(project, computed, handler.id) : [];
    const node = positions.get(handler?.id ?? file) ?? -1;
    routes.push({ method, path, framework, handlerName, file, line, node, requestsInDoubt: inDoubt.length });
  }
  const frameworks = WEB_FRAMEWORKS.filter(({ name }) => routes.some(({ framework }) => framework === name));
  return {
    routes: toColumns(routes),
    frameworks: frameworks.map(({ name, routes: { parameters, ignoresCase } }) => ({
      name,
      routes: { parameters, ignoresCase },
    })),
    requests: toColumns(names ? await requestRows(names, positions) : []),
    names: toColumns(names ? await nameRows(names, positions) : []),
  };
}

async function requestRows(names: Names, positions: Positions): Promise<RequestRow[]> {
  const rows: RequestRow[] = [];
  for (const use of names.uses.filter(({ kind }) => kind === "url" || kind === "route")) {
    for (const { definition } of await names.targetsOf(use)) {
      const source = positions.get(use.symbol);
      const target = positions.get(definition.symbol);
      if (source !== undefined && target !== undefined) rows.push({ source, target, path: definition.name });
    }
  }
  return rows;
}

/** Each name leads where it does as a tool's `node_id`. One that nothing defines has no circle, and leads to its users. */
async function nameRows(names: Names, positions: Positions): Promise<NameRow[]> {
  const canBeTyped = ({ kind, name }: NameFact) =>
    kind !== "url" && (!KINDS[kind].typed || KINDS[kind].typed(name)) && !name.includes(HOLE);
  const facts = [...names.definitions, ...names.uses].filter(canBeTyped);
  const rows: NameRow[] = [];
  for (const namesakes of Map.groupBy(facts, ({ kind, name }) => `${kind} ${name}`).values()) {
    const { kind, name } = namesakes[0] as NameFact;
    const { noun, isSpelledOut } = KINDS[kind];
    const targets = await names.targetsOf({ kind, name, symbol: "", file: "", line: 1, column: 1 });
    const isOutside = targets.length === 0 && isSpelledOut;
    const ids = (isOutside ? namesakes : targets.map(({ definition }) => definition)).map(({ symbol }) => symbol);
    for (const node of new Set(ids.flatMap((id) => positions.get(id) ?? [])))
      rows.push({ name, noun: isOutside ? `use of the ${noun}` : noun, node });
  }
  return rows;
}
