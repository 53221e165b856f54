/** The routes that a question names, and those that a change reaches. */
import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import type { Route } from "./route.ts";
import { routesOf } from "./routes.ts";

const URL_IN_TEXT =
  /(?:\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\s+|^|[\s"'`(])(?:https?:\/\/[^\s/]+)?(\/[^\s"'`?#,]*)/gi;
const MAX_URLS = 20;

/** The best fits of each URL in `text`, such as `GET /users/42`. A text without one costs nothing. */
export async function routesNamedIn(
  project: Project,
  text: string,
  within = (_file: string) => true,
): Promise<(Route & { symbol?: CodeSymbol })[]> {
  const urls = [
    ...text
      .matchAll(URL_IN_TEXT)
      .filter(([, method, path]) => method || /^\/[\w:{<[]/.test(path as string))
      .take(MAX_URLS),
  ];
  if (urls.length === 0) return [];
  const [table, { matchUrl }] = await Promise.all([routesOf(project), import("./match.ts")]);
  const named = urls.flatMap(([, method, path = ""]) => {
    const { routes, fixedSegments } = matchUrl(table, path.replace(/[.);]+$/, ""), method);
    // Any file path would fit `/:a/:b`, so without a method a fixed segment must agree.
    return method || fixedSegments > 0 ? routes : [];
  });
  return [...new Set(named)]
    .filter(({ file, handler }) => within(handler?.file ?? file))
    .map((route) => ({ ...route, symbol: route.handler && project.symbol(route.handler.id) }));
}

export function handlersFirst(routes: readonly { symbol?: CodeSymbol }[], symbols: CodeSymbol[]): CodeSymbol[] {
  const handlers = routes.flatMap(({ symbol }) => (symbol && symbol.kind !== "file" ? symbol : []));
  return [...new Map([...handlers, ...symbols].map((symbol) => [symbol.id, symbol])).values()];
}

/** Routes whose handler is affected, or whose declaration uses what is, as middleware or in an inline handler. */
export async function routesReached(
  project: Project,
  graph: Graph,
  changed: readonly CodeSymbol[],
  dependents: readonly CodeSymbol[],
): Promise<Route[]> {
  const { routes } = await routesOf(project);
  if (routes.length === 0) return [];
  const affected = [...changed, ...dependents];
  const ids = new Set(affected.map(({ id }) => id));
  const owners = new Set(affected.flatMap(({ kind, parent }) => (kind === "method" || kind === "field" ? parent : [])));
  const byFile = Map.groupBy(affected, ({ file }) => file);
  const linesIn = new Map<string, number[]>();
  const usesIn = (file: string) => {
    const lines =
      linesIn.get(file) ??
      (byFile.get(file) ?? []).flatMap(({ id }) =>
        graph.boundFrom(id).flatMap((edge) => (edge.certain && ids.has(edge.target) ? edge.lines : [])),
      );
    linesIn.set(file, lines);
    return lines;
  };
  return routes.filter(({ handler, file, line, endLine }) => {
    if (handler && (ids.has(handler.id) || owners.has(handler.id))) return true;
    if (!byFile.has(file)) return false;
    const declares = (symbol: CodeSymbol) =>
      symbol.file === file && symbol.startLine <= line && endLine <= symbol.endLine;
    return changed.some(declares) || usesIn(file).some((used) => line <= used && used <= endLine);
  });
}
