/** Koa and its router: `app.use(new Router({ prefix: "/api" }).get("/:id", read).routes())` */
import type { Framework } from "./api/framework.ts";
import { DECLARES, importOf, use } from "./api/node-rules.ts";
import { creates, each, passes, route, VERBS } from "./api/route-rules.ts";
import type { Rule } from "./api/routing.ts";

/** A name may come before the path. */
const verb: Rule = (call) => {
  const isNamed = call.count > 2 && call.value(1)?.kind === "text";
  const otherwise = call.name === "del" ? "delete" : call.name;
  return route(isNamed ? { otherwise, path: [1], name: [0] } : { otherwise })(call);
};

/** `mount("/a", app)` of koa-mount, and `compose([…])` */
const wraps: Rule = (call) => use({ ...call, router: call.newRouter() });

export const koa: Framework = {
  name: "Koa",
  languages: ["typescript"],
  packages: ["koa", "koa-router", "@koa/router"],
  routes: {
    evidence: { words: ["koa"], text: importOf("koa|koa-router|@koa/router") },
    declares: DECLARES,
    functions: [
      { name: /^koa(\.default)?$/, rule: creates({ isRoot: true }) },
      { name: /^(koa-router|@koa\/router)(\.default|\.Router)?$/, rule: creates({ prefix: ["prefix"] }) },
      { name: /^koa-(mount|compose)$/, rule: wraps },
    ],
    methods: {
      ...each([...VERBS, "del", "all"], verb),
      ...each(["routes", "middleware", "param"], passes),
      use,
      register: route({ methods: [1], handler: [2] }),
      redirect: route({ otherwise: "all" }),
      allowedMethods: () => ({ kind: "list", items: [] }),
      prefix: (call) => Object.assign(call.router, { prefix: call.text(0) ?? "" }),
    },
    routerNames: /(^\(|\.)\w*[rR]outer(\)?$|:)/,
    slashes: "trimmed",
    parameters: "colon",
  },
};
