/** Next.js: `app/cart/[id]/route.ts` and `pages/about.tsx` */
import type { Framework } from "./api/framework.ts";
import { METHOD_EXPORTS, placeIn, routeExports, routeFile, urlOf } from "./api/node-rules.ts";
import { ANY, noteUnread } from "./api/route-rules.ts";

/** A private folder, or one such as `(.)photo`, which shows another route's page in place. */
const NO_URL = /(^|\/)(_|\(\.{1,3}\))/;

export const next: Framework = {
  name: "Next.js",
  languages: ["typescript"],
  packages: ["next"],
  routes: {
    evidence: { path: /(^|\/)(app\/(.*\/)?(route|page)|pages\/.*(?<!\.d)|next\.config)\.m?[jt]sx?$/ },
    file(file) {
      if (/(^|\/)next\.config\./.test(file.path))
        return noteUnread(file, /^[^/\n]*\b(basePath|rewrites|redirects)\b/m, "the base path, rewrites and redirects");
      const { folder, rest = "" } = placeIn(file, /app|pages/, /"next"\s*:/) ?? {};
      if (folder === "pages/" && !/^_(app|document|error)$/.test(rest))
        routeFile(file, rest.startsWith("api/") ? ANY : "GET", rest.replace(/(^|\/)index$/, ""));
      if (folder !== "app/" || NO_URL.test(rest)) return;
      const path = urlOf(rest.replace(/[^/]*$/, ""));
      if (/(^|\/)route$/.test(rest)) routeExports(file, path, METHOD_EXPORTS);
      if (/(^|\/)page$/.test(rest)) routeFile(file, "GET", path);
    },
    slashes: "trimmed",
    parameters: "brackets",
  },
};
