/** The kinds of rule that frameworks are made of. */
import type { Argument, Decorated, FileContext, Framework, Rule } from "./framework.ts";

export const ANY = "ANY";
export const VERBS = ["get", "post", "put", "patch", "delete", "head", "options"];

/** Stands in a path for a part that cannot be read. */
export const unreadable = (text: string): string => `«${text.replace(/\s+/g, " ").replace(/[«»]/g, "").slice(0, 60)}»`;
export const isUnreadable = (path: string): boolean => path.includes("«");

/** `"get"`, `RequestMethod.GET` and `http.MethodGet` are all `GET`. */
export function methodNamed(text: string): string {
  if (!isUnreadable(text)) return /^(all|any)$/i.test(text) ? ANY : text.toUpperCase();
  return /Method\.?(get|post|put|patch|delete|head|options|trace)»$/i.exec(text)?.[1]?.toUpperCase() ?? text;
}

export const each = (names: string[], rule: Rule): Record<string, Rule> =>
  Object.fromEntries(names.map((name) => [name, rule]));

/** `app = Flask()`, `APIRouter(prefix="/a")` */
export const creates =
  ({ isRoot = false, prefix = [] as Argument[] } = {}): Rule =>
  (call) =>
    call.newRouter({ isRoot, prefix: call.text(...prefix) ?? "" });

/** `app.get("/a", handler)`. Without `methods` or `otherwise`, the call's name is the method. */
export const route =
  (where: { path?: Argument[]; handler?: Argument[]; methods?: Argument[]; otherwise?: string } = {}): Rule =>
  (call) => {
    const { router } = call;
    // With one argument, `app.get("port")` reads a setting.
    const handler = call.handler(...(where.handler ?? (router.isPath || call.count > 1 ? [-1] : [])));
    const methods = (call.texts(...(where.methods ?? [])) ?? [where.otherwise ?? call.name]).map(methodNamed);
    const paths = router.isPath ? [""] : (call.texts(...(where.path ?? [0])) ?? []);
    if (handler) for (const path of paths) call.route(router, methods, path, handler);
    return handler && router;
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

export const decoratorsNamed = ({ decorators }: Decorated, name: RegExp) =>
  decorators.filter((decorator) => name.test(decorator.name));

/** `@Controller("a") class A { @Get("b") read() {} }`. The first group of `method` is the HTTP method, if it has one. */
export const controllers =
  (where: { prefix: RegExp; method: RegExp; path: Argument[]; skip?: RegExp }): Framework["controller"] =>
  (controller: Decorated, method: Decorated, file: FileContext) => {
    if (where.skip && decoratorsNamed(controller, where.skip).length > 0) return;
    const prefixes = decoratorsNamed(controller, where.prefix)[0]?.texts(...where.path) ?? [""];
    for (const decorator of decoratorsNamed(method, where.method)) {
      const verbs = decorator.texts("method") ?? [where.method.exec(decorator.name)?.[1] ?? ANY];
      for (const path of decorator.texts(...where.path) ?? [""])
        for (const prefix of prefixes)
          file.route(
            file.application,
            verbs.map(methodNamed),
            `${prefix}${path && `/${path}`}`.replace(/\/+/g, "/"),
            method.handler,
          );
    }
  };
