/** gin: `r.Group("/v1").GET("/:id", read)` */
import type { Framework } from "./api/framework.ts";
import { creates, each, groups, passes, route, VERBS } from "./api/route-rules.ts";
import { PATH_FUNCTIONS } from "./net-http.ts";

export const gin: Framework = {
  name: "gin",
  languages: ["go"],
  packages: ["github.com/gin-gonic/gin"],
  routes: {
    evidence: {
      words: ["gonic"],
      text: /\.(Default|New|Engine|RouterGroup|IRouter|IRoutes|GET|POST|PUT|PATCH|DELETE|Group)\b/,
    },
    declares: /\.(GET|POST|PUT|PATCH|DELETE)\(/,
    functions: [...PATH_FUNCTIONS, { name: /^gin\.(Default|New)$/, rule: creates({ isRoot: true }) }],
    methods: {
      ...each([...VERBS.map((verb) => verb.toUpperCase()), "Any"], route()),
      ...each(["Handle", "Match"], route({ methods: [0], path: [1] })),
      Group: groups,
      Use: passes,
    },
    routerFields: ["RouterGroup"],
    routerNames:
      /(?<root>\*gin\.Engine\)$)|gin\.(RouterGroup|IRouter|IRoutes)\)$|(^|\.)\w*([rR]outer|[eE]ngine|[gG]roup)$/,
    slashes: "kept",
    parameters: "colon",
  },
};
