/** Laravel: `Route::prefix("admin")->group(function () { Route::get("/a", [AController::class, "show"]); })` */
import { posix } from "node:path";
import { each, fileAbove, formats, groups, methodNamed, VERBS } from "./api/route-rules.ts";
import type { Call, RouteRules, Router, Rule } from "./api/routing.ts";
import { classAt, handlerAt } from "./laravel-handlers.ts";
import { RESOURCE_METHODS } from "./laravel-resources.ts";

const METHOD_OF: Record<string, string> = { view: "get", redirect: "any", permanentRedirect: "any" };

const verb: Rule = (call) => {
  const first = Number(call.name === "match");
  const methods = (first ? call.texts(0) : undefined) ?? [METHOD_OF[call.name] ?? call.name];
  const isShort = /^(view|redirect|permanentRedirect)$/.test(call.name);
  const handler = isShort ? { name: `${call.name} ${call.text(1)}` } : handlerAt(call, first + 1);
  const router = call.group("");
  router.last = call.route(router, methods.map(methodNamed), call.text(first) ?? "", handler, call.text("as"));
  return router;
};

/** After a route it gives the name, and before one or a group the start of names. */
const named: Rule = (call) => {
  const { last } = call.router;
  if (!last) return call.group("", { namePrefix: call.text(0) });
  last.name = (last.name ?? "") + call.text(0);
  return call.router;
};

/** `__DIR__."/auth.php"`, or what `base_path("routes/api.php")` gives. */
function mountFile(call: Call, parent: Router, prefix: string, written: string): undefined {
  const isBeside = written.startsWith("__DIR__");
  const path = isBeside ? posix.join(call.path, "..", written.slice("__DIR__".length)) : fileAbove(call, written);
  call.mount(parent, prefix, call.routerOf(path));
}

const group: Rule = (call) => {
  // Outside a file of routes, as in a service provider, a group is at the top.
  if (!/(^|\/)routes\//.test(call.path)) call.routerOf(call.path).isRoot = true;
  const inner = call.group(call.text("prefix") ?? "", { namePrefix: call.text("as") });
  return call.run(call.value(-1), inner) ? undefined : mountFile(call, inner, "", call.text(-1) ?? "");
};

const METHODS: Record<string, Rule> = {
  ...each([...VERBS, "any", "match", ...Object.keys(METHOD_OF)], verb),
  ...each(["name", "as"], named),
  ...RESOURCE_METHODS,
  prefix: groups,
  group,
  controller(call) {
    const { symbol, name } = classAt(call, 0);
    return call.group("", { settings: { controller: symbol?.id, controllerName: symbol?.name ?? name } });
  },
};

const withRouting: Rule = (call) => {
  for (const hook of ["using", "then"]) call.run(call.value(hook), call.application);
  for (const file of call.texts("web") ?? []) mountFile(call, call.application, "", file);
  for (const file of call.texts("api") ?? []) mountFile(call, call.application, call.text("apiPrefix") ?? "api", file);
  return undefined;
};

export const routes: RouteRules = {
  evidence: {
    words: ["Route", "withRouting"],
    text: /\bRoute::(get|post|put|patch|delete|any|match|view|group|prefix|middleware|controller|name|domain|resource|apiResource)\(|->withRouting\(/,
  },
  functions: [
    {
      name: /^Route\.\w+$/,
      rule: (call) => (Object.hasOwn(METHODS, call.name) ? METHODS[call.name]?.(call) : call.router),
    },
    { name: /\.withRouting$/, rule: withRouting },
    { name: /^base_path$/, rule: (call) => call.value(0) },
    { name: /^sprintf$/, rule: formats },
    { name: /^require$/, rule: (call) => mountFile(call, call.router, "", call.text(0) ?? "") },
  ],
  methods: METHODS,
  file({ path, router }) {
    router.isRoot ||= /(^|\/)routes\/web\.php$/.test(path);
  },
  slashes: "trimmed",
  parameters: "braces",
};
