/** Finds the routes of a URL or a name, in a table. */
import { cached } from "../../base/cached.ts";
import { ANY, isUnreadable } from "../../frameworks/api/route-rules.ts";
import { WEB_FRAMEWORKS } from "../../frameworks/registry.ts";
import { formsOf, NUMBER, PARAMETER, REST, UNREAD } from "./patterns.ts";
import type { Route, RouteTable } from "./route.ts";

export interface UrlMatch {
  /** The routes that fit best. */
  routes: Route[];
  /** The URL's fixed parts match one path with one handler, and nothing had to be assumed of a hole. */
  isCertain: boolean;
  /** How many fixed segments agree. With 0, only parameters or a catch-all took the URL. */
  fixedSegments: number;
  /** The fixed segments of the route that the URL's base would have to hold. */
  inBase: string[];
  /** A wildcard took it, and no fixed segment. */
  isCatchAll: boolean;
}

/** How well a URL fits: by its fixed segments, then by what had to be assumed. */
interface Fit {
  fixed: number;
  /** Holes that would have to hold a fixed segment of the route, and unread ends of the route. */
  guesses: number;
  /** Wildcards and unread parts that took segments. */
  wildcards: number;
}

interface Form {
  route: Route;
  segments: string[];
  ignoresCase: boolean;
}

const MARK = new RegExp(`[${PARAMETER}${NUMBER}${REST}${UNREAD}]`);
const RULES = new Map(WEB_FRAMEWORKS.map(({ name, routes }) => [name, routes]));
const indexes = new WeakMap<RouteTable, { forms: Form[]; byName: Map<string | undefined, Route[]> }>();

function indexOf(table: RouteTable) {
  const index = indexes.get(table) ?? {
    forms: table.routes.flatMap((route) => {
      const { parameters = "colon", ignoresCase = false } = RULES.get(route.framework) ?? {};
      const forms = formsOf(ignoresCase ? route.path.toLowerCase() : route.path, parameters);
      return forms.map((segments) => ({ route, segments, ignoresCase }));
    }),
    byName: Map.groupBy(table.routes, ({ name }) => name),
  };
  indexes.set(table, index);
  return index;
}

export const takes = ({ method }: Route, asked: string | undefined) =>
  !asked || method === asked || method === ANY || isUnreadable(method) || (asked === "HEAD" && method === "GET");

/** The routes that code calls `name`. With a method, those of the same path that take it. */
export function routesNamed(table: RouteTable, name: string, method?: string): Route[] {
  const named = indexOf(table).byName.get(name) ?? [];
  if (!method) return named;
  const own = named.filter((route) => takes(route, method.toUpperCase()));
  const isBeside = (route: Route) =>
    named.some(({ path, framework }) => path === route.path && framework === route.framework);
  return own.length > 0 ? own : table.routes.filter((route) => takes(route, method.toUpperCase()) && isBeside(route));
}

/**
 * `url` may have a host, a query and holes: `«»/berths/«»/depth?unit=m`. A hole at its start stands for any base, and
 * so does the lack of a leading slash. A final slash makes no difference.
 */
export function matchUrl(table: RouteTable, url: string, method?: string): UrlMatch {
  const path = url
    .replace(/«[^»]*»/g, UNREAD)
    .replace(/^(\w+:)?\/\/[^/?#]*/, "/")
    .replace(/[?#].*$/s, "");
  const hasBase = !path.startsWith("/");
  const asked = path
    .replace(new RegExp(`^${UNREAD}+`), "")
    .split("/")
    .filter(Boolean);
  if (hasBase && asked.length === 0)
    return { routes: [], isCertain: false, fixedSegments: 0, inBase: [], isCatchAll: false };
  const lowered = asked.map((segment) => segment.toLowerCase());
  const verb = method?.toUpperCase();
  const fits = indexOf(table).forms.flatMap(({ route, segments, ignoresCase }) => {
    if (!takes(route, verb)) return [];
    const starts = hasBase ? [...segments.keys()] : [0];
    return starts.flatMap((start) => {
      const fit = fitOf(segments, start, ignoresCase ? lowered : asked, 0);
      return fit && (!hasBase || fit.fixed > 0) ? { ...fit, route, skipped: segments.slice(0, start) } : [];
    });
  });
  const [best] = fits.sort(compareFits);
  const tied = [...new Set(fits.filter((fit) => compareFits(fit, best as Fit) === 0).map(({ route }) => route))];
  const exact = tied.filter((route) => route.method === verb);
  const routes = exact.length > 0 ? exact : tied;
  const isOne = new Set(routes.map(({ handlerName }) => handlerName)).size === 1;
  const isAnchored = best !== undefined && (best.fixed > 0 || (asked.length === 0 && best.wildcards === 0));
  return {
    routes,
    isCertain: isOne && isAnchored && best.guesses === 0,
    fixedSegments: best?.fixed ?? 0,
    inBase: best?.skipped.filter((segment) => !MARK.test(segment)) ?? [],
    isCatchAll: best?.fixed === 0 && best.wildcards > 0,
  };
}

const compareFits = (a: Fit, b: Fit) => b.fixed - a.fixed || a.guesses - b.guesses || a.wildcards - b.wildcards;

/** The fit of `asked` from `from` on with the route's segments from `at` on. */
function fitOf(segments: string[], at: number, asked: string[], from: number): Fit | undefined {
  const segment = segments[at];
  const given = asked[from];
  if (segment === undefined) return given === undefined ? { fixed: 0, guesses: 0, wildcards: 0 } : undefined;
  if (segment === UNREAD || segment.includes(REST)) {
    if (
      segment.length > 1 &&
      (given === undefined || !patternOf(segment.replace(new RegExp(`${REST}.*`), REST)).test(given))
    )
      return undefined;
    // The first place where the rest fits is taken, so that several wildcards cost no more than one.
    const after = segments[at + 1];
    let next = after === undefined ? asked.length : from;
    while (after !== undefined && next < asked.length && !segmentFit(after, asked[next] as string)?.fixed) next++;
    const rest = fitOf(
      segments,
      at + 1,
      asked,
      next < asked.length ? next : Math.max(from, asked.length - (segments.length - at - 1)),
    );
    const isGuess = segment === UNREAD && after === undefined && given !== undefined;
    return rest && { ...rest, guesses: rest.guesses + Number(isGuess), wildcards: rest.wildcards + 1 };
  }
  const own = given === undefined ? undefined : segmentFit(segment, given);
  const rest = own && fitOf(segments, at + 1, asked, from + 1);
  return rest && { ...rest, fixed: rest.fixed + own.fixed, guesses: rest.guesses + own.guesses };
}

function segmentFit(segment: string, given: string): Pick<Fit, "fixed" | "guesses"> | undefined {
  const isPlain = !MARK.test(segment);
  const hasHole = given.includes(UNREAD);
  if (isPlain && !hasHole) return segment === given ? { fixed: 1, guesses: 0 } : undefined;
  const hasText = segment.replaceAll(new RegExp(MARK, "g"), "").length > 1;
  if (patternOf(segment).test(given))
    return { fixed: hasText ? 0.5 : 0, guesses: Number(!hasText && segment.includes(UNREAD)) };
  if (!hasHole) return undefined;
  // A hole after a whole segment is mostly a query: `/berths${query}`.
  if (given === segment + UNREAD) return { fixed: 1, guesses: 0 };
  return patternOf(given).test(segment) ? { fixed: given === UNREAD ? 0 : 0.5, guesses: 1 } : undefined;
}

const patterns = new Map<string, RegExp>();
const MAX_PATTERNS = 10_000;
/** A URL in a question may spell a parameter, as in `/berths/{pk}`. */
const MEANINGS = { [PARAMETER]: ".+", [NUMBER]: `(-?\\d+|${UNREAD}|[:{<].*)`, [REST]: ".*", [UNREAD]: ".*" };

function patternOf(segment: string): RegExp {
  if (patterns.size > MAX_PATTERNS) patterns.clear();
  const meaningOf = (character: string) =>
    MEANINGS[character as typeof REST] ?? character.replace(/[^\w\u0080-\uffff]/, "\\$&");
  return cached(patterns, segment, () => new RegExp(`^${segment.split("").map(meaningOf).join("")}$`, "s"));
}
