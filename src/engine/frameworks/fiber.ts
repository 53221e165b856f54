/** Fiber: `app.Group("/api").Get("/:id", check, read).Name("read")` */
import { capitalize } from "inflection";
import type { Framework } from "./api/framework.ts";
import { creates, each, groups, mounts, nests, route, VERBS } from "./api/route-rules.ts";
import type { Rule } from "./api/routing.ts";
import { PATH_FUNCTIONS } from "./net-http.ts";

/** From version 3 on, `Use` also mounts an application. */
const use: Rule = (call) => {
  const child = call.value(-1);
  if (child?.kind === "router") call.mount(call.router, (call.count > 1 && call.text(0)) || "", child);
  return call.router;
};

/** It names the last route, or a group that has none yet. */
const name: Rule = (call) => {
  const { router } = call;
  if (router.last) router.last.name = call.text(0);
  else router.namePrefix = call.text(0);
  return router;
};

export const fiber: Framework = {
  name: "Fiber",
  languages: ["go"],
  packages: ["github.com/gofiber/fiber"],
  routes: {
    evidence: { words: ["gofiber"], text: /\.(New|App|Router)\b/ },
    declares: /\.(Get|Post|Put|Patch|Delete|Group)\("\//,
    functions: [...PATH_FUNCTIONS, { name: /^fiber\.New$/, rule: creates({ isRoot: true }) }],
    methods: {
      ...each([...VERBS.map(capitalize), "Connect", "Trace", "All"], route()),
      Add: route({ methods: [0], path: [1] }),
      Group: groups,
      Route: nests,
      RouteChain: (call) => call.group(call.text(0) ?? "", { isPath: true }),
      Mount: mounts({ prefix: [0], child: [1] }),
      Use: use,
      Name: name,
    },
    routerFields: ["App"],
    routerNames: /(?<root>\*fiber\.App\)$)|fiber\.Router\)$|\.([aA]pp|\w*[rR]outer)$/,
    slashes: "trimmed",
    parameters: "colon",
  },
};
