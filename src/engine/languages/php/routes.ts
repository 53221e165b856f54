/** Laravel: `Route::prefix("admin")->group(function () { Route::get("/a", [AController::class, "show"]); })` */
import { posix } from "node:path";
import type { CodeSymbol } from "../../model/graph.ts";
import type { Call, Framework, Handler, Router, Routing, Rule } from "../api/routing/framework.ts";
import { each, groups, methodNamed, unreadable, VERBS } from "../api/routing/rules.ts";

const ACTIONS = [
  { action: "index", methods: ["GET"], path: "" },
  { action: "create", methods: ["GET"], path: "/create", isForm: true },
  { action: "store", methods: ["POST"], path: "" },
  { action: "show", methods: ["GET"], path: "/{}" },
  { action: "edit", methods: ["GET"], path: "/{}/edit", isForm: true },
  { action: "update", methods: ["PUT", "PATCH"], path: "/{}" },
  { action: "destroy", methods: ["DELETE"], path: "/{}" },
];

/** For `->only()` and `->except()`, the router of each action of a resource. */
const actionsOf = new WeakMap<Router, Map<string, Router>>();

const parameterOf = (name: string) =>
  `{${posix
    .basename(name)
    .replaceAll("-", "_")
    .replace(/people$/, "person")
    .replace(/ies$/, "y")
    .replace(/(?<=ss|x|ch|sh|tus)es$|(?<!s)s$/, "")}}`;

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
  if (!first || first.kind === "function") return {};
  if (first.kind === "record") return { name: call.text("uses") ?? unreadable("action") };
  const { controller, controllerName } = call.router.settings ?? {};
  if (first.kind === "text" && controllerName && !first.value.includes("@"))
    return methodOf(call, { symbol: call.project.symbol(controller ?? ""), name: controllerName }, first.value);
  const method = second?.kind === "text" ? second.value : first.kind === "text" ? first.value.split("@")[1] : undefined;
  return methodOf(call, classAt(call, position), method ?? "__invoke");
}

const verb: Rule = (call) => {
  const first = Number(call.name === "match");
  const methods = (first ? call.texts(0) : undefined) ?? [call.name];
  call.route(call.router, methods.map(methodNamed), call.text(first) ?? "", handlerAt(call, first + 1));
  return undefined;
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
    call.route(router, methods, path.replace("{}", parameterOf(last)), methodOf(call, classAt(call, 1), action));
    actions.set(action, router);
  }
  actionsOf.set(whole, actions);
  return whole;
};

const narrows: Rule = (call) => {
  const named = call.values().flatMap((_, index) => call.texts(index) ?? []);
  for (const [action, router] of actionsOf.get(call.router) ?? [])
    router.isRemoved ||= named.includes(action) !== (call.name === "only");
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
  const inner = call.group(call.text("prefix") ?? "");
  return call.run(call.value(-1), inner) ? undefined : mountFile(call, inner, "", call.text(-1) ?? "");
};

const METHODS: Record<string, Rule> = {
  ...each([...VERBS, "any", "match"], verb),
  ...each(["resource", "apiResource"], resource),
  ...each(["only", "except"], narrows),
  ...each(
    ["view", "redirect", "permanentRedirect"],
    (call) =>
      void call.route(call.router, [methodNamed(call.name === "view" ? "get" : "any")], call.text(0) ?? "", {
        name: `${call.name} ${call.text(1)}`,
      }),
  ),
  ...each(
    ["resources", "apiResources", "singleton", "apiSingleton", "shallow", "parameters"],
    (call) => void call.note(`What ${call.name}() does to Laravel's routes is not shown.`),
  ),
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

const laravel: Framework = {
  name: "Laravel",
  words: ["Route", "withRouting"],
  evidence:
    /\bRoute::(get|post|put|patch|delete|any|match|view|group|prefix|middleware|controller|resource|apiResource)\(|->withRouting\(/,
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
};

export const routing: Routing = {
  frameworks: [laravel],
  loadReader: async () => (await import("./routes-code.ts")).loadReader(),
  chainsCalls: true,
};
