/** Rails: `namespace :admin do resources :posts, only: :index end` */
import type { Call, Framework, Handler, Router, Routing, Rule, Value } from "../api/routing/framework.ts";
import { ANY, methodNamed, unreadable, VERBS } from "../api/routing/rules.ts";

const ACTIONS = [
  { action: "index", methods: ["GET"], on: "collection", path: "" },
  { action: "create", methods: ["POST"], on: "collection", path: "" },
  { action: "new", methods: ["GET"], on: "collection", path: "new" },
  { action: "edit", methods: ["GET"], on: "member", path: "edit" },
  { action: "show", methods: ["GET"], on: "member", path: "" },
  { action: "update", methods: ["PATCH", "PUT"], on: "member", path: "" },
  { action: "destroy", methods: ["DELETE"], on: "member", path: "" },
];

/** For the router inside a `resources` block, those of `member` and `collection`. */
const resourceParts = new WeakMap<Router, Record<string, Router>>();
const concerns = new WeakMap<Router, Map<string, Value | undefined>>();

const singular = (name: string) =>
  name
    .replace(/people$/, "person")
    .replace(/ies$/, "y")
    .replace(/(?<=ss|x|ch|sh|tus)es$|(?<!s)s$/, "");
const plural = (name: string) =>
  /s$/.test(name)
    ? name
    : name
        .replace(/(?<=[^aeiou])y$/, "ie")
        .replace(/(?<=x|ch|sh)$/, "e")
        .concat("s");
const within = (...parts: (string | undefined)[]) => parts.filter(Boolean).join("/");
const appFolder = ({ path }: Call) => path.replace(/config\/routes(\.rb|\/.*)$/, "");

function handlerOf(call: Call, router: Router, controller: string | undefined, action: string): Handler {
  const full = controller?.startsWith("/")
    ? controller.slice(1)
    : within(router.settings?.module, controller ?? unreadable("controller"));
  const symbols = call.project.symbolsIn(`${appFolder(call)}app/controllers/${full}_controller.rb`);
  return { symbol: symbols.find(({ name, kind }) => name === action && kind === "method"), name: `${full}#${action}` };
}

/** `get "a", to: "b#c"`, `get "a" => "b#c"`, `get :preview, on: :member` and `root "b#c"` */
const verb: Rule = (call) => {
  const isRoot = call.name === "root";
  const path = isRoot ? "" : (call.text(0) ?? call.names[0] ?? "");
  const target = isRoot ? call.text("to", 0) : call.text("to", ...(call.count === 0 ? [path] : []));
  const router = resourceParts.get(call.router)?.[call.text("on") ?? ""] ?? call.router;
  const words = path
    .replace(/\(.*\)|^\//g, "")
    .replaceAll("-", "_")
    .split("/");
  const [first = "", second] = target?.split("#") ?? [];
  const controller = second
    ? first
    : (call.text("controller") ?? router.settings?.controller ?? (words.slice(0, -1).join("/") || undefined));
  const action = second ?? target ?? call.text("action") ?? (words.at(-1) as string);
  const handler = target?.startsWith("«") ? { name: target } : handlerOf(call, router, controller, action);
  const methods = call.texts("via") ?? [isRoot ? "GET" : call.name === "match" ? ANY : call.name];
  return void call.route(router, methods.map(methodNamed), path, handler);
};

function useConcerns(call: Call, names: string[] | undefined, router: Router): undefined {
  for (const name of names ?? []) call.run(concerns.get(call.application)?.get(name), router);
}

const resources: Rule = (call) => {
  const isSingle = call.name === "resource";
  for (let index = 0; index < call.count; index++) {
    const name = call.text(index) as string;
    const [outer, key] = [call.router.settings, call.text("param") ?? "id"];
    const shallow = call.value("shallow") ? "yes" : outer?.shallow;
    const settings = {
      ...outer,
      shallow,
      controller: call.text("controller") ?? (isSingle ? plural(name) : name),
      module: within(outer?.module, call.text("module")),
    };
    const base = call.text("path") ?? name;
    const collection = call.group(base, { settings });
    // The members of a shallow resource drop the resources around it.
    const top = resourceParts.get(call.router)?.top ?? call.router;
    const under = (parameter: string) => {
      const router = call.newRouter({ settings });
      call.mount(shallow && !isSingle ? top : call.router, isSingle ? base : `${base}/:${parameter}`, router);
      return router;
    };
    const parts: Record<string, Router> = { collection, member: under(key), top };
    for (const { action, methods, on, path } of ACTIONS) {
      const isLeftOut =
        call.texts("only")?.includes(action) === false ||
        call.texts("except")?.includes(action) ||
        (isSingle && action === "index");
      if (!isLeftOut)
        call.route(parts[on] as Router, methods, path, handlerOf(call, collection, settings.controller, action));
    }
    const nested = under(`${singular(name)}_${key}`);
    resourceParts.set(nested, parts);
    call.run(call.value("block"), nested);
    useConcerns(call, call.texts("concerns"), nested);
  }
  return undefined;
};

const scope: Rule = (call) => {
  const { settings } = call.router;
  const module = within(settings?.module, call.text("module", ...(call.name === "namespace" ? [0] : [])));
  const controller = call.text("controller", ...(call.name === "controller" ? [0] : [])) ?? settings?.controller;
  const shallow = call.name === "shallow" || call.value("shallow") ? "yes" : settings?.shallow;
  const path = call.name === "controller" ? "" : (call.text("path", 0) ?? "");
  return void call.run(call.value("block"), call.group(path, { settings: { module, controller, shallow } }));
};

const rails: Framework = {
  name: "Rails",
  words: ["draw"],
  evidence: /\.routes\.draw\b/,
  functions: [
    { name: /Engine\.routes\.draw$/, rule: (call) => void call.run(call.value("block"), call.newRouter()) },
    { name: /\.routes\.draw$/, rule: (call) => void call.run(call.value("block"), call.application) },
    {
      name: /^draw$/,
      rule: (call) => void call.runFile(`${appFolder(call)}config/routes/${call.text(0)}.rb`, call.router),
    },
    { name: new RegExp(`^(${VERBS.join("|")}|match|root)$`), rule: verb },
    { name: /^resources?$/, rule: resources },
    { name: /^(namespace|scope|controller|shallow)$/, rule: scope },
    {
      name: /^(member|collection)$/,
      rule: (call) =>
        void call.run(call.value("block"), resourceParts.get(call.router)?.[call.name] ?? call.newRouter()),
    },
    { name: /^concerns$/, rule: (call) => useConcerns(call, call.texts(0), call.router) },
    {
      name: /^concern$/,
      rule: (call) =>
        void concerns.set(
          call.application,
          new Map(concerns.get(call.application)).set(call.text(0) ?? "", call.value("block")),
        ),
    },
    {
      name: /^mount$/,
      rule: (call) =>
        void call.mount(
          call.router,
          call.text("at", call.names[0] ?? 1) ?? "",
          call.value(0) ?? { kind: "text", value: call.names[0] ?? "" },
        ),
    },
    {
      name: /^(devise_for|use_doorkeeper)$/,
      rule: (call) => void call.note(`The routes that ${call.name} adds are not listed.`),
    },
  ],
  slashes: "trimmed",
};

export const routing: Routing = {
  frameworks: [rails],
  loadReader: async () => (await import("./routes-code.ts")).loadReader(),
};
