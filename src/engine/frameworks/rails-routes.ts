/** Rails: `namespace :admin do resources :posts, only: :index end` */
import { ANY, methodNamed, noteUnread, slashed, VERBS } from "./api/route-rules.ts";
import type { Call, RouteRules, Router, Rule } from "./api/routing.ts";
import {
  appFolder,
  concerns,
  handlerOf,
  resourceParts,
  resources,
  underscored,
  useConcerns,
} from "./rails-resources.ts";

const OWN_PLURALS = /^[^#\n]*\.(irregular|plural|singular|uncountable)\b/m;

/** Without `as`, a path of plain words gives the name. `as: nil` gives none. */
function nameOf(call: Call, { settings }: Router, path: string): string | undefined {
  const own = call.text("as") ?? (call.name === "root" ? "root" : path.replace(/^\/|\/$/g, "").replace(/[/-]/g, "_"));
  // `get "/"` takes the name of its namespace.
  if (!/^\w+$/.test(own) && !(path === "/" && settings?.as && !call.value("as"))) return undefined;
  const name = settings?.resource ? underscored(own, settings.resource) : underscored(settings?.as, own);
  return /^\d/.test(name) ? undefined : name;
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
  return void call.route(router, methods.map(methodNamed), path, handler, nameOf(call, router, path));
};

const scope: Rule = (call) => {
  const { settings } = call.router;
  const module = slashed(settings?.module, call.text("module", ...(call.name === "namespace" ? [0] : [])));
  const controller = call.text("controller", ...(call.name === "controller" ? [0] : [])) ?? settings?.controller;
  const shallow = call.name === "shallow" || call.value("shallow") ? "yes" : settings?.shallow;
  const path = call.name === "controller" ? "" : (call.text("path", 0) ?? "");
  const as = underscored(settings?.as, call.text("as", ...(call.name === "namespace" ? [0] : [])));
  return void call.run(call.value("block"), call.group(path, { settings: { module, controller, shallow, as } }));
};

export const routes: RouteRules = {
  evidence: { words: ["draw"], text: /\.routes\.draw\b/ },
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
      name: /^(member|collection|new)$/,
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
  file: (file) =>
    noteUnread(file, OWN_PLURALS, "the inflections", `${appFolder(file)}config/initializers/inflections.rb`),
  slashes: "trimmed",
  parameters: "rails",
};
