import type { Framework, Routing } from "../api/routing/framework.ts";
import { creates, each, mounts, route, VERBS } from "../api/routing/rules.ts";

const METHODS = [...VERBS, "trace", "any"];

const axum: Framework = {
  name: "axum",
  words: ["axum"],
  evidence: /\baxum\b[\s\S]*Router\b/,
  declares: /\bRouter(::<.*>)?::new\(/,
  functions: [
    { name: /^(axum\.)?Router\.new$/, rule: creates({ isRoot: true }) },
    {
      // `get(read).post(write)` is a router for the one path that `route` gives it.
      name: new RegExp(`^((axum\\.)?routing\\.)?(${METHODS.join("|")})$`),
      rule: (call) => route()({ ...call, router: call.newRouter({ isPath: true }) }),
    },
  ],
  methods: {
    ...each(METHODS, route()),
    ...each(["route", "route_service", "nest", "nest_service"], mounts({ prefix: [0], child: [1] })),
    merge: mounts({ child: [0] }),
  },
  routerNames: /: (axum::)?Router\b[^.]*$/,
  slashes: "trimmed",
};

export const routing: Routing = {
  frameworks: [axum],
  loadReader: async () => (await import("./routes-code.ts")).loadReader(),
  chainsCalls: true,
};
