/** Nuxt: `pages/users/[id].vue` and `server/api/users/[id].get.ts` */
import type { Framework } from "./api/framework.ts";
import { placeIn, routeFile, urlOf } from "./api/node-rules.ts";
import { ANY, slashed, VERBS } from "./api/route-rules.ts";

const METHOD = new RegExp(`\\.(${VERBS.join("|")})$`);
const withoutIndex = (path: string) => urlOf(path.replace(/(^|\/)index$/, ""));

export const nuxt: Framework = {
  name: "Nuxt",
  languages: ["typescript", "vue"],
  packages: ["nuxt"],
  routes: {
    evidence: { path: /(^|\/)(pages|server\/(api|routes))\/.*(?<!\.(d|test|spec))\.(vue|m?[jt]sx?)$/ },
    file(file) {
      const place = placeIn(file, /(app\/)?pages|server\/(api|routes)/, /"nuxt"\s*:/);
      // Nuxt ignores a file whose name begins with a dash.
      if (!place || /(^|\/)-[^/]*$/.test(place.rest)) return;
      const rest = place.rest.replace(/\.(client|server|dev|prod|prerender)$/, "");
      if (place.folder.endsWith("pages/")) return routeFile(file, "GET", withoutIndex(rest));
      const path = slashed(place.folder === "server/api/" ? "api" : "", withoutIndex(rest.replace(METHOD, "")));
      routeFile(file, METHOD.exec(rest)?.[1]?.toUpperCase() ?? ANY, path);
    },
    slashes: "trimmed",
    parameters: "brackets",
  },
};
