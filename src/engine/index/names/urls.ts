/** URLs are defined by the route table, since mounts and prefixes cross files. A URL's node is its handler. */
import { cached } from "../../base/cached.ts";
import type { NameFact, NameTarget } from "../../model/names.ts";
import type { Project } from "../../model/project.ts";
import { matchUrl } from "../routes/match.ts";
import type { Route, RouteTable } from "../routes/route.ts";
import { routesOf } from "../routes/routes.ts";
import type { Match } from "./match.ts";

/** A table stays the same object until a route changes, so an edit matches only its own new URLs. */
const matched = new WeakMap<RouteTable, Map<string, NameTarget[]>>();

export const definitionOf = ({ path, method, handler, file, line }: Route): NameFact => ({
  kind: "url",
  name: path,
  qualifier: method,
  symbol: handler?.id ?? file,
  file,
  line,
  column: 1,
});

export async function matchUrls(project: Project): Promise<Match> {
  const table = await routesOf(project);
  const known = matched.get(table) ?? new Map<string, NameTarget[]>();
  matched.set(table, known);
  return ({ name, qualifier: method, isPossible }) =>
    cached(known, `${isPossible} ${method} ${name}`, () => {
      const { routes, isCertain } = matchUrl(table, name, method);
      return routes.map((route) => ({ definition: definitionOf(route), certain: isCertain && !isPossible }));
    });
}
