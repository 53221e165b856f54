/** Express: `app.use("/api", Router().get("/:id", read))` */
import type { Framework } from "./api/framework.ts";
import { DECLARES, importOf, use } from "./api/node-rules.ts";
import { creates, each, route, unreadable, VERBS } from "./api/route-rules.ts";

export const express: Framework = {
  name: "Express",
  languages: ["typescript"],
  packages: ["express"],
  routes: {
    evidence: { words: ["express"], text: importOf("express(-promise-router)?") },
    declares: DECLARES,
    functions: [
      { name: /^express(\.default)?$/, rule: creates({ isRoot: true }) },
      { name: /^express(\.Router|-promise-router)$/, rule: creates() },
    ],
    methods: {
      ...each([...VERBS, "all"], route()),
      use,
      route: (call) => call.group(call.text(0) ?? "", { isPath: true }),
      // `app[method]("/a", handler)`
      "[]": route({ otherwise: unreadable("method") }),
    },
    routerNames: /(^\(|\.)(app|server|\w*[rR]outer)(\)?$|:)|: (express\.)?(Express|Router|Application)\)$/,
    slashes: "trimmed",
    parameters: "colon",
  },
};
