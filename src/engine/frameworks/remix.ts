/** Remix, and React Router's routes by file: `app/routes/moorings.$id.tsx` */
import type { Framework } from "./api/framework.ts";
import { placeIn, routeExports } from "./api/node-rules.ts";

const DEPENDENCY = /"(@remix-run\/(react|dev|node)|@react-router\/(fs-routes|remix-routes-option-adapter))"\s*:/;
/** Dots divide a name, except in brackets, which escape. */
const SEGMENT = /(\[[^\]]*\]|[^./])+/g;

/** `$id` is a parameter, `$` the rest, `(a)` optional, `_a` a layout without a path, and `a_` outside its parent's layout. */
function segmentOf(written: string): string[] {
  if (written.startsWith("_")) return [];
  if (written === "$") return ["*"];
  const optional = /^\((.*)\)_?$/.exec(written)?.[1];
  const name = (optional ?? written.replace(/_$/, "")).replace(/^\$/, ":").replace(/\[([^\]]*)\]/g, "$1");
  return [optional ? `${name}?` : name];
}

export const remix: Framework = {
  name: "Remix",
  languages: ["typescript"],
  packages: ["@remix-run/react"],
  routes: {
    evidence: { path: /(^|\/)app\/routes\/.*(?<!\.(d|test|spec|server|client))\.[jt]sx?$/ },
    file(file) {
      const rest = placeIn(file, /app\/routes/, DEPENDENCY)?.rest;
      // A folder that ends in `+` is a prefix in remix-flat-routes. Any other folder is one route.
      const name = rest?.replaceAll("+/", ".").replace(/[./](route|index)$/, "");
      if (name?.includes("/") && ["loader", "action"].some(file.exported))
        file.note(
          "Remix has route modules in nested folders, which only its configuration can place. They are not listed.",
        );
      if (name === undefined || name.includes("/")) return;
      const segments = name.match(SEGMENT) ?? [];
      if (/^_(?!index$|layout$)/.test(segments.at(-1) ?? "") || name === "_layout") return;
      const page = file.exported("loader") ? "loader" : "default";
      routeExports(file, segments.flatMap(segmentOf).join("/"), { [page]: "GET", action: "POST" });
    },
    slashes: "trimmed",
    parameters: "colon",
  },
};
