import type { Call, Framework, Routing, Rule, Value } from "../api/routing/framework.ts";
import { ANY, creates, each, methodNamed, mounts, route, unreadable, VERBS } from "../api/routing/rules.ts";
import { isInTestFolder } from "../api/testing/cases.ts";
import { findModule } from "./routes-modules.ts";

const DECORATES =
  /^\s*@[\w.]+\.(route|api_route|websocket|get|post|put|patch|delete)\(|\.(add_url_rule|add_resource|register_blueprint|include_router|add_api_route)\(/m;

/** `View.as_view()` stands for its class. */
const AS_VIEW = {
  name: /\.as_view$/,
  rule: (call: Call) => (call.receiver?.kind === "class" ? call.receiver : undefined),
};

/** Without `methods`, a class serves those that it has a method for. */
function methodsOf(call: Call, view: Value | undefined): string[] {
  const listed = call.items(call.member(view, "methods")).flatMap((item) => (item.kind === "text" ? item.value : []));
  const own = listed.length > 0 ? listed : VERBS.filter((verb) => call.member(view, verb));
  return (call.texts("methods") ?? (own.length > 0 ? own : ["GET"])).map(methodNamed);
}

const flask: Framework = {
  name: "Flask",
  words: ["flask"],
  evidence: /^\s*(from|import) flask\b[\s\S]*\b(Flask|Blueprint|Api)\b/m,
  declares: DECORATES,
  functions: [
    { name: /^flask\.(app\.)?Flask$/, rule: creates({ isRoot: true }) },
    { name: /^flask\.(blueprints\.)?Blueprint$/, rule: creates({ prefix: ["url_prefix"] }) },
    {
      name: /^flask_restful\.Api$/,
      rule(call) {
        const [api, app] = [call.newRouter({ prefix: call.text("prefix", 1) ?? "" }), call.value("app", 0)];
        if (app?.kind === "router") call.mount(app, "", api);
        return api;
      },
    },
    AS_VIEW,
  ],
  methods: {
    ...each(VERBS, route({ path: ["rule", 0] })),
    route: route({ path: ["rule", 0], methods: ["methods"], otherwise: "GET" }),
    register_blueprint: mounts({ child: ["blueprint", 0], prefix: ["url_prefix"], replacesPrefix: true }),
    add_url_rule(call) {
      const handler = call.handler("view_func", 2) ?? { name: `endpoint ${call.text("endpoint", 1)}` };
      return void call.route(
        call.router,
        methodsOf(call, call.value("view_func", 2)),
        call.text("rule", 0) ?? "",
        handler,
      );
    },
    add_resource(call) {
      for (let index = 1; index < call.count; index++)
        call.route(call.router, methodsOf(call, call.value(0)), call.text(index) ?? "", call.handler(0) ?? {});
      return undefined;
    },
    init_app(call) {
      const app = call.value(0);
      return app?.kind === "router" ? void call.mount(app, "", call.router) : undefined;
    },
  },
  routerNames: /(^\(|\.)(app|bp|blueprint)(\)?$|:)/,
  slashes: "kept",
};

const fastApi: Framework = {
  name: "FastAPI",
  words: ["fastapi"],
  evidence: /^\s*(from|import) fastapi\b[\s\S]*\b(FastAPI|APIRouter)\b/m,
  declares: DECORATES,
  functions: [
    { name: /^fastapi\.(applications\.)?FastAPI$/, rule: creates({ isRoot: true }) },
    { name: /^fastapi\.(routing\.)?APIRouter$/, rule: creates({ prefix: ["prefix"] }) },
  ],
  methods: {
    ...each([...VERBS, "trace", "websocket"], route({ path: ["path", 0], handler: [] })),
    ...each(
      ["api_route", "add_api_route"],
      route({ path: ["path", 0], handler: ["endpoint", 1], methods: ["methods"], otherwise: "GET" }),
    ),
    include_router: mounts({ child: ["router", 0], prefix: ["prefix"] }),
    mount: mounts({ prefix: ["path", 0], child: ["app", 1] }),
  },
  routerFields: ["router"],
  routerNames: /(^\(|\.)(app|\w*router)(\)?$|:)/,
  slashes: "kept",
};

/** `path("a/", view)` and `path("a/", include(...))` each give a router for a list of patterns. */
const pattern: Rule = (call) => {
  const text = call.text("route", 0) ?? "";
  const path = call.name === "path" ? text : text.replace(/^\^|(?<!\\)\$$/g, "");
  const [router, view] = [call.newRouter(), call.value("view", 1)];
  const isPatterns =
    view?.kind === "list" || view?.kind === "router" || (view?.kind === "unknown" && /\.urls$/.test(view.text));
  if (isPatterns) call.mount(router, path, view);
  else call.route(router, [ANY], path, call.handler("view", 1) ?? {});
  return router;
};

/** It takes a module, its name, a list of patterns, or one of these and an application's name. */
const include: Rule = (call) => {
  const all = call.items(call.value("arg", 0));
  const items = all
    .filter(({ kind }, index) => index === 0 || kind !== "text")
    .map((item): Value => {
      const module = item.kind === "text" ? call.module(item.value) : item;
      const missing: Value = item.kind === "text" ? { kind: "unknown", name: "", text: item.value } : item;
      return call.member(module, "urlpatterns") ?? missing;
    });
  return { kind: "list", items };
};

const django: Framework = {
  name: "Django",
  words: ["urlpatterns", "ROOT_URLCONF"],
  evidence: /^\s*(urlpatterns|ROOT_URLCONF)\s*(:.*)?\+?=/m,
  functions: [
    { name: /^django\.(conf\.)?urls\.(conf\.)?(path|re_path|url)$/, rule: pattern },
    { name: /^django\.(conf\.)?urls\.(conf\.)?include$/, rule: include },
    {
      name: /^django\..*\.i18n_patterns$/,
      rule(call) {
        const router = call.newRouter();
        call.mount(router, `${unreadable("language")}/`, { kind: "list", items: call.values() });
        return router;
      },
    },
    { name: /^rest_framework\.routers\.\w+Router$/, rule: creates() },
    { name: /^rest_framework\..*\.format_suffix_patterns$/, rule: (call) => call.value(0) },
  ],
  methods: {
    register: (call) =>
      void call.route(
        call.router,
        [ANY],
        `${call.text("prefix", 0)}/${unreadable("viewset actions")}`,
        call.handler("viewset", 1) ?? {},
      ),
  },
  routerFields: ["urls"],
  file(file) {
    const root = file.member(file.self, "ROOT_URLCONF");
    if (root?.kind === "text") file.mount(file.application, "", file.member(file.module(root.value), "urlpatterns"));
    // Listing the patterns reads them, also where nothing includes them.
    const patterns = file.items(file.member(file.self, "urlpatterns"));
    if (file.project.symbolsNamed("ROOT_URLCONF").some((setting) => !isInTestFolder(setting.file))) return;
    for (const one of patterns) if (one.kind === "router") one.isRoot = true;
    file.note("No ROOT_URLCONF is set, so Django's paths start at the outermost urlpatterns.");
  },
  slashes: "verbatim",
};

export const routing: Routing = {
  frameworks: [fastApi, flask, django],
  loadReader: async () => (await import("./routes-code.ts")).loadReader(),
  findModule,
  hasSubmodules: true,
};
