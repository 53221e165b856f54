/** Fastify: `server.register(users, { prefix: "/users" })` */
import type { Framework } from "./api/framework.ts";
import { DECLARES, importOf } from "./api/node-rules.ts";
import { creates, each, passes, route, VERBS } from "./api/route-rules.ts";
import type { Rule } from "./api/routing.ts";

/** A plugin wrapped in fastify-plugin shares its parent's routes, so a prefix does not apply. */
const unscoped: Rule = (call) => {
  const plugin = call.value(0);
  return plugin && { kind: "record", fields: new Map([["unscoped", plugin]]) };
};

const register: Rule = (call) => {
  const plugin = call.value(0);
  const inner = call.group(call.text("prefix") ?? "");
  const isRun = call.run(plugin, inner) || call.run(call.member(plugin, "unscoped"), call.router);
  if (!isRun && call.value("prefix")) call.mount(inner, "", plugin);
  return call.router;
};

export const fastify: Framework = {
  name: "Fastify",
  languages: ["typescript"],
  packages: ["fastify"],
  routes: {
    evidence: {
      words: ["fastify"],
      text: new RegExp(
        `${importOf("fastify(-plugin)?").source}|\\bfastify\\.(get|post|put|patch|delete|route|register)\\(`,
      ),
    },
    declares: DECLARES,
    functions: [
      { name: /^fastify(\.fastify|\.default)?$/, rule: creates({ isRoot: true }) },
      { name: /^fastify-plugin$/, rule: unscoped },
    ],
    methods: {
      ...each([...VERBS, "all"], route({ handler: ["handler", -1] })),
      route: route({ methods: ["method"], path: ["url", "path"], handler: ["handler"] }),
      register,
      withTypeProvider: passes,
    },
    routerNames: /^\((fastify|app|server|instance)[):]|: FastifyInstance\)$/,
    slashes: "trimmed",
    parameters: "colon",
  },
};
