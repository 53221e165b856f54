/** Rails: `resources :posts, only: :index do … end` */
import { pluralize, singularize } from "inflection";
import { isTrue, slashed, unreadable } from "./api/route-rules.ts";
import type { Call, FileContext, Handler, Router, Rule, Value } from "./api/routing.ts";

const ACTIONS = [
  { action: "index", methods: ["GET"], on: "collection" },
  { action: "create", methods: ["POST"], on: "collection" },
  { action: "new", methods: ["GET"], on: "new", isForm: true },
  { action: "edit", methods: ["GET"], on: "member", path: "edit", isForm: true },
  { action: "show", methods: ["GET"], on: "member" },
  { action: "update", methods: ["PATCH", "PUT"], on: "member" },
  { action: "destroy", methods: ["DELETE"], on: "member" },
];

/** For the router inside a `resources` block, those of `member`, `collection` and `new`. */
export const resourceParts = new WeakMap<Router, Record<string, Router>>();
export const concerns = new WeakMap<Router, Map<string, Value | undefined>>();

export const appFolder = ({ path }: FileContext): string => path.replace(/config\/routes(\.rb|\/.*)$/, "");
export const underscored = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join("_");

export function handlerOf(call: Call, router: Router, controller: string | undefined, action: string): Handler {
  const full = controller?.startsWith("/")
    ? controller.slice(1)
    : slashed(router.settings?.module, controller ?? unreadable("controller"));
  const { project } = call;
  const app = `${appFolder(call)}app`;
  const types = project.symbolsIn(`${app}/controllers/${full}_controller.rb`).filter(({ kind }) => kind === "class");
  const type = types.find(({ name }) => name.endsWith("Controller"));
  // An action without a method only renders its template.
  const symbol = project.methodOf(type, action) ?? project.symbol(`${app}/views/${full}/${action}.html.erb`);
  return { symbol, name: `${full}#${action}`, action: `${full}#${action}` };
}

export function useConcerns(call: Call, names: string[] | undefined, router: Router): undefined {
  for (const name of names ?? []) call.run(concerns.get(call.application)?.get(name), router);
}

function isApiOnly(call: Call): boolean {
  const path = `${appFolder(call)}config/application.rb`;
  return call.project.has(path) && /^[ \t]*config\.api_only *= *true\b/m.test(call.project.read(path));
}

/** In settings, `as` starts the names of routes and `resource` ends them: `edit_admin_post`. */
function addResource(call: Call, name: string): void {
  const isSingle = call.name === "resource";
  const outer = call.router.settings;
  const shallow = isTrue(call.value("shallow")) ? "yes" : outer?.shallow;
  const controller = call.text("controller") ?? (isSingle ? pluralize(name) : name);
  const settings = { ...outer, shallow, controller, module: slashed(outer?.module, call.text("module")) };
  const base = call.text("path") ?? name;
  const key = call.text("param") ?? "id";
  const many = call.text("as") ?? name;
  const one = isSingle ? many : singularize(many);
  // The members of a shallow resource drop the resources around it.
  const top = resourceParts.get(call.router)?.top ?? call.router;
  const above = shallow && !isSingle ? top : call.router;
  const under = (parent: Router, path: string, own: Router["settings"]) => {
    const router = call.newRouter({ settings: { ...settings, ...own } });
    call.mount(parent, slashed(base, path), router);
    return router;
  };
  const member = underscored(above.settings?.as, one);
  const collection = underscored(outer?.as, many, one === many && !isSingle ? "index" : "");
  const parts: Record<string, Router> = {
    top,
    collection: under(call.router, "", { resource: collection }),
    new: under(call.router, "new", { resource: underscored("new", outer?.as, one) }),
    member: under(above, isSingle ? "" : `:${key}`, { resource: member }),
  };
  const only = call.texts("only");
  for (const { action, methods, on, path = "", isForm } of ACTIONS) {
    const isWanted = only ? only.includes(action) : !(isForm && isApiOnly(call));
    if (!isWanted || call.texts("except")?.includes(action) || (isSingle && action === "index")) continue;
    const router = parts[on] as Router;
    const handler = handlerOf(call, router, controller, action);
    call.route(router, methods, path, handler, underscored(path, router.settings?.resource));
  }
  // In the block of a single resource, a plain route is one of its member.
  const nested = under(above, isSingle ? "" : `:${one}_${key}`, { as: member, resource: isSingle ? member : "" });
  resourceParts.set(nested, parts);
  call.run(call.value("block"), nested);
  useConcerns(call, call.texts("concerns"), nested);
}

export const resources: Rule = (call) => {
  for (let index = 0; index < call.count; index++) addResource(call, call.text(index) as string);
  return undefined;
};
