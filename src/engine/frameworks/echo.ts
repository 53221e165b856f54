/** Echo: `e.Group("/river").GET("/gauges/:id", show, logged)` */
import type { Framework } from "./api/framework.ts";
import { creates, each, groups, route, VERBS } from "./api/route-rules.ts";
import { PATH_FUNCTIONS } from "./net-http.ts";

export const echo: Framework = {
  name: "Echo",
  languages: ["go"],
  packages: ["github.com/labstack/echo"],
  routes: {
    evidence: { words: ["labstack"], text: /\.(New|NewWithConfig|Echo|Group)\b/ },
    declares: /\.(GET|POST|PUT|PATCH|DELETE)\(/,
    functions: [...PATH_FUNCTIONS, { name: /^echo\.New(WithConfig)?$/, rule: creates({ isRoot: true }) }],
    methods: {
      // Middleware follows the handler.
      ...each([...VERBS.map((verb) => verb.toUpperCase()), "TRACE", "CONNECT", "Any"], route({ handler: [1] })),
      ...each(["Add", "Match"], route({ methods: [0], path: [1], handler: [2] })),
      Group: groups,
      Host: (call) => call.group(""),
    },
    routerFields: ["Echo"],
    routerNames: /(?<root>\*echo\.Echo\)$)|\*echo\.Group\)$|\.(e|\w*([rR]outer|[eE]cho|[gG]roup))$|^\(router /,
    slashes: "verbatim",
    parameters: "colon",
  },
};
