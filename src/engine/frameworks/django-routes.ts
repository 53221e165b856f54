/** Django: `urlpatterns = [path("blog/", include("blog.urls"))]` */
import { isInTestFolder } from "../languages/api/testing/cases.ts";
import { ANY, textIn, unreadable } from "./api/route-rules.ts";
import type { RouteRules, Rule, Value } from "./api/routing.ts";

/** `path("a/", view)` and `path("a/", include(...))` each give a router for a list of patterns. */
const pattern: Rule = (call) => {
  const text = call.text("route", 0) ?? "";
  const path = call.name === "path" ? text : text.replace(/^\^|(?<!\\)\$$/g, "");
  const router = call.newRouter();
  const view = call.value("view", 1);
  const isPatterns =
    view?.kind === "list" || view?.kind === "router" || (view?.kind === "unknown" && /\.urls$/.test(view.text));
  if (isPatterns) call.mount(router, path, view);
  else call.route(router, [ANY], path, call.handler("view", 1) ?? {}, call.text("name", 3));
  return router;
};

/** It takes a module, its name, a list of patterns, or one of these and an application's name. */
const include: Rule = (call) => {
  const given = call.items(call.value("arg", 0));
  let application = given.length > 1 ? textIn(given.at(-1)) : undefined;
  const items = given.slice(0, application ? -1 : undefined).map((item): Value => {
    const module = item.kind === "text" ? call.module(item.value) : item;
    const missing: Value = item.kind === "text" ? { kind: "unknown", name: "", text: item.value } : item;
    application = textIn(call.member(module, "app_name")) ?? application;
    return call.member(module, "urlpatterns") ?? missing;
  });
  const namespace = call.text("namespace", 1) ?? application;
  const router = call.newRouter({ namePrefix: namespace && `${namespace}:` });
  call.mount(router, "", { kind: "list", items });
  return router;
};

const translated: Rule = (call) => {
  const router = call.newRouter();
  call.mount(router, `${unreadable("language")}/`, { kind: "list", items: call.values() });
  return router;
};

export const routes: RouteRules = {
  evidence: { words: ["urlpatterns", "ROOT_URLCONF"], text: /^[ \t]*(urlpatterns|ROOT_URLCONF)\s*(:.*)?\+?=/m },
  functions: [
    { name: /^django\.(conf\.)?urls\.(conf\.)?(path|re_path|url)$/, rule: pattern },
    { name: /^django\.(conf\.)?urls\.(conf\.)?include$/, rule: include },
    { name: /^django\..*\.i18n_patterns$/, rule: translated },
    { name: /^rest_framework\..*\.format_suffix_patterns$/, rule: (call) => call.value(0) },
  ],
  file(file) {
    const root = textIn(file.member(file.self, "ROOT_URLCONF"));
    if (root) file.mount(file.application, "", file.member(file.module(root), "urlpatterns"));
    // Listing the patterns reads them, also where nothing includes them.
    const patterns = file.items(file.member(file.self, "urlpatterns"));
    if (file.project.symbolsNamed("ROOT_URLCONF").some((setting) => !isInTestFolder(setting.file))) return;
    for (const one of patterns) if (one.kind === "router") one.isRoot = true;
    file.note("No ROOT_URLCONF is set, so Django's paths start at the outermost urlpatterns.");
  },
  slashes: "verbatim",
  parameters: "angles",
};
