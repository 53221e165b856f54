/** The ways in which code writes a URL that it requests: whole, joined, formatted, or behind a name in the same file. */
import { cached } from "../../base/cached.ts";
import { type Span, spanAt } from "../../base/spans.ts";
import { isTestPath } from "../../languages/test-code.ts";
import { isCallable } from "../../model/graph.ts";
import { HOLE } from "../../model/names.ts";
import type { CallSyntax } from "../../model/syntax.ts";
import { type Assignment, assignmentsTo } from "../../syntax/assignments.ts";
import { stringAt, textAt } from "../../syntax/values.ts";
import type { Found, RuledFile, Shape } from "./name-rules.ts";
import { argumentOf, eachCall, type Which } from "./name-shapes.ts";
import { VERBS } from "./route-rules.ts";

const MAX_STEPS = 4;
/** Calls that give the URL in their first argument, and plain parentheses. */
const WRAPPER = /^(new )?(\w+ (\.|::) )*([Ss]printf|format( !)?|parse|create|URL|URI|Uri|url) \($|^& format ! \($|^\($/;
const PLACEHOLDER = /%[sdv]|\{\w*\}/g;
/** A name at the start of a value or of its first hole. The first group marks a member of the object itself. */
const LEADING_NAME =
  /^(?:[f$]?["`](?:[$#]?\{))?\s*((?:\$?this|self|cls|static)(?:\.|->|::))?([$@]?\w+)\s*(?=$|[}+%]|\.\s)/;
const BASE_OPTION = /^(baseURL|baseUrl|prefixUrl|base_url)$/;
const VERB = new RegExp(`^(?:\\w+(?:\\.|::))*(?:Method)?(${VERBS.join("|")})(?![a-z])`, "i");

const assignments = new WeakMap<RuledFile, Map<string, Assignment[]>>();

/** The latest value that the name can have at `at`, as far as the file tells. */
function assignedTo(file: RuledFile, name: string, at: number, isMember: boolean): Span | undefined {
  const known = assignments.get(file) ?? new Map<string, Assignment[]>();
  assignments.set(file, known);
  const isShared = isMember || name.startsWith("@");
  const scopes = file.symbols.filter((symbol) => (isShared ? symbol.kind === "class" : isCallable(symbol)));
  const holds = (scope: Span, offset: number) => scope.start <= offset && offset < scope.end;
  const visible = cached(known, name, () => assignmentsTo(file.lexed, name)).filter(
    ({ value, isToMember }) =>
      (isShared || !isToMember) &&
      !holds(value, at) &&
      scopes.every((scope) => !holds(scope, value.start) || holds(scope, at)),
  );
  return (visible.findLast(({ value }) => value.start < at) ?? visible[0])?.value;
}

/** The URL that `span` gives, with a hole for each part that is computed. Nothing if no part is fixed. */
export function urlAt(file: RuledFile, span: Span, steps = MAX_STEPS): string | undefined {
  const { lexed } = file;
  const text = textAt(lexed, span);
  if (steps === 0 || (text !== undefined && !text.startsWith(HOLE))) return text;
  const [, member, name] = LEADING_NAME.exec(lexed.textOf(span)) ?? [];
  const value = name && assignedTo(file, name, span.start, member !== undefined);
  const base = value ? urlAt(file, value, steps - 1) : undefined;
  if (base !== undefined) return base + (text?.slice(HOLE.length) ?? "");
  const tokens = lexed.tokensIn(span);
  const open = tokens.findIndex(({ kind }) => kind === "open");
  const head = open >= 0 && lexed.spaced({ start: span.start, end: tokens[open]?.end ?? 0 });
  const [first] = text === undefined && head && WRAPPER.test(head) ? lexed.itemsAt(tokens, open) : [];
  return first ? urlAt(file, first, steps - 1)?.replace(PLACEHOLDER, HOLE) : text;
}

/** `GET` for `get`, `getJson`, `GetAsync`, `"GET"` and `http.MethodGet`. */
export const verbIn = (written: string | undefined): string | undefined =>
  VERB.exec(
    written?.replace(/^["':]/, "").replace(/(?<=[a-z])(?=[A-Z])(?<!Method|Http)/g, "_") ?? "",
  )?.[1]?.toUpperCase();

export interface RequestOptions {
  on?: RegExp;
  url?: Which;
  /** The argument that gives the method. Without it, the call's own name does. */
  method?: Which;
  /** The method of a call that gives none. */
  otherwise?: string;
  /** The call can only be a request, so one whose URL is all computed is noted, for answers to own up to. */
  isSure?: boolean;
  /** What it is called on may have been given a base URL. */
  mayHaveBase?: boolean;
  /** It is no cache or map, so a text without a slash may be a path below its base. */
  mayBeOneWord?: boolean;
}

/** `client.get("/berths")`, for calls of one of `names`. */
export const request = (names: string, options: RequestOptions = {}): Shape =>
  eachCall(names, options.on ?? /^$/, (call, file) => {
    const value = argumentOf(file, call.arguments, options.url ?? [0, "url", "path"]);
    // With a block it declares a route.
    if (!value || call.arguments.some(({ isTrailing }) => isTrailing)) return [];
    const url = urlAt(file, value);
    const found = { at: value.start, qualifier: methodOf(call, file, options) };
    if (url?.includes("/") && !/\s/.test(url.replace(/\?.*/s, "")))
      return [{ ...found, ...based(url, call, file, options) }];
    if (options.mayBeOneWord && url && /^[a-z][\w.-]*(\?|$)/i.test(url))
      return [{ ...found, name: url, isPossible: true }];
    const end = url === undefined && endGivenToHelper(file, value);
    if (end) return [{ ...found, name: `${HOLE}/${end}`, isPossible: true }];
    const isOpaque = options.isSure && (url === undefined || url.startsWith(HOLE)) && !isTestPath(file.path);
    return isOpaque ? [{ ...found, name: HOLE }] : [];
  });

/** A quote, then `/a/`, `api/`, or a hole and `/a`. */
const PATH_START = /["'`](?:\/[a-z][\w.-]*\/|api\/|[$#]?\{[\w.$>-]+\}\/[a-z])/g;
const ON_DISK = /^\/(usr|etc|tmp|var|home|dev|proc|sys|bin|opt|path|src|foo)\/|\s|\.(?!json\b|xml\b)[a-z]{1,4}$/;
const MAX_STRING = 300;

/** Each string that looks like the path of a URL, wherever it stands. */
export const pathStrings: Shape = {
  find: (file) =>
    [...file.text.matchAll(PATH_START)].flatMap(({ index }) => {
      const start = spanAt(file.syntax.strings, index)?.start;
      // A letter or two may stand before the quote.
      const string = start !== undefined && index - start <= 2 && stringAt(file.lexed, start, start + MAX_STRING);
      const url = string ? urlAt(file, string) : undefined;
      if (!string || !url || ON_DISK.test(url) || !/[^/«»]\/.*[a-z]|^\/.*\/./.test(url)) return [];
      const goesOn = url.endsWith("/") && /^\s*[+.]\s/.test(file.text.slice(string.end, string.end + MAX_STRING));
      return { name: goesOn ? url + HOLE : url, at: string.start };
    }),
};

/** `notes` in `this.resourceUrl(id, "notes")`. */
function endGivenToHelper(file: RuledFile, { start, end }: Span): string | undefined {
  const helper = file
    .calls()
    .find((call) => call.end === end && call.start >= start && /url|endpoint/i.test(call.name));
  return /^\/?([\w/-]+)$/.exec(helper?.arguments.at(-1)?.literal ?? "")?.[1];
}

function methodOf(call: CallSyntax, file: RuledFile, { method, otherwise }: RequestOptions): string | undefined {
  if (method === undefined) return verbIn(call.name) ?? otherwise;
  const given = argumentOf(file, call.arguments, method);
  if (given) return verbIn(file.lexed.textOf(given));
  // Options that are spread, or handed over by name, may hold a method.
  const rest = call.arguments.slice(1).map(({ value }) => file.lexed.spaced(value));
  return rest.some((options) => /^\w|\.\.\.|[{,] method [,}]/.test(options)) ? undefined : otherwise;
}

function based(url: string, { receiver }: CallSyntax, file: RuledFile, options: RequestOptions): Omit<Found, "at"> {
  if (!options.mayHaveBase || !receiver || /^(\w+:)?\/\/|^«/.test(url)) return { name: url };
  const base = baseOf(file, receiver);
  if (base !== undefined) return { name: `${base.replace(/\/$/, "")}/${url.replace(/^\//, "")}` };
  return { name: url, otherNames: url.startsWith("/") && !isTestPath(file.path) ? [HOLE + url] : undefined };
}

/** The base of a client that the same file makes: `const api = axios.create({ baseURL: "/api" })`. */
function baseOf(file: RuledFile, receiver: Span): string | undefined {
  const [, member, name] = LEADING_NAME.exec(file.lexed.textOf(receiver)) ?? [];
  const made = name && assignedTo(file, name, receiver.start, member !== undefined);
  const maker = made && file.calls().find(({ start, end }) => end === made.end && start >= made.start);
  const given = maker
    ? file.lexed.tokensIn(maker).find((token) => BASE_OPTION.test(file.lexed.textOf(token)))
    : undefined;
  const option = given && file.lexed.textOf(given);
  const value = maker && option && argumentOf(file, maker.arguments, [option, `options.${option}`]);
  return value ? (urlAt(file, value) ?? HOLE) : undefined;
}
