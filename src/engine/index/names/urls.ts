/** URLs and the names of routes are defined by the route table, since mounts and prefixes cross files. Their node is the handler. */
import { cached } from "../../base/cached.ts";
import { WEB_FRAMEWORKS } from "../../frameworks/registry.ts";
import { languageOf } from "../../languages/registry.ts";
import { isTestPath } from "../../languages/test-code.ts";
import type { NameFact, NameTarget } from "../../model/names.ts";
import type { Project } from "../../model/project.ts";
import { matchUrl, routesNamed, takes, type UrlMatch } from "../routes/match.ts";
import type { Route, RouteTable } from "../routes/route.ts";
import { routesOf } from "../routes/routes.ts";
import { type Match, matchByName } from "./match.ts";

/** A URL that fits more handlers than this says nothing about any. */
const MAX_HANDLERS = 8;
/** With fewer fixed segments, a string that nothing is known to request fits by chance. */
const MIN_FIXED_OF_STRING = 2;
/** What a client's base usually ends in. */
const USUAL_BASE = /^(api|rest|v\d[\w.]*)$/i;
const HOST = /^(?:\w+:)?\/\/([^/?#]*)/;
const OWN_HOST = /^(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\]|testserver|test|«»)(:|«|$)/;
const TEST_HOST = /^(www\.)?example\.(com|org)$/;

/** A table stays the same object until a route changes, so an edit matches only its own new URLs. */
const matched = new WeakMap<RouteTable, Map<string, UrlMatch>>();

const definitionOf = ({ path, method, handler, file, line }: Route): NameFact => ({
  kind: "url",
  name: path,
  qualifier: method,
  symbol: handler?.id ?? file,
  file,
  line,
  column: 1,
});

/** Finds the method that answers where the handler is a class, as `get` does in a Django view. */
function targetsIn(project: Project, table: RouteTable) {
  const methods = new Map<string, string>();
  for (const { handler } of table.routes) {
    if (!handler || project.symbol(handler.id)?.kind !== "class") continue;
    for (const { parent, name, id } of project.symbolsIn(handler.file))
      if (parent === handler.id) methods.set(`${parent} ${name.toUpperCase()}`, id);
  }
  return (routes: Route[], verb: string | undefined, certain: boolean): NameTarget[] =>
    [...new Map(routes.map(definitionOf).map((one) => [one.symbol, one])).values()].flatMap((definition) => {
      const method = methods.get(`${definition.symbol} ${verb}`);
      return [definition, ...(method ? [{ ...definition, symbol: method }] : [])].map((one) => ({
        definition: one,
        certain,
      }));
    });
}

const partOf = (path: string) => `${languageOf(path)?.name} ${path.split("/").slice(0, -1)[0]}`;
const appOf = (path: string) => /^(.*\/)?apps\/[^/]+/.exec(path)?.[0];
/** Frameworks whose routes follow from where files lie. Only they have pages that a router in the browser shows. */
const BY_PLACE = new Set(WEB_FRAMEWORKS.filter(({ routes }) => "path" in routes.evidence).map(({ name }) => name));
const isByPlace = ({ framework }: Route) => BY_PLACE.has(framework);
const handlersOf = (routes: Route[]) => new Set(routes.map(({ handlerName }) => handlerName)).size;

export async function matchUrls(project: Project): Promise<Match> {
  const table = await routesOf(project);
  const known = matched.get(table) ?? new Map<string, UrlMatch>();
  matched.set(table, known);
  const routesIn = Map.groupBy(table.routes, ({ file }) => file);
  const targetsOf = targetsIn(project, table);
  return (use) => {
    if (isElsewhere(use) || declares(use, routesIn.get(use.file))) return [];
    const fits = [use.name, ...(use.otherNames ?? [])].map((url) =>
      cached(known, `${use.qualifier} ${url}`, () => matchUrl(table, url, use.qualifier)),
    );
    // A catch-all, such as the page of a single-page application, would take every URL that has lost its route.
    const fit = fits.find((one) => one.fixedSegments > 0) ?? fits.find((one) => !one.isCatchAll || use.file === "");
    if (!fit || handlersOf(fit.routes) > MAX_HANDLERS) return [];
    if (use.isPossible && fit.fixedSegments === 0) return [];
    if (use.form === "string" && fit.fixedSegments < MIN_FIXED_OF_STRING) return [];
    const routes = use.form === "navigation" ? fit.routes.filter(isByPlace) : fit.routes;
    return targetsOf(routes, use.qualifier, fit.isCertain && !use.isPossible && isOwn(use, fit));
  };
}

/** A URL that someone types may have any host. */
function isElsewhere({ name, file }: NameFact): boolean {
  const host = HOST.exec(name)?.[1];
  return host !== undefined && file !== "" && !OWN_HOST.test(host) && !(TEST_HOST.test(host) && isTestPath(file));
}

/** `api.get("/berths", list)` looks like a request, and a router's prefix like a URL. */
const declares = ({ name, line, form }: NameFact, routes: Route[] = []) =>
  routes.some((route) => {
    const path = name.replace(/\/$/, "");
    if (form === "string") return route.path.includes(path) || (route.line <= line && line <= route.line + 1);
    return line - route.line <= 1 && line >= route.line && route.path.endsWith(path);
  });

/**
 * With a base that cannot be read, a short path such as `/users` may be another service's. It is taken for the project's
 * own in tests, and in a part of the project that is not the server, unless the base would have to hold more than
 * `/api/v1`. Without a base, a page's link stays in its own application.
 */
function isOwn({ name, otherNames, file }: NameFact, { fixedSegments, inBase, routes }: UrlMatch): boolean {
  if (isTestPath(file)) return true;
  const hasBase = otherNames !== undefined || !/^(\/|\w+:\/\/[^«])/.test(name);
  const app = appOf(file);
  if (!hasBase) return !app || routes.every((route) => !isByPlace(route) || appOf(route.file) === app);
  if (fixedSegments > 1) return true;
  return inBase.every((part) => USUAL_BASE.test(part)) && routes.every((route) => partOf(route.file) !== partOf(file));
}

export async function matchRouteNames(project: Project): Promise<Match> {
  const table = await routesOf(project);
  const targetsOf = targetsIn(project, table);
  const named = table.routes.flatMap((route) => (route.name ? { ...definitionOf(route), name: route.name } : []));
  const match = matchByName(named, { allHold: true });
  const byAction = Map.groupBy(table.routes, ({ action }) => action);
  return (use) => {
    const ofAction = byAction.get(use.name);
    if (ofAction) return targetsOf(ofAction.slice(0, 1), undefined, true);
    const found = match(use);
    const names = new Set(found.map(({ definition }) => definition.name));
    const routes = [...names].flatMap((name) => routesNamed(table, name, use.qualifier));
    // The name still makes a URL, and another route may take that.
    if (routes.length === 0) return found.map(({ definition }) => ({ definition, certain: false }));
    if (handlersOf(routes) > MAX_HANDLERS) return [];
    return targetsOf(routes, use.qualifier, found.every(({ certain }) => certain) && handlersOf(routes) === 1);
  };
}

/** Of `requests`, whose URLs are all computed, those that may reach a route of the handler. */
export async function requestsInDoubt(project: Project, requests: NameFact[], handler: string): Promise<NameFact[]> {
  const routes = (await routesOf(project)).routes.filter((route) => route.handler?.id === handler);
  return requests.filter(({ file, qualifier }) =>
    routes.some((route) => takes(route, qualifier) && partOf(route.file) !== partOf(file)),
  );
}
