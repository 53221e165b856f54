/** Laravel: `Route::prefix("admin")->group(function () { Route::get("/a", [AController::class, "show"]); })` */
import { posix } from "node:path";
import { singularize } from "inflection";
import type { CodeSymbol } from "../model/graph.ts";
import { allTexts, each, groups, methodNamed, textIn, unreadable, VERBS } from "./api/route-rules.ts";
import type { Call, Handler, RouteRules, Router, Rule } from "./api/routing.ts";

const ACTIONS = [
  { action: "index", methods: ["GET"], path: "" },
  { action: "create", methods: ["GET"], path: "/create", isForm: true },
  { action: "store", methods: ["POST"], path: "" },
  { action: "show", methods: ["GET"], path: "/{}" },
  { action: "edit", methods: ["GET"], path: "/{}/edit", isForm: true },
  { action: "update", methods: ["PUT", "PATCH"], path: "/{}" },
  { action: "destroy", methods: ["DELETE"], path: "/{}" },
];

const METHOD_OF: Record<string, string> = { view: "get", redirect: "any", permanentRedirect: "any" };

/** For `->only()` and `->except()`, the router of each action of a resource. */
const actionsOf = new WeakMap<Router, Map<string, Router>>();

const parameterOf = (name: string) => `{${singularize(posix.basename(name).replaceAll("-", "_"))}}`;

function classAt(call: Call, position: number): { symbol?: CodeSymbol; name: string } {
  const [first] = call.items(call.value(position));
  const name = (first?.kind === "text" ? first.value : first?.kind === "unknown" ? first.text : "").replace(
    /.*\\|@.*/g,
    "",
  );
  const namesakes =
    first?.kind === "text" ? call.project.symbolsNamed(name).filter(({ kind }) => kind === "class") : [];
  return { symbol: namesakes.length === 1 ? namesakes[0] : call.symbolOf(first), name };
}

function methodOf(call: Call, { symbol, name }: Handler, method: string): Handler {
  const members = symbol ? call.project.symbolsIn(symbol.file) : [];
  return {
    symbol: members.find((one) => one.parent === symbol?.id && one.name === method),
    name: `${symbol?.name ?? name}@${method}`,
  };
}

function handlerAt(call: Call, position: number): Handler {
  const [first, second] = call.items(call.value(position));
  if (!first || first.kind === "function") return { symbol: call.symbolOf(first) };
  if (first.kind === "record") return { name: call.text("uses") ?? unreadable("action") };
  const { controller, controllerName } = call.router.settings ?? {};
  if (first.kind === "text" && controllerName && !first.value.includes("@"))
    return methodOf(call, { symbol: call.project.symbol(controller ?? ""), name: controllerName }, first.value);
  const method = second?.kind === "text" ? second.value : first.kind === "text" ? first.value.split("@")[1] : undefined;
  return methodOf(call, classAt(call, position), method ?? "__invoke");
}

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

/** `photos.comments` is `/photos/{photo}/comments`. */
const resource: Rule = (call) => {
  const names = (call.text(0) ?? "").split(".");
  const last = names.pop() as string;
  const whole = call.group([...names.flatMap((name) => [name, parameterOf(name)]), last].join("/"));
  const actions = new Map<string, Router>();
  for (const { action, methods, path, isForm } of ACTIONS) {
    const isRemoved =
      (isForm && call.name === "apiResource") ||
      call.texts("only")?.includes(action) === false ||
      call.texts("except")?.includes(action);
    const router = call.newRouter({ isRemoved });
    call.mount(whole, "", router);
    const handler = methodOf(call, classAt(call, 1), action);
    const name = `${posix.basename(call.text(0) ?? "")}.${action}`;
    router.last = call.route(router, methods, path.replace("{}", parameterOf(last)), handler, name);
    actions.set(action, router);
  }
  actionsOf.set(whole, actions);
  return whole;
};

const narrows: Rule = (call) => {
  const named = allTexts(call);
  for (const [action, router] of actionsOf.get(call.router) ?? [])
    router.isRemoved ||= named.includes(action) !== (call.name === "only");
  return call.router;
};

/** `->names("pictures")` or `->names(["index" => "gallery"])` */
const renames: Rule = (call) => {
  const base = textIn(call.value(0));
  for (const [action, { last }] of actionsOf.get(call.router) ?? [])
    if (last) last.name = base ? `${base}.${action}` : (call.text(action) ?? last.name);
  return call.router;
};

/** `__DIR__."/auth.php"`, or what `base_path("routes/api.php")` gives. */
function mountFile(call: Call, parent: Router, prefix: string, written: string): undefined {
  const base = call.path.replace(/(?<=^|\/)(app\/Providers|bootstrap|routes)\/.*$/, "");
  const path = posix.normalize(
    written.startsWith("__DIR__") ? written.replace("__DIR__", posix.dirname(call.path)) : base + written,
  );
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
  names: renames,
  ...each(["resource", "apiResource"], resource),
  ...each(["only", "except"], narrows),
  ...each(["resources", "apiResources", "singleton", "apiSingleton", "shallow", "parameters"], (call) => {
    call.note(`What ${call.name}() does to Laravel's routes is not shown.`);
    return call.router;
  }),
  prefix: groups,
  group,
  controller(call) {
    const { symbol, name } = classAt(call, 0);
    return call.group("", { settings: { controller: symbol?.id, controllerName: symbol?.name ?? name } });
  },
};

const withRouting: Rule = (call) => {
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
    { name: /^require$/, rule: (call) => mountFile(call, call.router, "", call.text(0) ?? "") },
  ],
  methods: METHODS,
  file({ path, router }) {
    router.isRoot ||= /(^|\/)routes\/web\.php$/.test(path);
  },
  slashes: "trimmed",
  parameters: "braces",
};
