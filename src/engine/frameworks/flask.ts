/** Flask and Flask-RESTful: `@bp.route("/cart")` */
import type { Framework } from "./api/framework.ts";
import { creates, each, methodNamed, route, textIn, VERBS } from "./api/route-rules.ts";
import type { Call, Rule, Value } from "./api/routing.ts";

/** Without `methods`, a class serves those that it has a method for. */
function methodsOf(call: Call, view: Value | undefined): string[] {
  const listed = call.items(call.member(view, "methods")).flatMap((item) => textIn(item) ?? []);
  const own = listed.length > 0 ? listed : VERBS.filter((verb) => call.member(view, verb));
  return (call.texts("methods") ?? (own.length > 0 ? own : ["GET"])).map(methodNamed);
}

/** `View.as_view("name")` is the class under that name. */
const asView: Rule = (call) => {
  const name = call.value("name", 0);
  const isView = name && call.receiver?.kind === "class";
  return isView ? { kind: "record", type: call.receiver, fields: new Map([["__name__", name]]) } : undefined;
};

const addUrlRule: Rule = (call) => {
  const view = call.value("view_func", 2);
  const endpoint = textIn(call.value("endpoint", 1));
  const handler = call.handler("view_func", 2) ?? { name: `endpoint ${endpoint}` };
  const name = endpoint ?? textIn(call.member(view, "__name__")) ?? handler.symbol?.name;
  return void call.route(call.router, methodsOf(call, view), call.text("rule", 0) ?? "", handler, name);
};

const addResource: Rule = (call) => {
  const handler = call.handler(0) ?? {};
  const name = call.text("endpoint") ?? handler.symbol?.name.toLowerCase();
  for (let index = 1; index < call.count; index++)
    call.route(call.router, methodsOf(call, call.value(0)), call.text(index) ?? "", handler, name);
  return undefined;
};

const blueprint: Rule = (call) =>
  call.newRouter({ prefix: call.text("url_prefix") ?? "", settings: { name: call.text("name", 0) } });

const registerBlueprint: Rule = (call) => {
  const child = call.value("blueprint", 0);
  const prefix = call.text("url_prefix");
  const name = call.text("name") ?? (child?.kind === "router" ? child.settings?.name : undefined);
  return void call.mount(call.group("", { namePrefix: name && `${name}.` }), prefix ?? "", child, prefix !== undefined);
};

function joins(call: Call, api: Value): Value {
  const app = call.value("app", 0);
  if (app?.kind === "router") call.mount(app, "", api);
  return api;
}

export const flask: Framework = {
  name: "Flask",
  languages: ["python"],
  packages: ["flask"],
  routes: {
    evidence: { words: ["Flask", "Blueprint", "Api"], text: /^[ \t]*(from|import) flask(_restful)?\b/m },
    declares: /^[ \t]*@[\w.]+\.(route|get|post|put|patch|delete)\(|\.(add_url_rule|add_resource|register_blueprint)\(/m,
    functions: [
      { name: /^flask\.(app\.)?Flask$/, rule: creates({ isRoot: true }) },
      { name: /^flask\.(blueprints\.)?Blueprint$/, rule: blueprint },
      {
        name: /^flask_restful\.Api$/,
        rule: (call) => joins(call, call.newRouter({ prefix: call.text("prefix", 1) ?? "" })),
      },
      { name: /\.as_view$/, rule: asView },
    ],
    methods: {
      ...each(VERBS, route({ path: ["rule", 0], name: ["endpoint"] })),
      route: route({ path: ["rule", 0], methods: ["methods"], otherwise: "GET", name: ["endpoint"] }),
      register_blueprint: registerBlueprint,
      add_url_rule: addUrlRule,
      add_resource: addResource,
      init_app: (call) => joins(call, call.router),
    },
    routerNames: /(^\(|\.)(app|bp|blueprint)(\)?$|:)/,
    slashes: "kept",
    parameters: "angles",
  },
};
