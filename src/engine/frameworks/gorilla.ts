/** gorilla/mux: `r.PathPrefix("/api").Subrouter().HandleFunc("/bins", add).Methods("POST")` */
import type { Framework } from "./api/framework.ts";
import { ANY, allTexts, creates, each, methodNamed, passes } from "./api/route-rules.ts";
import type { Call, Router, Rule } from "./api/routing.ts";
import { PATH_FUNCTIONS } from "./net-http.ts";

/** Called on a router, each method starts a route. Called on a route, it adds to it. */
const builds =
  (change: (route: Router, call: Call) => unknown): Rule =>
  (call) => {
    const route = call.router.isPath ? call.router : call.group("", { isPath: true });
    change(route, call);
    const { methods = ANY, name } = route.settings ?? {};
    if (route.last) Object.assign(route.last, { methods: methods.split(" "), name });
    return route;
  };

const sets = (settings: (call: Call) => Router["settings"]) =>
  builds((route, call) => Object.assign(route.settings ?? {}, settings(call)));

function addPath(route: Router, call: Call): void {
  route.prefix = route.prefix.replace(/\/$/, "") + call.text(0);
  route.settings = { ...route.settings, rest: call.name === "PathPrefix" ? "*" : "" };
}

/** A router that serves as a handler sees the whole path. */
function addHandler(route: Router, call: Call): void {
  const inner = call.value(-1);
  if (inner?.kind === "router") call.mount(call.application, "", inner);
  else route.last = call.route(route, [ANY], route.settings?.rest ?? "", call.handler(-1) ?? {});
}

export const gorilla: Framework = {
  name: "gorilla/mux",
  languages: ["go"],
  packages: ["github.com/gorilla/mux"],
  routes: {
    evidence: { words: ["gorilla"], text: /\.(NewRouter|Router)\b/ },
    declares: /\.(HandleFunc|PathPrefix|Methods)\(/,
    functions: [...PATH_FUNCTIONS, { name: /^mux\.NewRouter$/, rule: creates({ isRoot: true }) }],
    methods: {
      ...each(["Path", "PathPrefix"], builds(addPath)),
      ...each(["Handler", "HandlerFunc"], builds(addHandler)),
      ...each(
        ["Handle", "HandleFunc"],
        builds((route, call) => [addPath(route, call), addHandler(route, call)]),
      ),
      ...each(
        ["NewRoute", "Host", "Schemes", "Headers", "HeadersRegexp", "Queries", "MatcherFunc"],
        sets(() => ({})),
      ),
      ...each(["StrictSlash", "SkipClean", "UseEncodedPath"], passes),
      Methods: sets((call) => ({ methods: allTexts(call).map(methodNamed).join(" ") })),
      Name: sets((call) => ({ name: call.text(0) })),
      Subrouter: (call) => call.group("", { settings: { name: undefined, rest: "" } }),
    },
    routerFields: ["ServeHTTP", "Router"],
    routerNames: /\*mux\.Router\)$|\.\w*[rR]outer$/,
    slashes: "kept",
    parameters: "braces",
  },
};
