/** Go's standard library: `mux.HandleFunc("GET /items/{id}", item)` */
import type { Framework } from "./api/framework.ts";
import { ANY, creates, each, formats } from "./api/route-rules.ts";
import type { Rule } from "./api/routing.ts";

/** A router inside another sees the whole path, unless `StripPrefix` wraps it. */
export const handle: Rule = (call) => {
  const router = call.receiver?.kind === "unknown" && call.receiver.name === "http" ? call.application : call.router;
  const [, method = ANY, path = ""] = /^(?:([A-Z]+|«[^»]*»)\s+)?(.*)$/s.exec(call.text(0) ?? "") ?? [];
  const inner = call.value(1);
  if (inner?.kind === "router") call.mount(router, "", inner);
  else if (inner) call.route(router, [method], path, call.handler(1) ?? {});
  return undefined;
};

const stripPrefix: Rule = (call) => {
  const inner = call.value(1);
  if (inner?.kind !== "router") return undefined;
  const outer = call.newRouter({ isRoot: true });
  call.mount(outer, call.text(0) ?? "", inner);
  return outer;
};

/** How Go puts a path together. */
export const PATH_FUNCTIONS: { name: RegExp; rule: Rule }[] = [
  { name: /^fmt\.Sprintf$/, rule: formats },
  {
    name: /^path\.Join$/,
    rule(call) {
      const parts = Array.from({ length: call.count }, (_, at) => call.text(at)).filter(Boolean);
      return {
        kind: "text",
        value: parts
          .join("/")
          .replace(/\/{2,}/g, "/")
          .replace(/(?<=.)\/$/, ""),
      };
    },
  },
];

export const netHttp: Framework = {
  name: "net/http",
  languages: ["go"],
  routes: {
    evidence: {
      words: ["HandleFunc", "ServeMux", "NewServeMux", "Handle", "StripPrefix"],
      text: /\bhttp\.(Handle(Func)?\(|(New)?ServeMux\b|StripPrefix\()/,
    },
    declares: /\.HandleFunc\(/,
    functions: [
      ...PATH_FUNCTIONS,
      { name: /^http\.NewServeMux$/, rule: creates({ isRoot: true }) },
      { name: /^http\.Handle(Func)?$/, rule: handle },
      { name: /^http\.StripPrefix$/, rule: stripPrefix },
    ],
    methods: each(["Handle", "HandleFunc"], handle),
    routerFields: ["ServeHTTP"],
    routerNames: /(?<root>^http\.DefaultServeMux$)|\*http\.ServeMux\)$|(^|\.)mux$/,
    slashes: "kept",
    parameters: "subtrees",
  },
};
