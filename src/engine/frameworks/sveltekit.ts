/** SvelteKit: `src/routes/notes/[id]/+server.ts` */
import type { Framework } from "./api/framework.ts";
import { METHOD_EXPORTS, routeExports, routeFile, urlOf } from "./api/node-rules.ts";
import { ANY } from "./api/route-rules.ts";

export const svelteKit: Framework = {
  name: "SvelteKit",
  languages: ["typescript", "svelte"],
  packages: ["@sveltejs/kit"],
  routes: {
    evidence: { path: /(^|\/)src\/routes\/(.*\/)?\+(server\.[jt]s|page\.server\.[jt]s|page(@[^/]*)?\.svelte)$/ },
    file(file) {
      const path = urlOf(file.path.replace(/^(.*?\/)??src\/routes\/|[^/]*$/g, ""));
      if (file.path.endsWith(".svelte")) routeFile(file, "GET", path);
      else if (/\+server\.\w+$/.test(file.path)) routeExports(file, path, { ...METHOD_EXPORTS, fallback: ANY });
      else routeExports(file, path, { load: "GET", actions: "POST" });
    },
    slashes: "trimmed",
    parameters: "brackets",
  },
};
