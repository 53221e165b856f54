/** Hono: `new Hono().get("/:id", read).post(save)` */
import type { Framework } from "./api/framework.ts";
import { DECLARES, importOf } from "./api/node-rules.ts";
import { creates, each, methodNamed, mounts, passes, route, VERBS } from "./api/route-rules.ts";
import type { Rule } from "./api/routing.ts";

/** A verb that is given no path takes the one before it. */
const verb: Rule = (call) => {
  const { router } = call;
  const first = call.value(0);
  const hasPath = first?.kind === "text" || (call.count > 1 && first?.kind === "unknown" && !first.name.endsWith(")"));
  if (hasPath || !router.last) return route()(call);
  call.route(router, [methodNamed(call.name)], router.last.path, call.handler(-1) ?? {});
  return router;
};

export const hono: Framework = {
  name: "Hono",
  languages: ["typescript"],
  packages: ["hono"],
  routes: {
    evidence: { words: ["hono"], text: importOf("hono(/\\w+)?") },
    declares: DECLARES,
    functions: [{ name: /^hono(\/\w+)?\.Hono$/, rule: creates({ isRoot: true }) }],
    methods: {
      ...each([...VERBS, "all"], verb),
      ...each(["use", "onError", "notFound"], passes),
      on: route({ methods: [0], path: [1] }),
      route: mounts({ prefix: [0], child: [1] }),
      basePath: (call) => call.newRouter({ ...call.router, prefix: call.router.prefix + call.text(0) }),
    },
    routerNames: /^\((app\)|\w+: Hono\b)/,
    slashes: "trimmed",
    parameters: "colon",
  },
};
