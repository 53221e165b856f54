/** FastAPI: `@router.get("/{id}")` */
import type { Framework } from "./api/framework.ts";
import { creates, each, mounts, route, VERBS } from "./api/route-rules.ts";

export const fastApi: Framework = {
  name: "FastAPI",
  languages: ["python"],
  packages: ["fastapi"],
  routes: {
    evidence: { words: ["FastAPI", "APIRouter"], text: /^[ \t]*(from|import) fastapi\b/m },
    declares: /^[ \t]*@[\w.]+\.(api_route|websocket|get|post|put|patch|delete)\(|\.(include_router|add_api_route)\(/m,
    functions: [
      { name: /^fastapi\.(applications\.)?FastAPI$/, rule: creates({ isRoot: true }) },
      { name: /^fastapi\.(routing\.)?APIRouter$/, rule: creates({ prefix: ["prefix"] }) },
    ],
    methods: {
      ...each([...VERBS, "trace", "websocket"], route({ path: ["path", 0], handler: [], name: ["name"] })),
      ...each(
        ["api_route", "add_api_route"],
        route({ path: ["path", 0], handler: ["endpoint", 1], methods: ["methods"], otherwise: "GET", name: ["name"] }),
      ),
      include_router: mounts({ child: ["router", 0], prefix: ["prefix"] }),
      mount: mounts({ prefix: ["path", 0], child: ["app", 1] }),
    },
    routerFields: ["router"],
    routerNames: /(^\(|\.)(app|\w*router)(\)?$|:)/,
    slashes: "kept",
    parameters: "braces",
  },
};
