/** The HTTP routes of a project. They are read when first asked for, so indexing pays nothing for them. */

import { LRUCache } from "lru-cache";
import { messageOf } from "../../base/message-of.ts";
import { compareText } from "../../base/order.ts";
import type { Descriptor } from "../../languages/api/descriptor.ts";
import type { Framework, ReadCode, Routing } from "../../languages/api/routing/framework.ts";
import { groupOf, LANGUAGES } from "../../languages/registry.ts";
import { isTestPath } from "../../languages/test-code.ts";
import type { Project } from "../../model/project.ts";
import { Bindings } from "./bindings.ts";
import { Gaps } from "./gaps.ts";
import { evidenceOf, matching } from "./sources.ts";
import type { Route } from "./table.ts";

export interface RouteTable {
  /** By path, then method. */
  routes: Route[];
  /** What the table may lack. */
  notes: string[];
}

const tables = new LRUCache<string, { generation: string; table: RouteTable }>({ max: 16 });
const readers = new Map<Routing, Promise<ReadCode>>();

export async function routesOf(project: Project): Promise<RouteTable> {
  const known = tables.get(project.root);
  if (known?.generation === project.generation) return known.table;
  const byLanguage = Map.groupBy(project.files.values(), ({ language }) => language);
  const table: RouteTable = { routes: [], notes: [] };
  for (const language of LANGUAGES) {
    const paths = language.routing && byLanguage.get(language.name)?.map(({ path }) => path);
    if (!paths) continue;
    // Other answers only mention routes, and must not fail with them.
    const { routes, notes } = await routesIn(project, language, paths).catch((error) => ({
      routes: [],
      notes: [`The routes in ${language.name} could not be read: ${messageOf(error)}`],
    }));
    table.routes = table.routes.concat(routes);
    table.notes.push(...notes);
  }
  table.routes.sort(
    (a, b) => compareText(a.path, b.path) || compareText(a.method, b.method) || compareText(a.file, b.file),
  );
  tables.set(project.root, { generation: project.generation, table });
  return table;
}

async function routesIn(project: Project, language: Descriptor, paths: string[]): Promise<RouteTable> {
  const routing = (await language.routing?.()) as Routing;
  const isOwn = (path: string) =>
    project.files.has(path) && groupOf(project.files.get(path)?.language as string) === language.name;
  const isReadable = (path: string) => project.files.get(path)?.language === language.name;
  const evidence = new Map<Framework, string[]>();
  const byPlace: Route[] = [];
  const gaps = new Gaps();
  for (const framework of routing.frameworks) {
    // A folder named `test` may be part of a URL.
    const found = evidenceOf(project, framework, (path) =>
      framework.fileRoutes ? isOwn(path) : isReadable(path) && !isTestPath(path),
    );
    if (framework.fileRoutes)
      byPlace.push(...found.flatMap((path) => gaps.attempt(path, () => routesAt(project, framework, path)) ?? []));
    else if (found.length > 0) evidence.set(framework, found);
  }
  if (evidence.size === 0) return { routes: byPlace, notes: gaps.notes() };

  const product = paths.filter((path) => !isTestPath(path));
  const seeds = [...evidence].flatMap(([{ declares }, found]) => [
    ...found,
    ...(declares ? matching(project, product, declares) : []),
  ]);
  const reader = readers.get(routing) ?? routing.loadReader();
  readers.set(routing, reader);
  const { RouteReader } = await import("./reader.ts");
  const setting = {
    project,
    routing,
    isReadable,
    gaps,
    read: await reader,
    bindings: new Bindings(project, await project.graph()),
    constructorNames: language.constructorNames ?? [],
    seeds: new Set(seeds.sort()),
  };
  const { routes, notes } = new RouteReader(setting, [...evidence.keys()]).read(evidence);
  return { routes: [...byPlace, ...routes], notes };
}

const routesAt = (project: Project, framework: Framework, file: string): Route[] =>
  (framework.fileRoutes?.(file, project) ?? []).map(({ handler = project.symbol(file), ...route }) => ({
    ...route,
    framework: framework.name,
    handler,
    handlerName: handler?.id ?? file,
    isInline: false,
    file,
    line: handler?.startLine ?? 1,
    endLine: handler?.endLine ?? 1,
  }));
