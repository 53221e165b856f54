/** An application's routes, and its other names such as templates and keys, with the places that they lead to. */
import { matchUrl } from "../../../index/routes/match.ts";
import type { Route, RouteTable } from "../../../index/routes/route.ts";
import { typedUrl } from "../../../model/names.ts";
import type { Atlas } from "./atlas.ts";
import { type RequestRow, type RouteRow, routeName, toRows } from "./data.ts";
import type { Place } from "./place.ts";
import type { PlaceEntry } from "./rows.ts";

type Named = PlaceEntry & { name: string };

export class Links {
  readonly #atlas: Atlas;
  readonly #routes: RouteRow[];
  readonly #table: RouteTable;
  readonly #requests: Map<Place | undefined, RequestRow[]>;
  readonly #names: Named[];

  constructor(atlas: Atlas) {
    const { routes, requests, names } = atlas.data.links;
    this.#atlas = atlas;
    this.#routes = toRows(routes);
    // A row has all that the match reads of a route.
    this.#table = { routes: this.#routes as unknown as Route[], notes: [] };
    this.#requests = Map.groupBy(toRows(requests), ({ target }) => atlas.places[target]);
    this.#names = toRows(names).map(({ name, noun, node }) => ({
      name,
      note: noun,
      place: atlas.places[node] as Place,
    }));
  }

  /** The method of a class that handles a route has requests too, and the route of its class. */
  routesOf(place: Place): RouteRow[] {
    const paths = new Set(this.#requests.get(place)?.map(({ path }) => path));
    return this.#routes.filter(({ node, path }) => {
      const handler = this.#atlas.places[node];
      return handler === place || (handler?.kind === "class" && handler === place.parent && paths.has(path));
    });
  }

  /** The paths of the routes of `handler` that `client` requests. */
  pathsRequested(client: Place, handler: Place): string[] {
    const own = this.#requests.get(handler)?.filter(({ source }) => this.#atlas.places[source] === client);
    return [...new Set(own?.map(({ path }) => path))];
  }

  /** Whether a URL or another name leads to it. */
  leadTo(place: Place): boolean {
    return this.routesOf(place).length > 0 || this.#names.some((named) => named.place === place);
  }

  /** `places`, which `query` finds as a name or a path, with what it finds as a URL or another name. The surest come first. */
  among(places: PlaceEntry[], query: string): PlaceEntry[] {
    const text = query.trim();
    if (text === "") return [];
    const words = text.toLowerCase().split(/\s+/);
    const hasWords = ({ name }: Named) => words.every((word) => name.toLowerCase().includes(word));
    const url = typedUrl(text);
    const fit = url && matchUrl(this.#table, url.name, url.qualifier);
    const isGet = ({ method }: Route) => Number(method === "GET");
    const getFirst = fit?.routes.toSorted((a, b) => isGet(b) - isGet(a)) ?? [];
    const fitting = this.#entriesOf(getFirst as unknown as RouteRow[]);
    const routes = this.#entriesOf(this.#routes).filter(hasWords);
    const ordered = [
      ...places.slice(0, 1).filter(({ place }) => [place.id, place.name, place.symbol?.name].includes(text)),
      ...(fit?.isCertain || fit?.fixedSegments ? fitting : []),
      ...this.#names.filter(({ name }) => name === text),
      ...(url ? routes : []),
      ...places,
      ...fitting,
      ...routes,
      ...this.#names.filter(hasWords),
    ];
    const isNamed = ({ name, place }: PlaceEntry) => name !== undefined && name !== place.name;
    const alike = Map.groupBy(ordered, (entry) => `${entry.place.id} ${isNamed(entry) ? entry.name : ""}`);
    return [...alike.values()].map(([first]) => first as PlaceEntry);
  }

  #entriesOf(routes: RouteRow[]): Named[] {
    return routes.flatMap((route) => {
      const place = this.#atlas.places[route.node];
      return place ? { place, name: routeName(route), note: place.label } : [];
    });
  }
}
