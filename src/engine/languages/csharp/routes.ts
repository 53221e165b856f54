import type { Framework, Routing, Rule } from "../api/routing/framework.ts";
import { ANY, creates, decoratorsNamed, each, groups, route, unreadable } from "../api/routing/rules.ts";

const mapped: Rule = (call) => route({ otherwise: call.name.slice("Map".length) || ANY, path: ["pattern", 0] })(call);

/** `[Route("api/[controller]")] class ItemsController { [HttpGet("{id}")] Read() {} }` */
const controller: Framework["controller"] = (owner, method, file) => {
  const templates = (of: typeof owner) =>
    decoratorsNamed(of, /^Route(Prefix)?$/).flatMap((one) => one.text("template", 0) ?? []);
  const verbs = decoratorsNamed(method, /^Http(Get|Post|Put|Patch|Delete|Head|Options)$/).map((one) => ({
    verb: one.name.slice("Http".length).toUpperCase(),
    template: one.text("template", 0),
  }));
  const [own, prefixes] = [templates(method), templates(owner)];
  const bare = verbs.filter(({ template }) => template === undefined).map(({ verb }) => verb);
  const actions = [
    ...verbs.flatMap(({ verb, template }) => (template === undefined ? [] : { methods: [verb], template })),
    ...(own.length > 0 || bare.length === 0 ? own : [""]).map((template) => ({
      methods: bare.length > 0 ? bare : [ANY],
      template,
    })),
  ];
  const tokens: Record<string, string | undefined> = {
    controller: owner.name.replace(/Controller$/, ""),
    action: decoratorsNamed(method, /^ActionName$/)[0]?.text(0) ?? method.name.replace(/Async$/, ""),
    area: decoratorsNamed(owner, /^Area$/)[0]?.text(0),
  };
  for (const { methods, template } of actions) {
    const isWhole = /^~?\//.test(template) || prefixes.length === 0;
    const paths = isWhole
      ? [template.replace(/^~/, "") || unreadable("conventional route")]
      : prefixes.map((prefix) => `${prefix}/${template}`);
    for (const path of paths) {
      const filled = path.replace(/\[(controller|action|area)\]/g, (token, name) => tokens[name] ?? unreadable(token));
      file.route(file.application, methods, filled, method.handler);
    }
  }
};

const aspNet: Framework = {
  name: "ASP.NET",
  words: [
    "Route",
    "WebApplication",
    "MapGroup",
    ...["Get", "Post", "Put", "Patch", "Delete"].flatMap((verb) => [`Http${verb}`, `Map${verb}`]),
  ],
  evidence:
    /[[,]\s*(Route\(|Http(Get|Post|Put|Patch|Delete)\b)|\.Map(Get|Post|Put|Patch|Delete|Group|Methods|ControllerRoute)\(|\bWebApplication\.Create/,
  functions: [{ name: /^WebApplication\.(Create|Create\w*Builder\(\)\.Build)$/, rule: creates({ isRoot: true }) }],
  methods: {
    ...each(["Map", "MapGet", "MapPost", "MapPut", "MapPatch", "MapDelete"], mapped),
    ...each(
      ["MapControllerRoute", "MapDefaultControllerRoute", "MapRazorPages"],
      (call) => void call.note(`The routes that ${call.name} makes by convention are not listed.`),
    ),
    MapMethods: route({ methods: [1] }),
    MapGroup: groups,
    UseEndpoints: (call) => void call.run(call.value(0), call.router),
  },
  routerNames:
    /(?<root>\b(WebApplication|IApplicationBuilder) \w+\)$)|\b(IEndpointRouteBuilder|RouteGroupBuilder) \w+\)$/,
  controller,
  slashes: "trimmed",
};

export const routing: Routing = {
  frameworks: [aspNet],
  loadReader: async () => (await import("./routes-code.ts")).loadReader(),
  chainsCalls: true,
};
