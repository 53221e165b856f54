/** The routes that a question names, and those that a change reaches. */
import type { CodeSymbol } from "../../model/graph.ts";
import type { Graph, Project } from "../../model/project.ts";
import { routesOf } from "./routes.ts";
import type { Route } from "./table.ts";

const URL_IN_TEXT =
  /(?:\b(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)\s+|^|[\s"'`(])(?:https?:\/\/[^\s/]+)?(\/[^\s"'`?#,]*)/gi;
const PARAMETER = /^[:*]|[{<[(]/;
const MAX_URLS = 20;

const segmentsOf = (path: string): string[] => path.split("/").filter(Boolean);

/** How many fixed segments agree, or -1. A URL's `42` or `{id}` fits the route's `:key`. */
function agreement(route: Route, asked: string[]): number {
  const own = segmentsOf(route.path.replace(/^«.*?»/, ""));
  const given = route.path.startsWith("«") ? asked.slice(-own.length) : asked;
  const isFixed = (segment: string) => !PARAMETER.test(segment);
  if (own.length !== given.length || own.some((segment, index) => isFixed(segment) && segment !== given[index]))
    return -1;
  return own.filter(isFixed).length;
}

/** The best fits of each URL in `text`, such as `GET /users/42`. A text without one costs nothing. */
export async function routesNamedIn(
  project: Project,
  text: string,
  within = (_file: string) => true,
): Promise<Route[]> {
  const urls = [
    ...text
      .matchAll(URL_IN_TEXT)
      .filter(([, method, path]) => method || /^\/[\w:{<[]/.test(path as string))
      .take(MAX_URLS),
  ];
  if (urls.length === 0) return [];
  const { routes } = await routesOf(project);
  const named = urls.flatMap(([, method, path = ""]) => {
    const asked = segmentsOf(path.replace(/[.);]+$/, ""));
    const fits = routes.filter((route) => !method || route.method === method.toUpperCase() || route.method === "ANY");
    const byScore = Map.groupBy(fits, (route) => agreement(route, asked));
    // Any file path would fit `/:a/:b`, so without a method a fixed segment must agree.
    return byScore.get(Math.max(method ? 0 : 1, ...byScore.keys())) ?? [];
  });
  return [...new Set(named)].filter(({ file, handler }) => within(handler?.file ?? file));
}

export function handlersFirst(routes: readonly Route[], symbols: CodeSymbol[]): CodeSymbol[] {
  const handlers = routes.flatMap(({ handler }) => (handler && handler.kind !== "file" ? handler : []));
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
