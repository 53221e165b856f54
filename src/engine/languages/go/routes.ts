import type { Framework, Routing, Rule } from "../api/routing/framework.ts";
import { ANY, creates, each, groups, route, VERBS } from "../api/routing/rules.ts";

const gin: Framework = {
  name: "gin",
  words: ["gonic"],
  evidence: /\bgin\.(Default|New|Engine|RouterGroup|IRouter|IRoutes)\b|\.(GET|POST|PUT|PATCH|DELETE|Group)\(/,
  declares: /\.(GET|POST|PUT|PATCH|DELETE)\(/,
  functions: [{ name: /^gin\.(Default|New)$/, rule: creates({ isRoot: true }) }],
  methods: {
    ...each([...VERBS.map((verb) => verb.toUpperCase()), "Any"], route()),
    ...each(["Handle", "Match"], route({ methods: [0], path: [1] })),
    Group: groups,
    Use: (call) => call.router,
  },
  routerFields: ["RouterGroup"],
  routerNames:
    /(?<root>\*gin\.Engine\)$)|gin\.(RouterGroup|IRouter|IRoutes)\)$|(^|\.)\w*([rR]outer|[eE]ngine|[gG]roup)$/,
  slashes: "kept",
};

/** `mux.Handle("GET /a/{id}", handler)`. A mux inside another sees the whole path, unless `StripPrefix` wraps it. */
const handle: Rule = (call) => {
  const router = call.receiver?.kind === "unknown" && call.receiver.name === "http" ? call.application : call.router;
  const [, method = ANY, path = ""] = /^(?:([A-Z]+|«.*?»)\s+)?(.*)$/s.exec(call.text(0) ?? "") ?? [];
  const inner = call.value(1);
  if (inner?.kind === "router") call.mount(router, "", inner);
  else if (inner) call.route(router, [method], path, call.handler(1) ?? {});
  return undefined;
};

const netHttp: Framework = {
  name: "net/http",
  words: ["HandleFunc", "ServeMux", "NewServeMux", "Handle"],
  evidence: /\bhttp\.(Handle(Func)?\(|(New)?ServeMux\b)/,
  functions: [
    { name: /^http\.NewServeMux$/, rule: creates({ isRoot: true }) },
    { name: /^http\.Handle(Func)?$/, rule: handle },
    {
      name: /^http\.StripPrefix$/,
      rule(call) {
        const [outer, inner] = [call.newRouter({ isRoot: true }), call.value(1)];
        if (inner?.kind !== "router") return undefined;
        call.mount(outer, call.text(0) ?? "", inner);
        return outer;
      },
    },
  ],
  methods: each(["Handle", "HandleFunc"], handle),
  routerNames: /\*http\.ServeMux\)$|(^|\.)mux$/,
  slashes: "kept",
};

export const routing: Routing = {
  frameworks: [gin, netHttp],
  loadReader: async () => (await import("./routes-code.ts")).loadReader(),
};
