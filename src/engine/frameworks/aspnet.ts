/** ASP.NET: `[Route("api/[controller]")] class ItemsController { [HttpGet("{id}")] Read() {} }` and `app.MapGet(…)` */
import type { Framework } from "./api/framework.ts";
import { ANY, creates, decoratorsNamed, each, groups, route, unreadable } from "./api/route-rules.ts";
import type { Controller, Decorated, Rule } from "./api/routing.ts";

const mapped: Rule = (call) => route({ otherwise: call.name.slice("Map".length) || ANY, path: ["pattern", 0] })(call);

const templatesOf = (decorated: Decorated) =>
  decoratorsNamed(decorated, /^Route(Prefix)?$/).flatMap((one) => one.text("template", 0) ?? []);

function addAction(owner: Controller, method: Decorated): void {
  const verbs = decoratorsNamed(method, /^Http(Get|Post|Put|Patch|Delete|Head|Options)$/).map((one) => ({
    verb: one.name.slice("Http".length).toUpperCase(),
    template: one.text("template", 0),
  }));
  const own = templatesOf(method);
  const prefixes = templatesOf(owner);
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
      method.file.route(owner.file.application, methods, filled, method.handler);
    }
  }
}

export const aspNet: Framework = {
  name: "ASP.NET",
  languages: ["csharp"],
  packages: ["Microsoft.NET.Sdk.Web"],
  routes: {
    evidence: {
      words: [
        ...["Route", "WebApplication", "MapGroup", "MapMethods", "MapControllerRoute"],
        ...["Get", "Post", "Put", "Patch", "Delete"].flatMap((verb) => [`Http${verb}`, `Map${verb}`]),
      ],
      text: /[[,]\s*(Route\(|Http(Get|Post|Put|Patch|Delete)\b)|\.Map(Get|Post|Put|Patch|Delete|Group|Methods|ControllerRoute)\(|\bWebApplication\.Create/,
    },
    declares: /\bclass \w+Controller\b/,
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
    controller(owner) {
      if (!owner.isAbstract) for (const method of owner.methods) addAction(owner, method);
    },
    slashes: "trimmed",
    parameters: "braces",
    ignoresCase: true,
  },
};
