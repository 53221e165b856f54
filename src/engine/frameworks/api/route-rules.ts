/** The kinds of rule that frameworks are made of. */
import type { Argument, Call, Controller, Decorated, Decorator, FileContext, Rule, Value } from "./routing.ts";

export const ANY = "ANY";
export const VERBS = ["get", "post", "put", "patch", "delete", "head", "options"];

/** `config.get("app.prefix", options)`, of which the key says enough. */
const SETTING = /^[\w.]+\(\s*["'](\w+(?:\.\w+)+)["']/;

/** Stands in a path for a part that cannot be read. */
export const unreadable = (text: string): string =>
  `«${(SETTING.exec(text)?.[1] ?? text).replace(/\s+/g, " ").replace(/[«»]/g, "").slice(0, 60)}»`;
export const isUnreadable = (path: string): boolean => path.includes("«");

/** `"get"`, `RequestMethod.GET` and `http.MethodGet` are all `GET`. */
export function methodNamed(text: string): string {
  if (!isUnreadable(text)) return /^(all|any)$/i.test(text) ? ANY : text.toUpperCase();
  return /(?:Method\.?|echo\.)(get|post|put|patch|delete|head|options|trace)»$/i.exec(text)?.[1]?.toUpperCase() ?? text;
}

export const isTrue = (value: Value | undefined): boolean => value?.kind === "unknown" && /^true$/i.test(value.text);
export const isFalse = (value: Value | undefined): boolean => value?.kind === "unknown" && /^false$/i.test(value.text);
export const textIn = (value: Value | undefined): string | undefined =>
  value?.kind === "text" ? value.value : undefined;

/** The texts of all positional arguments. */
export const allTexts = (call: Call): string[] => call.values().flatMap((_, index) => call.texts(index) ?? []);

/** Joins the parts of a path that are there. */
export const slashed = (...parts: (string | undefined)[]): string =>
  parts.filter(Boolean).join("/").replace(/\/+/g, "/");

export const each = (names: string[], rule: Rule): Record<string, Rule> =>
  Object.fromEntries(names.map((name) => [name, rule]));

/** `app = Flask()`, `APIRouter(prefix="/a")` */
export const creates =
  ({ isRoot = false, prefix = [] as Argument[] } = {}): Rule =>
  (call) =>
    call.newRouter({ isRoot, prefix: call.text(...prefix) ?? "" });

/** A call that configures a router and gives it back. */
export const passes: Rule = (call) => call.router;

interface RouteArguments {
  path?: Argument[];
  handler?: Argument[];
  methods?: Argument[];
  otherwise?: string;
  /** Where the route's name is given. Without one, such a route takes its handler's. */
  name?: Argument[];
}

/** `app.get("/a", handler)`. Without `methods` or `otherwise`, the call's name is the method. */
export const route =
  (where: RouteArguments = {}): Rule =>
  (call) => {
    const { router } = call;
    // With one argument, `app.get("port")` reads a setting.
    const handler = call.handler(...(where.handler ?? (router.isPath || call.count > 1 ? [-1] : [])));
    const methods = (call.texts(...(where.methods ?? [])) ?? [where.otherwise ?? call.name]).map(methodNamed);
    const paths = router.isPath ? [""] : (call.texts(...(where.path ?? [0])) ?? []);
    if (!handler) return undefined;
    const name = where.name && (call.text(...where.name) ?? handler.symbol?.name ?? handler.name);
    for (const path of paths) router.last = call.route(router, methods, path, handler, name);
    return router;
  };

/** `app.include_router(child, prefix="/a")` */
export const mounts =
  (where: { child: Argument[]; prefix?: Argument[]; replacesPrefix?: boolean }): Rule =>
  (call) => {
    const prefix = call.text(...(where.prefix ?? []));
    call.mount(call.router, prefix ?? "", call.value(...where.child), where.replacesPrefix && prefix !== undefined);
    return call.router;
  };

/** `v1 := router.Group("/v1")` */
export const groups: Rule = (call) => call.group(call.text(0) ?? "");

/** `router.Route("/v1", func(v1 Router) { … })` */
export const nests: Rule = (call) => {
  const inner = call.group(call.text(0) ?? "");
  if (!call.run(call.value(1), inner)) call.mount(inner, "", call.value(1));
  return inner;
};

/** `sprintf("routes/%s.php", kind)` */
export const formats: Rule = (call) => {
  let position = 0;
  const value = call.text(0)?.replace(/%[sd]/g, () => call.text(++position) ?? "");
  return value === undefined ? undefined : { kind: "text", value };
};

/** A path that starts at the application's root, which is the nearest folder around the file that has it. */
export function fileAbove({ path, project }: FileContext, below: string): string {
  const folders = path.split("/").map((_, depth, all) => all.slice(0, depth));
  const paths = folders.map((folder) => [...folder, below.replace(/^\.?\//, "")].join("/"));
  return paths.findLast((one) => project.has(one)) ?? below;
}

/** The matching decorators of the nearest declaration that has any. */
export function decoratorsNamed({ decorators }: Decorated, name: RegExp): Decorator[] {
  const found = decorators.filter((decorator) => name.test(decorator.name));
  return found.filter(({ distance }) => distance === found[0]?.distance);
}

/** Those that it does not inherit. */
export const ownDecorators = (decorated: Decorated, name: RegExp): Decorator[] =>
  decoratorsNamed(decorated, name).filter(({ distance }) => distance === 0);

/** For a controller without routes, whose mappings may lie in a library or in code that the build generates. */
export function noteBases({ name, libraryBases, file }: Controller): void {
  if (libraryBases.length > 0)
    file.note(`Any routes that ${name} gets from ${libraryBases.join(", ")}, outside the project, are not listed.`);
}

/** Owns up to a way of declaring routes that no rule reads, if the file at `path` shows a sign of it. */
export function noteUnread(file: FileContext, sign: RegExp, what: string, path = file.path): void {
  if (file.project.has(path) && sign.test(file.project.read(path))) file.note(`Not read: ${what} in ${path}.`);
}
