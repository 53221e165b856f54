/** axum: `Router::new().route("/users/{id}", get(read).put(save))` */
import type { Framework } from "./api/framework.ts";
import { creates, each, mounts, noteUnread, route, VERBS } from "./api/route-rules.ts";

const METHODS = [...VERBS, "trace", "any"];

export const axum: Framework = {
  name: "axum",
  languages: ["rust"],
  packages: ["axum"],
  routes: {
    evidence: { words: ["axum"], text: /Router\b/ },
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
    file: (file) => noteUnread(file, /\bmacro_rules!(?:(?!\n\}).)*\.(route|nest)\(/s, "the routes of macros"),
    routerNames: /: (axum::)?Router\b[^.]*$/,
    slashes: "trimmed",
    parameters: "braces",
  },
};
