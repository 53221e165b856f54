/** Laravel: `Route::resource("photos", Photos::class)->only("index")` */
import { posix } from "node:path";
import { singularize } from "inflection";
import { allTexts, each, textIn } from "./api/route-rules.ts";
import type { Router, Rule } from "./api/routing.ts";
import { classAt, methodOf } from "./laravel-handlers.ts";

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

const parameterOf = (name: string) => `{${singularize(posix.basename(name).replaceAll("-", "_"))}}`;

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

export const RESOURCE_METHODS: Record<string, Rule> = {
  names: renames,
  ...each(["resource", "apiResource"], resource),
  ...each(["only", "except"], narrows),
  ...each(["resources", "apiResources", "singleton", "apiSingleton", "shallow", "parameters"], (call) => {
    call.note(`What ${call.name}() does to Laravel's routes is not shown.`);
    return call.router;
  }),
};
