/** chi: `r.Route("/bins", func(r chi.Router) { r.With(paged).Get("/{id}", read) })` */
import { capitalize } from "inflection";
import type { Framework } from "./api/framework.ts";
import { creates, each, nests, passes, route, VERBS } from "./api/route-rules.ts";
import type { Rule } from "./api/routing.ts";
import { handle, PATH_FUNCTIONS } from "./net-http.ts";

/** Only chi's own routers take their place under the pattern. Others see the whole path. */
const mount: Rule = (call) => {
  const child = call.value(1);
  const isOther = child?.kind === "router" && child.framework !== call.router.framework;
  return void call.mount(call.router, isOther ? "" : (call.text(0) ?? ""), child);
};

export const chi: Framework = {
  name: "chi",
  languages: ["go"],
  packages: ["github.com/go-chi/chi"],
  routes: {
    evidence: { words: ["chi"], text: /\.(NewRouter|NewMux|Router|Mux)\b/ },
    declares: /\.(Get|Post|Put|Patch|Delete|Route|Mount)\("\//,
    functions: [...PATH_FUNCTIONS, { name: /^chi\.New(Router|Mux)$/, rule: creates({ isRoot: true }) }],
    methods: {
      ...each([...VERBS.map(capitalize), "Connect", "Trace"], route()),
      ...each(["Method", "MethodFunc"], route({ methods: [0], path: [1] })),
      ...each(["Handle", "HandleFunc"], handle),
      With: passes,
      Route: nests,
      Mount: mount,
      Group(call) {
        call.run(call.value(0), call.router);
        return call.router;
      },
    },
    routerFields: ["ServeHTTP", "Mux", "Router"],
    routerNames: /chi\.(Router|Mux)\)$|\.\w*([rR]outer|[mM]ux)$/,
    slashes: "kept",
    parameters: "braces",
  },
};
